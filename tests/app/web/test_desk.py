from playwright.sync_api import expect

from benchmarks.browser import serving
from ppi_core.bundle import Bundle
from ppi_core.models import MODELS
from tests.db.bench import contents

LEC = "LEC induced maximal migration of CCR1 and CCR8 transfected cells at 89.3 nmol/L and cell adhesion at 5.6 nmol/L."


def decisions(store, curator):
    return [row for row in contents(store, "decisions")["decisions"] if row.curator == curator]


def test_paste_pick_see_both_trees_label_and_find_it_after_a_reload_and_a_restart(open_tab, store, server):
    tab = open_tab("First")
    tab.paste(LEC)
    tab.pick("LEC – CCR8")
    expect(tab.page.locator(".model span")).to_have_text(["Verdict", *MODELS])
    trees = tab.page.locator(".js-plotly-plot")
    for tree, kind in zip((trees.first, trees.last), ("dependency", "constituency"), strict=True):
        expect(tree).to_contain_text(f"{kind} tree")
        expect(tree).to_contain_text("adhesion")
    tab.choose("Right model", "winner-takes-all")
    expect(trees).to_have_count(5)

    tab.button("Interacts").click()
    expect(tab.row("pairs", "LEC – CCR8")).to_contain_text("interacts")
    tab.page.reload()
    expect(tab.row("pairs", "LEC – CCR8")).to_contain_text("interacts")
    (decision,) = decisions(store, "First")
    seen = {row.id: row.bundle for row in contents(store, "predictions")["predictions"]}
    assert (decision.answer, seen[decision.prediction_id]) == ("yes", Bundle.open().id)

    with serving(server[1], "--no-worker") as restarted:
        again = open_tab("First", restarted)
        again.visit(tab.page.url.rpartition("/")[2])
        expect(again.row("pairs", "LEC – CCR8")).to_contain_text("interacts")


def test_a_double_click_or_a_held_key_labels_one_pair_and_undo_reverses_it(open_tab, store):
    tab = open_tab("Double")
    tab.paste("GRB2 binds SOS1, GAB1, SHC1 and CBL.")
    expect(tab.rows("pairs")).to_have_count(10)
    tab.settle()
    tab.button("No interaction").hover()
    for count in (1, 2):  # The second click lands after the next pair has appeared.
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.sees("Saved:")
        tab.settle()
    for _ in range(3):
        tab.page.keyboard.down("u")
        expect(tab.row("pairs", "unsure")).to_be_visible()
        tab.settle()
    tab.page.keyboard.up("u")
    tab.press("z")
    assert [decision.answer for decision in decisions(store, "Double")] == ["no", "unsure"]
    expect(tab.rows("pairs").locator(".chip")).to_have_text(["no interaction"])

    tab.button("Reject 9 listed").click()
    expect(tab.rows("pairs").locator(".chip")).to_have_count(10)
    tab.button("Undo").click()
    expect(tab.rows("pairs").locator(".chip")).to_have_count(1)


def test_mentions_are_added_resized_and_removed_and_the_pairs_follow(tab):
    tab.paste("🧬 In 𝛂 cells, MDM2 binds p53 near the big widget.")
    expect(tab.rows("pairs")).to_have_count(1)
    tab.select("widget")
    tab.button("Mark as protein").click()
    tab.pick("p53 – widget")
    tab.button("Interacts").click()
    expect(tab.row("pairs", "p53 – widget")).to_contain_text("interacts")

    tab.settle()
    tab.pick("p53 – widget")
    tab.select("big widget")
    tab.button("Resize widget").click()
    expect(tab.pair.locator(".name")).to_have_text(["p53", "big widget"])
    tab.button("It still holds").click()
    expect(tab.row("pairs", "p53 – big widget")).to_contain_text("interacts")

    tab.text.locator("mark", has_text="MDM2").click()
    tab.button("Not a protein").click()
    expect(tab.rows("pairs")).to_have_count(1)


