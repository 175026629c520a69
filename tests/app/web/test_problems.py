"""What the page says when the work cannot be done."""

import resource
from contextlib import contextmanager
from errno import ENOSPC
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from app.web import problems
from app.web.uploads import UPLOAD_MB, contents
from benchmarks.browser import PPI, environment, free_port, listening, serving
from db.store import Store
from ppi_core.errors import InputError
from tests.app.web.test_desk import decisions


def fails_then_is_saved_once(tab, store, fault, words):
    """Returns the page as it was during the fault."""
    tab.paste("GRB2 binds SOS1 and GAB1.")
    tab.pick("GRB2 – SOS1")
    tab.button("Interacts").click()
    tab.sees("Saved: GRB2 – SOS1")
    expect(tab.pair).to_have_text("GRB2–GAB1")  # A click on its row could still be on its way when the fault begins.
    tab.settle()
    with fault:
        tab.button("Unsure").click()
        expect(tab.page.get_by_role("alert")).to_contain_text(words)
        tab.settle()
        expect(tab.page.get_by_text("Saved:")).to_have_count(0)
        assert not tab.faults()
        shown = tab.page.content()
    tab.page.reload()
    expect(tab.pair).to_have_text("GRB2–GAB1")
    tab.button("No interaction").click()
    tab.sees("Saved: GRB2 – GAB1: no interaction")
    assert [decision.answer for decision in decisions(store, "Ada")] == ["yes", "no"]
    return shown


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits a process that is already running.")
def test_a_disk_that_takes_no_more_is_an_error_and_the_pair_stays_on_the_desk(new_tab, ppi_home):
    @contextmanager
    def no_room():
        before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        yield
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)

    port = free_port()
    command = [*PPI, "serve", "--port", str(port), "--no-browser", "--no-worker"]
    with listening(port, command, env=environment(ppi_home)) as server:
        tab = new_tab(f"http://127.0.0.1:{port}", {"ppi-curator": "Ada"})
        fails_then_is_saved_once(tab, Store(), no_room(), "nothing was saved")


def test_a_dropped_database_is_an_error_without_its_password_and_work_resumes(new_tab, postgres, ppi_home, capfd):
    @contextmanager
    def dropped():
        postgres.crash()
        try:
            yield
        finally:
            postgres.start()

    url = postgres.new_database()
    with serving(ppi_home, "--no-worker", settings={"DATABASE_URL": url}) as address:
        tab = new_tab(address, {"ppi-curator": "Ada"})
        shown = fails_then_is_saved_once(tab, Store(url), dropped(), "nothing was saved")
        with dropped():
            for page in ("review", "settings"):
                tab.page.goto(f"{address}/{page}")
                expect(tab.page.get_by_role("alert")).to_contain_text("could not be read")
                shown += tab.page.content()
        tab.page.get_by_role("link", name="Reload the page").click()
        expect(tab.rows("projects")).to_have_count(1)
    assert postgres.password not in shown + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("error", "words"),
    [(OSError(ENOSPC, "No space left on device"), "disk is full"), (KeyError("hunter2"), problems.UNEXPECTED[:30])],
)
def test_any_other_error_is_one_sentence(error, words):
    page = AppTest.from_function(_show_uncaught, args=(error,), default_timeout=90).run()
    (shown,) = (element.proto.body for element in page.get("html"))
    assert words in shown
    assert "hunter2" not in shown


def _show_uncaught(error):
    from app.web.problems import show_uncaught

    show_uncaught(error)


def test_files_within_the_limit_alone_are_refused_when_they_pass_it_together():
    half = SimpleNamespace(name="half.xml", size=UPLOAD_MB * 500_000, getvalue=bytes)
    assert len(contents([half, half])) == 2
    with pytest.raises(InputError, match=f"over {UPLOAD_MB} MB"):
        contents([half, half, SimpleNamespace(size=1)])


def test_a_file_past_the_limit_is_refused_as_it_is_chosen(tab, tmp_path):
    with (large := tmp_path / "large.xml").open("wb") as file:
        file.truncate(UPLOAD_MB * 2**20 + 1)
    tab.visit("import")
    tab.page.locator("input[type=file]").set_input_files(large)
    expect(tab.page.get_by_test_id("stFileUploader")).to_contain_text("or smaller")
