"""The app with sign-in, against an OpenID Connect provider on loopback."""

from zipfile import ZipFile

import pytest
import requests
from playwright.sync_api import expect

from benchmarks.browser import free_port, serving
from tests.app.web.test_desk import decisions


@pytest.fixture(scope="module")
def server(browser, sign_in_settings, tmp_path_factory):
    home, port = tmp_path_factory.mktemp("server"), free_port()
    with serving(home, "--no-worker", port=port, settings=sign_in_settings(port)) as address:
        yield address, home


def only_the_sign_in_page(tab):
    tab.settle()
    expect(tab.page.locator("h2")).to_have_text(["PPI Curator"])
    expect(tab.page.locator("[data-testid=stSidebar], input, textarea, table")).to_have_count(0)


def test_before_sign_in_every_address_shows_only_the_sign_in_page(tab, new_tab):
    for path in ("", "papers?paper=1&curator=ada@lab.example", "export", "settings"):
        tab.page.goto(f"{tab.address}/{path}")
        expect(tab.button("Sign in")).to_be_visible()
        only_the_sign_in_page(tab)
    elsewhere = new_tab(tab.address.replace("127.0.0.1", "localhost"))
    elsewhere.page.goto(elsewhere.address)
    expect(elsewhere.page.get_by_role("link", name=tab.address)).to_have_attribute("href", tab.address)


@pytest.mark.parametrize(
    ("user", "reason"),
    [("stranger", "*eve*@other.example is not on the list"), ("unverified", "has not verified ada@lab.example")],
)
def test_an_unlisted_or_unverified_address_is_told_why_and_gets_nothing(tab, user, reason):
    tab.sign_in(user)
    tab.sees(reason)
    only_the_sign_in_page(tab)
    assert tab.page.request.get(f"{tab.address}/_stcore/metrics").status == 403


def test_a_curator_decides_under_their_own_address_and_administers_nothing(open_tab, store):
    tab = open_tab("ada@lab.example")
    tab.sign_in("curator")
    expect(tab.page.get_by_role("textbox", name="Curator")).to_have_count(0)
    tab.paste("MDM2 binds p53.")
    expect(tab.pair).to_be_visible()
    tab.visit(f"{tab.page.url.rpartition('/')[2]}&curator=ada@lab.example&email=ada@lab.example")
    tab.button("Interacts").click()
    expect(tab.pair).to_contain_text("You: interacts")
    assert (len(decisions(store, "ben@lab.example")), len(decisions(store, "ada@lab.example"))) == (1, 0)

    tab.visit("train")
    expect(tab.button("Retrain")).to_be_disabled()
    for page in ("papers", "settings"):
        tab.visit(page)
        expect(tab.page.get_by_role("table")).to_be_visible()
        expect(tab.button("Archive").or_(tab.button("backup")).or_(tab.button("HGNC"))).to_have_count(0)

    tab.button("Sign out").click()
    tab.page.get_by_role("link", name="End session").click()
    expect(tab.button("Sign in")).to_be_visible()
    only_the_sign_in_page(tab)


def test_an_administrator_downloads_a_backup_whose_address_serves_nobody_else(tab):
    tab.sign_in("admin")
    tab.visit("settings")
    tab.button("Prepare a backup").click()
    with tab.page.expect_download() as download:
        tab.page.get_by_test_id("stDownloadButton").get_by_role("button").click()
    assert "manifest.json" in ZipFile(download.value.path()).namelist()
    assert "-secret" not in tab.page.content()

    own = tab.page.request.get(download.value.url)
    assert (own.status, own.headers["cache-control"]) == (200, "private, no-store")
    for cookies in ({}, {"_streamlit_user": "unsigned"}):
        refused = requests.get(download.value.url, cookies=cookies, timeout=90)
        assert (refused.status_code, refused.text) == (403, "Sign in first.")


def test_a_restart_applies_a_new_list_or_secret_to_those_already_signed_in(new_tab, sign_in_settings, ppi_home):
    port = free_port()
    settings = sign_in_settings(port)
    tab = new_tab(settings["PPI_URL"])
    with serving(ppi_home, "--no-worker", port=port, settings=settings):
        tab.sign_in("curator")
        tab.sees("Blind mode")
        tab.page.goto("about:blank")
    for change, words in (({"PPI_CURATORS": ""}, "is not on the list"), ({"PPI_COOKIE_SECRET": "new" * 11}, "Sign in")):
        with serving(ppi_home, "--no-worker", port=port, settings=settings | change):
            tab.page.goto(tab.address)
            tab.sees(words)
            only_the_sign_in_page(tab)
            assert tab.page.request.get(f"{tab.address}/_stcore/metrics").status == 403
            tab.page.goto("about:blank")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "_stcore/health", 200),
        ("GET", "_stcore/metrics", 403),
        ("PUT", "_stcore/upload_file/session/file", 403),
        ("POST", "_stcore/agent/interact", 403),
        ("GET", "_stcore/bidi-components/ppi_rows/rows.js", 403),
        ("GET", "component/name/index.html", 403),
        ("GET", "app/static/file", 403),
    ],
)
def test_streamlits_other_routes_need_sign_in_except_the_health_check(server, method, path, status):
    answer = requests.request(method, f"{server[0]}/{path}", timeout=90)
    assert (answer.status_code, answer.text) == (status, "ok" if status == 200 else "Sign in first.")
