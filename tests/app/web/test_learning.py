import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from tests.made_up import NOVEL, TEMPLATES, corpus_xml, pmids
from trainers.corpora.download import CORPORA


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """Its own, since retraining reads every project and a promotion changes every prediction."""
    home = tmp_path_factory.mktemp("server")
    with serving(home) as address:
        yield address, home


def test_label_retrain_compare_promote_and_roll_back(open_tab):
    tab, watcher = open_tab(), open_tab()
    tab.visit("train")
    tab.button("Retrain").click()
    tab.sees("Retraining needs 20 more settled pairs")

    papers = pmids(15, held_out=False) + pmids(5, held_out=True)
    tab.import_file("labelled.xml", corpus_xml(papers, templates=TEMPLATES[:3] + NOVEL))
    tab.sees("Papers: 20 new.")
    watcher.paste("MDM2 and TP53 were glimpsed in the gel.")
    verdict = watcher.page.locator(".model.own")
    expect(verdict).to_contain_text("no")
    watcher.button("Interacts").click()
    watcher.sees("Saved:")

    tab.visit("train")
    tab.sees("121 settled pairs")
    tab.button("Retrain").click()
    tab.sees("Version 1 is ready")
    expect(tab.page.locator(".js-plotly-plot")).to_contain_text("Tree models")
    expect(tab.row("comparison", "verdict")).to_contain_text("+")
    tab.sees("The active bundle is the shipped one")

    tab.button("Promote version 1").click()
    tab.sees("Papers rescored: 21")
    watcher.page.reload()
    expect(verdict).to_contain_text("yes")
    expect(watcher.pair).to_contain_text("You: interacts")

    tab.button("Roll back to the shipped one").click()
    tab.sees("The active bundle is the shipped one")
    watcher.page.reload()
    expect(verdict).to_contain_text("no")


def test_an_evaluation_is_cancelled_then_run_and_an_error_opens_its_trees(tab, server):
    (folder := server[1] / "corpora" / "ppi").mkdir(parents=True)
    for number, name in enumerate(CORPORA):
        papers = pmids(200)[100 + number :: 5]
        (folder / f"{name}-train.xml").write_bytes(corpus_xml(papers, name=name, templates=TEMPLATES[:3] + NOVEL))
    tab.visit("evaluation")
    tab.button("Evaluate").click()
    tab.button("Cancel").click()
    tab.sees("cancelled")

    tab.choose("Protocol", "from raw text")
    tab.button("Evaluate").click()
    expect(tab.row("scores", "hvs-svm")).to_be_visible()
    tab.page.get_by_role("tab", name="Curves").click()
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(3)
    tab.page.get_by_role("tab", name="Errors").click()
    tab.row("errors", "glimpsed").click()
    expect(tab.page.locator(".js-plotly-plot").first).to_contain_text("glimpsed")
