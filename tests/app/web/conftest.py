"""One server and one Chromium for all the browser tests. Each test works in a project of its own."""

import pytest
from playwright.sync_api import Error, expect

from benchmarks.browser import chromium, serving
from db.projects import open_project
from db.store import Store
from tests.app.web.provider import CLIENT, SECRET, provider
from tests.app.web.tab import Tab

PATIENCE = 90_000


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE)
    try:
        with chromium() as launched:
            yield launched
    except Error as error:
        if "Executable doesn't exist" not in error.message:
            raise
        pytest.skip("Chromium is not installed. Put it on PATH, or run `playwright install chromium`.")


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    with serving(home) as address:
        yield address, home


@pytest.fixture
def store(server):
    return Store(f"sqlite:///{server[1]}/curation.sqlite")


@pytest.fixture
def new_tab(browser):
    """Opens a browser of its own. The test fails if any of its tabs ends on a traceback or a script error."""
    tabs = []

    def opened(address, cookies=()):
        context = browser.new_context(viewport={"width": 1440, "height": 1000})
        context.set_default_timeout(PATIENCE)
        context.add_cookies([{"name": name, "value": value, "url": address} for name, value in dict(cookies).items()])
        tabs.append(Tab(context.new_page(), address))
        return tabs[-1]

    yield opened
    faults = [fault for tab in tabs for fault in tab.faults()]
    for tab in tabs:
        tab.page.context.close()
    assert not faults


@pytest.fixture
def open_tab(new_tab, server, store, request):
    """Opens the app as a curator."""
    project = open_project(store, request.node.name)

    def opened(curator="Ada", address=server[0]):
        return new_tab(address, {"ppi-curator": curator, "ppi-project": str(project)})

    return opened


@pytest.fixture(scope="package")
def sign_in_settings():
    """Gives the variables that make the app on a port sign people in with a provider on loopback."""
    users = {
        "admin": {"email": "Ada@Lab.example", "email_verified": True},
        "curator": {"email": "ben@lab.example", "email_verified": True},
        "stranger": {"email": "*eve*@other.example", "email_verified": True},
        "unverified": {"email": "ada@lab.example", "email_verified": False},
    }
    with provider(users) as issuer:
        yield lambda port: {
            "PPI_URL": f"http://127.0.0.1:{port}",
            "PPI_OIDC_ISSUER": issuer,
            "PPI_OIDC_CLIENT_ID": CLIENT,
            "PPI_OIDC_CLIENT_SECRET": SECRET,
            "PPI_COOKIE_SECRET": "the-cookie-secret-" * 2,
            "PPI_ADMINS": "ada@lab.example",
            "PPI_CURATORS": "BEN@lab.example, cy@lab.example",
        }


@pytest.fixture
def tab(open_tab):
    return open_tab()
