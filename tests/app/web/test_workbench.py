import csv
import re

from playwright.sync_api import expect

from tests.app.web.test_desk import decisions
from tests.made_up import pmids, pubmed_xml
from tests.ppi_core.grounding.samples import table


def test_an_import_outlives_its_tab_and_twenty_pairs_are_decided_by_keyboard(open_tab, store):
    first = open_tab("Keys")
    first.import_file("search.xml", pubmed_xml(pmids(6)))
    first.page.goto("about:blank")

    tab = open_tab("Keys")
    tab.visit("import")
    tab.sees("Papers: 6 new.")
    tab.visit("review")
    expect(tab.page.get_by_role("link", name=re.compile("PubMed 91"))).to_be_visible()
    tab.settle()
    keys = "ynnun" * 4
    for key in keys:
        tab.press(key)
    made = decisions(store, "Keys")
    assert "".join(decision.answer[0] for decision in made) == keys
    assert len({decision.pair_id for decision in made}) == 20

    position = tab.page.url
    tab.press("j")
    tab.press("k")
    assert tab.page.url == position
    tab.page.get_by_placeholder("Search the text").fill("did not bind")
    tab.page.keyboard.press("Enter")
    expect(tab.text.locator(".current")).to_contain_text("did not bind")
    tab.choose("Order", "Document order")
    expect(tab.page).to_have_url(re.compile("order=Document"))
    tab.settle()
    tab.press("j")

    tab.visit("history")
    expect(tab.rows("history")).to_have_count(20)
    tab.rows("history").nth(3).get_by_role("button", name="Undo").click()
    expect(tab.rows("history").nth(3)).to_contain_text("undone")
    tab.rows("history").first.click()
    expect(tab.pair).to_contain_text("You: no interaction")


def test_an_unreadable_file_is_named(tab):
    tab.import_file("broken.xml", pubmed_xml(["1"])[:-40])
    expect(tab.job.get_by_role("alert")).to_contain_text("broken.xml")


def test_a_blind_second_opinion_makes_a_conflict_that_a_ruling_settles(open_tab):
    ada, ben, cy = map(open_tab, ("Ada", "Blind Ben", "Cy"))
    ada.paste("JAK2 may bind STAT5.")
    ada.button("Interacts").click()
    expect(ada.pair).to_contain_text("You: interacts")

    ben.visit("review")
    ben.sees("Nothing is left in this queue")
    ben.page.get_by_text("Blind mode").click()
    expect(ben.pair).to_have_text("JAK2–STAT5")
    ben.settle()
    expect(ben.page.locator(".model, .js-plotly-plot, .bar, .chip")).to_have_count(0)
    ben.press("n")

    cy.visit("dashboard")
    expect(cy.row("agreement", "Ada and Blind Ben")).to_contain_text("0.00")
    cy.visit("conflicts")
    expect(cy.pair.locator(".chip")).to_have_text(["Ada: interacts", "Blind Ben: no interaction", "Disputed"])
    cy.button("Interacts").click()
    cy.sees("No conflict is waiting")
    ada.page.reload()
    expect(ada.pair).to_contain_text("Ruled: interacts")


def test_an_edge_leads_to_its_evidence_and_an_export_has_the_identifiers(tab):
    tab.visit("settings")
    tab.upload("hgnc_complete_set.txt", table().encode())
    tab.button("Load this file").click()
    tab.sees("The HGNC set is loaded")
    tab.paste("HDM2 binds p53 directly. Fas binds FasL.")
    tab.pick("HDM2 – p53")
    tab.button("Interacts").click()
    tab.sees("Saved:")

    tab.visit("network")
    tab.sees("1 curated, 1 predicted.")
    predicted = tab.page.locator(".scatterlayer .trace").nth(1).locator(".point")
    expect(predicted).to_have_count(1)
    tab.settle()
    predicted.hover(force=True)
    expect(tab.page.locator(".hoverlayer")).to_contain_text("predicted")
    predicted.click(force=True)
    tab.row("evidence", "Fas binds FasL.").click()
    expect(tab.pair).to_contain_text("FASLG")

    tab.visit("export")
    tab.button("Prepare the file").click()
    tab.sees("Pairs left out, not reviewed: 1")
    with tab.page.expect_download() as download:
        tab.button("Download").click()
    (record,) = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {"Q00987", "P04637", "HDM2 binds p53 directly."} <= set(record.values())


def test_a_paper_is_archived_and_brought_back_and_a_project_is_made(tab):
    tab.paste("BRCA1 binds BARD1.")
    expect(tab.pair).to_be_visible()
    tab.visit("papers")
    tab.button("Archive").click()
    tab.sees("This project has no papers yet")
    tab.page.get_by_text("Archived").click()
    tab.button("Bring back").click()
    tab.sees("No paper is archived")
    tab.visit("review")
    expect(tab.pair).to_contain_text("BRCA1")

    tab.visit("settings")
    tab.page.get_by_role("textbox", name="New project").fill("*Other* <project>")
    tab.button("Create").click()
    expect(tab.row("projects", "*Other* <project>")).to_have_attribute("aria-current", "true")
    tab.visit("review")
    tab.page.get_by_role("link", name="Go to Import").click()
    tab.sees("Files, up to 250 MB together")


def test_a_ruling_keeps_the_details_of_the_side_that_it_takes(open_tab, store):
    ann, bob, judge = map(open_tab, ("Ann", "Bob", "Judge"))
    ann.paste("CBL does not bind EGFR.")
    ann.button("Details").click()
    ann.page.get_by_text("Negated:").click()
    ann.button("Save as interacts").click()
    expect(ann.pair).to_contain_text("negated")
    bob.visit(ann.page.url.rpartition("/")[2])
    bob.button("No interaction").click()
    expect(bob.pair).to_contain_text("Disputed")
    judge.visit("conflicts")
    judge.button("Interacts").click()
    judge.sees("No conflict is waiting")
    assert [(d.kind, d.details) for d in decisions(store, "Judge")] == [("ruling", {"negated": True})]
