from dataclasses import replace

import pytest

from db.gene_names import gene_names, save_gene_names
from db.history import history
from db.index import regroup, stored_papers
from db.papers import Incoming, Stored, claim_known, give_pmid, store_documents, use_version
from db.projects import archive_paper, archive_project, find_papers, open_project, projects
from ppi_core.errors import InputError
from ppi_core.identity import Identity
from ppi_core.labels import Details, Label
from tests.db.bench import Bench, contents, paper
from tests.ppi_core.grounding.samples import table

FIRST, SECOND, THIRD = "[LEC] binds [CCR1].", "[Fas] binds [FADD].", "[p53] binds [MDM2]."


def test_importing_twice_adds_nothing(bench):
    document = paper(FIRST, SECOND, FIRST, labels=(Label("e0", "e1", "yes"), Label("e2", "e3", "disputed", ("A", "B"))))
    first = bench.stored(document, from_file=True)
    before = contents(bench.store)
    assert (first.outcome, bench.stored(document, from_file=True)) == ("new", Stored(first.paper_id, "already stored"))
    assert contents(bench.store) == before
    assert len(bench.view(first.paper_id).pairs) == 3


@pytest.mark.parametrize(
    ("stored", "arriving", "text", "same"),
    [
        ({"pmid": "1"}, {"pmid": "1"}, SECOND, True),
        ({"pmid": "1", "pmcid": "PMC1"}, {"pmcid": "PMC1"}, SECOND, True),
        ({"doi": "10.1/A"}, {"pmid": "1", "doi": "10.1/a"}, SECOND, True),
        ({"pmid": "1"}, {}, FIRST, True),
        ({}, {"pmid": "1"}, "[LEC]  binds\n[CCR1].", True),
        ({}, {}, SECOND, False),
        ({"pmid": "1"}, {"pmid": "2"}, FIRST, False),
        ({"pmid": "1", "doi": "10.1/a"}, {"pmid": "2", "doi": "10.1/a"}, SECOND, False),
    ],
)
def test_a_paper_is_known_by_pmid_then_pmcid_doi_or_text(bench, stored, arriving, text, same):
    assert (bench.add(FIRST, **stored) == bench.add(text, **arriving)) == same


def test_decisions_follow_unchanged_sentences_into_a_new_version(bench):
    id = bench.add(FIRST, SECOND, pmid="1")
    bench.decide(id, "LEC-CCR1 Fas-FADD", "yes")
    assert bench.stored(paper(THIRD, FIRST, pmid="1")) == Stored(id, "new version")
    view = bench.view(id)
    assert bench.statuses(id) == {"p53-MDM2": "open", "LEC-CCR1": "yes"}
    assert [earlier.sentence for earlier in view.left_behind] == ["Fas binds FADD."]
    assert all(view.document.text.startswith(s.text, s.offset) for s in view.document.sentences)

    assert bench.stored(paper(FIRST, SECOND, pmid="1")).outcome == "already stored"
    assert bench.view(id).version_id == view.version_id
    use_version(bench.store, id, view.versions[0][0])
    assert bench.statuses(id) == {"LEC-CCR1": "yes", "Fas-FADD": "yes"}


def test_an_abstract_is_kept_as_a_version_but_does_not_displace_its_full_text(bench):
    id = bench.add(FIRST, SECOND, pmid="1")
    assert bench.stored(paper(FIRST, pmid="1")).outcome == "new version"
    assert (len(bench.view(id).versions), len(bench.view(id).pairs)) == (2, 2)


def test_known_text_joins_another_project_without_being_scored(bench):
    id = bench.add(FIRST, pmid="1")
    other = Bench(bench.store, "Other")
    plain = [replace(paper(text, pmid="1"), tagged=False) for text in (FIRST, SECOND)]
    assert other.queue() == []
    assert claim_known(bench.store, other.project, plain) == [Stored(id, "already stored"), None]
    assert other.queue() == ["LEC-CCR1"]


def test_pasted_text_is_given_a_pmid_later(bench):
    id = bench.add(FIRST)
    with pytest.raises(InputError, match="not a PMID"):
        give_pmid(bench.store, id, "soon")
    assert give_pmid(bench.store, id, " PMID: 123 ") == id
    assert bench.add(SECOND, pmid="123") == id