def test_details_an_identifier_a_homodimer_and_a_pmid_are_saved(open_tab, store):
    tab = open_tab("Detail")
    tab.paste("ATM phosphorylates CHK2.")
    tab.button("Details").click()
    tab.choose("Type", "phosphorylation (MI:0217)")
    tab.choose("Direction", "ATM acts on CHK2")
    tab.page.get_by_text("Speculated").click()
    tab.page.get_by_label("Note").fill("<b>*only* in vitro</b>")
    tab.button("Save as interacts").click()
    expect(tab.pair).to_contain_text("You: interacts, phosphorylation, by ATM, speculated, “<b>*only* in vitro</b>”")

    tab.text.locator("mark", has_text="ATM").click()
    tab.button("Identify").click()
    tab.page.get_by_role("textbox", name="Identifier").fill("Q13315")
    tab.button("Save the identity").click()
    expect(tab.pair).to_contain_text("Q13315")

    tab.text.locator("mark", has_text="CHK2").click()
    tab.button("Add an interaction").click()
    tab.button("Save the interaction").click()
    expect(tab.row("pairs", "CHK2 – CHK2")).to_contain_text("interacts")

    tab.button("Paper…").click()
    tab.page.get_by_role("textbox", name="PMID").fill("PMID: 777")
    tab.button("Save the PMID").click()
    expect(tab.page.get_by_role("link", name="PubMed 777")).to_have_attribute(
        "href", "https://pubmed.ncbi.nlm.nih.gov/777/"
    )
    assert [decision.answer for decision in decisions(store, "Detail")] == ["yes", "yes"]


def test_the_parse_view_lists_parses_draws_one_and_accepts_its_interactions(open_tab, store):
    tab = open_tab("Semantic")
    tab.paste("CUL-1 interacts with SKR-1 and SKR-2.")
    tab.page.get_by_role("tab", name="Semantic parses").click()
    best = tab.rows("parses").first
    expect(best).to_contain_text("CUL-1 – SKR-1 (bind); CUL-1 – SKR-2 (bind)")
    expect(tab.page.locator(".st-key-semantic-tree")).to_contain_text("BIND")
    expect(tab.row("features", "parsing information")).to_be_visible()

    tab.row("parses", "None").click()
    expect(tab.button("Accept this parse")).to_be_disabled()
    best.click()
    tab.button("Accept this parse's interactions (2 new)").click()
    expect(tab.rows("pairs").locator(".chip")).to_have_text(["interacts", "interacts"])
    assert len({decision.action_id for decision in decisions(store, "Semantic")}) == 1


def test_text_with_nothing_to_judge_gets_an_explanation(tab):
    tab.paste("  \n ")
    tab.sees("There is no text to read")
    tab.paste("The cells were washed twice.")
    tab.sees("no sentence here names two proteins")


def test_markup_in_the_text_stays_text(tab):
    text = "<b>MDM2</b> binds p53 -> *x* $a$ ![i](/i.png) <img src=/i.png> %{x} :red[y]."
    tab.paste(text)
    expect(tab.text).to_have_text(text)
    expect(tab.page.locator(".heading b")).to_have_text(text)
    expect(tab.page.locator(".js-plotly-plot").first).to_contain_text("<")
    expect(tab.page.get_by_test_id("stMain").locator("img, em, .katex")).to_have_count(0)


def test_markup_in_the_names_of_a_file_a_project_and_a_curator_stays_text(open_tab):
    name = "*x* <img src=i> $a$ :red[y]"
    tab = open_tab()
    tab.visit("settings")
    tab.page.get_by_role("textbox", name="Curator").fill(name)
    tab.page.get_by_role("textbox", name="New project").fill(name)
    tab.button("Create").click()
    expect(tab.page.get_by_role("combobox", name="Project")).to_have_value(name)
    tab.import_file("*x* <img>.txt", b"RAF1 binds MEK1.")
    tab.paste("RAF1 binds MEK2.")
    tab.button("Unsure").click()
    tab.sees("Saved:")
    for page, table in (("dashboard", "curators"), ("history", "history")):
        tab.visit(page)
        expect(tab.row(table, name)).to_be_visible()
        expect(tab.page.locator("img, em, .katex")).to_have_count(0)


def test_the_guide_opens_and_a_key_pressed_over_it_decides_nothing(open_tab, store):
    tab = open_tab("Reader")
    tab.paste("BAX binds BCL2.")
    tab.page.get_by_role("button", name="Help", exact=True).click()
    tab.sees("How to curate")
    tab.page.keyboard.press("y")
    tab.page.keyboard.press("Escape")
    tab.button("Unsure").click()
    tab.sees("Saved:")
    assert [decision.answer for decision in decisions(store, "Reader")] == ["unsure"]


def test_a_name_typed_just_before_a_click_gets_the_decision(open_tab, store):
    tab = open_tab("Before")
    tab.paste("CDK2 binds CCNE1.")
    tab.pick("CDK2 – CCNE1")
    tab.page.get_by_role("textbox", name="Curator").fill("After")
    tab.button("Unsure").click()
    expect(tab.pair).to_contain_text("You: unsure")
    assert (len(decisions(store, "Before")), len(decisions(store, "After"))) == (0, 1)
