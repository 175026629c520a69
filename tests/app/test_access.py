from inspect import getmembers, isfunction, signature
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from app.access import REQUIRED, VARIABLES, AccessError, configured_sign_in, sign_in_for
from app.web import administration, screens
from ppi_core.errors import SetupError

SETTINGS = {
    "PPI_URL": "https://PPI.lab.example:443/",
    "PPI_OIDC_ISSUER": "https://id.lab.example/realms/lab/",
    "PPI_OIDC_CLIENT_ID": "ppi",
    "PPI_OIDC_CLIENT_SECRET": "hunter2",
    "PPI_COOKIE_SECRET": "hunter2" * 5,
    "PPI_ADMINS": "Kim@lab.example",
    "PPI_CURATORS": " ben@lab.example,cy@lab.example\n",
}


@pytest.fixture(autouse=True)
def _no_sign_in(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def configure(monkeypatch):
    def configured(**changes):
        for name, value in (SETTINGS | changes).items():
            monkeypatch.setenv(name, value)
        return configured_sign_in()

    return configured


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "localhost", "::1"])
def test_loopback_needs_no_sign_in(host):
    assert sign_in_for(host) is None


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "localhost.lab.example"])
def test_any_other_address_needs_sign_in(host, configure):
    with pytest.raises(SetupError, match="needs sign-in"):
        sign_in_for(host)
    assert configure() == sign_in_for(host)


def test_the_command_refuses_every_address_before_it_stores_anything(ppi, ppi_home):
    status, _, said = ppi("serve", "--host", "0.0.0.0")
    assert (status, said.count("\n")) == (1, 0)
    assert "needs sign-in" in said
    assert not list(ppi_home.iterdir())


@pytest.mark.parametrize("name", VARIABLES)
def test_one_variable_alone_never_leaves_loopback_open(name, monkeypatch):
    monkeypatch.setenv(name, SETTINGS.get(name, ""))
    with pytest.raises(SetupError, match="partly set up") as refusal:
        sign_in_for("127.0.0.1")
    assert all(other in str(refusal.value) for other in REQUIRED if other != name)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PPI_URL", "http://ppi.lab.example"),
        ("PPI_URL", "https://lab.example/ppi"),
        ("PPI_URL", "ppi.lab.example"),
        ("PPI_OIDC_ISSUER", "http://id.lab.example"),
        ("PPI_OIDC_ISSUER", "https://ppi:hunter2@id.lab.example"),
        ("PPI_COOKIE_SECRET", "hunter2"),
        ("PPI_CURATORS", "*@lab.example"),
        ("PPI_CURATORS", "@lab.example"),
        ("PPI_ADMINS", "ben@lab.example;cy@lab.example"),
        ("PPI_OIDC_TRUST_EMAILS", "no"),
    ],
)
def test_an_unsafe_or_mistaken_setting_is_named_and_never_repeated(name, value, configure):
    with pytest.raises(SetupError, match=name) as refusal:
        configure(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_address_is_written_as_a_browser_does_and_secrets_are_not_shown(configure):
    sign_in = configure()
    assert (sign_in.url, sign_in.issuer) == ("https://ppi.lab.example", "https://id.lab.example/realms/lab")
    assert "hunter2" not in repr(sign_in)


@pytest.mark.parametrize("verified", [True, "true"])
def test_a_listed_address_is_one_curator_in_any_letter_case(verified, configure):
    admit = configure().admit
    assert admit({"email": "kIM@LAB.example", "email_verified": verified}) == "kim@lab.example"
    assert admit({"email": "cy@lab.example", "email_verified": verified}) == "cy@lab.example"


@pytest.mark.parametrize(
    "claims",
    [
        {},
        {"email": ["kim@lab.example"], "email_verified": True},
        {"email": "kim@lab.example"},
        {"email": "kim@lab.example", "email_verified": "false"},
        {"email": "\N{KELVIN SIGN}im@lab.example", "email_verified": True},
        {"email": "kim@lab.example.org", "email_verified": True},
        {"preferred_username": "kim@lab.example", "email_verified": True},
    ],
)
def test_anyone_else_is_refused(claims, configure):
    with pytest.raises(AccessError):
        configure().admit(claims)


def test_empty_lists_admit_nobody(configure):
    with pytest.raises(AccessError, match="not on the list"):
        configure(PPI_ADMINS="", PPI_CURATORS=" , ").admit({"email": "kim@lab.example", "email_verified": True})


def test_a_trusted_provider_may_omit_the_verification_but_not_deny_it(configure):
    admit = configure(PPI_OIDC_TRUST_EMAILS="1").admit
    assert admit({"email": "kim@lab.example"}) == "kim@lab.example"
    with pytest.raises(AccessError, match="not verified"):
        admit({"email": "kim@lab.example", "email_verified": False})


def test_every_administrative_action_itself_refuses_a_curator(monkeypatch):
    monkeypatch.setattr(administration, "is_administrator", lambda: False)
    actions = [
        action
        for name, action in getmembers(administration, isfunction)
        if action.__module__ == administration.__name__ and name not in ("_restricted", "locked", "is_retraining")
    ]
    assert {administration.retrain, administration.promote, administration.back_up} < set(actions)
    for action in actions:
        with pytest.raises(AccessError, match="Only an administrator"):
            action(*[1] * len(signature(action).parameters))


def test_no_page_runs_as_a_script_of_its_own(ppi_home):
    scripts = {path for path in Path(screens.__file__).parent.glob("[a-z]*.py") if path.stem != "navigation"}
    assert scripts
    for script in scripts:
        page = AppTest.from_file(script, default_timeout=90).run()
        assert [error.message for error in page.exception] == [
            "This page does not run on its own. Start the app with `ppi serve`."
        ], script
    assert not list(ppi_home.iterdir())