def test_pasted_text_brings_its_decisions_to_the_stored_paper_with_that_pmid(bench):
    pasted, stored = bench.add(FIRST, THIRD), bench.add(SECOND, FIRST, pmid="123")
    bench.decide(pasted, "LEC-CCR1 p53-MDM2", "yes")
    bench.decide(stored, "Fas-FADD", "no")
    assert give_pmid(bench.store, pasted, "123") == stored
    assert bench.statuses(stored) == {"Fas-FADD": "no", "LEC-CCR1": "yes"}
    assert [earlier.names for earlier in bench.view(stored).left_behind] == ["p53 – MDM2"]
    assert [summary.id for summary in find_papers(bench.store, bench.viewer())] == [stored]
    assert {event.paper_id for event in history(bench.store, bench.viewer())} == {stored}
    with pytest.raises(InputError, match="another stored paper"):
        give_pmid(bench.store, bench.add(THIRD, pmid="9"), "123")


def test_a_failed_import_stores_nothing(bench):
    def documents():
        yield Incoming(paper(FIRST), "a.txt", "first")
        raise InputError("a.txt is cut short.")

    with pytest.raises(InputError):
        store_documents(bench.store, bench.project, documents())
    assert contents(bench.store)["papers"] == []


def test_labels_from_a_file_keep_their_source_and_never_replace_a_curators(bench):
    id = bench.add(FIRST, SECOND)
    bench.decide(id, "LEC-CCR1", "no")
    labels = Label("e0", "e1", "yes", ("AIMed",)), Label("e3", "e2", "yes", details=Details(direction="a"))
    bench.stored(paper(FIRST, SECOND, labels=labels), "mine.xml", from_file=True)
    disputed, imported = bench.pair(id, "LEC-CCR1"), bench.pair(id, "Fas-FADD")
    assert (disputed.status, disputed.mine.answer, disputed.others[0].by) == ("disputed", "no", ("file: AIMed",))
    assert (imported.mine, imported.others[0].by) == (None, ("file: mine.xml",))
    assert imported.others[0].details.direction == "b"


def test_a_files_mention_replaces_the_taggers_and_brings_its_identifier(bench):
    id = bench.add("[Fas] ligand binds [DcR3].")
    document = paper("[Fas ligand] binds [DcR3].")
    [sentence], identity = document.sentences, Identity("DcR3", "imported", gene="8771")
    mentions = sentence.mentions[0], replace(sentence.mentions[1], identity=identity)
    bench.stored(replace(document, sentences=(replace(sentence, mentions=mentions),)), from_file=True)
    pair = bench.pair(id, "Fas ligand-DcR3")
    assert (bench.marked(id), pair.b.identity, pair.probability) == (["Fas ligand", "DcR3"], identity, 0.8)


def test_gene_names_regroup_stored_papers(bench):
    bench.add(THIRD)
    assert gene_names(bench.store) is None
    save_gene_names(bench.store, table().encode())
    for paper_id in stored_papers(bench.store):
        regroup(bench.store, paper_id)
    assert bench.queue(protein="TP53") == ["p53-MDM2"]


def test_archiving_hides_a_paper_and_keeps_its_decisions(bench):
    id = bench.add(FIRST, title="100% of chemokines")
    bench.decide(id, "LEC-CCR1", "yes")
    archive_paper(bench.store, bench.project, id)
    assert (bench.queue(status="all"), find_papers(bench.store, bench.viewer())) == ([], [])
    assert bench.export() == ([], {"in an archived paper": 1})
    [summary] = find_papers(bench.store, bench.viewer(), "0% OF", archived=True)
    assert (summary.pairs, summary.decided) == (1, 1)
    archive_paper(bench.store, bench.project, id, archived=False)
    assert bench.queue(status="yes") == ["LEC-CCR1"]


def test_an_archived_project_comes_back_by_name(bench):
    archive_project(bench.store, bench.project)
    assert (projects(bench.store), projects(bench.store, archived=True)) == ({}, {bench.project: "Main"})
    assert open_project(bench.store, " Main ") == bench.project
    assert projects(bench.store) == {bench.project: "Main"}
    with pytest.raises(InputError, match="needs a name"):
        open_project(bench.store, " ")


def test_a_long_text_without_a_title_is_named_by_its_first_whole_words(bench):
    title = bench.view(bench.add("[A] binds [B]" + " strongly" * 20)).document.title
    assert title == "A binds B" + " strongly" * 12 + "…"
