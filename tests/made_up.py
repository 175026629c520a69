"""Made-up papers about made-up proteins, in the corpora's XML, and a data folder that `ppi train` can read."""

import random
from xml.etree.ElementTree import Element, SubElement, tostring

from trainers.folds import HELD_OUT, fold_of

# Each template, and which pairs of its proteins interact.
TEMPLATES = (
    ("{0} binds {1} in vitro.", ["01"]),
    ("{0} interacts with {1} and {2}.", ["01", "02"]),
    ("{0} and {1} were measured in serum.", []),
    ("{0} did not bind {1}.", []),
    ("Levels of {0}, {1} and {2} were unchanged.", []),
    ("The association of {0} with {1} was confirmed.", ["01"]),
)
# The shipped bundle rejects this wording, so only a retrained one can know it.
NOVEL = (("{0} and {1} were glimpsed in the gel.", ["01"]),)


def pmids(count, *, held_out=None):
    """None of them is a training paper of the shipped bundle."""
    numbers = (str(number) for number in range(91_000_000, 92_000_000))
    wanted = (pmid for pmid in numbers if held_out in (None, fold_of(pmid) == HELD_OUT))
    return [next(wanted) for _ in range(count)]


def corpus_xml(papers, *, name="Made", templates=TEMPLATES, labelled=True):
    corpus = Element("corpus", source=name)
    for pmid in papers:
        rng = random.Random(pmid)
        document = SubElement(corpus, "document", id=f"{name}.d{pmid}", origId=pmid)
        for number, (template, interacting) in enumerate(templates):
            names = [f"{stem}{rng.randrange(1, 99)}" for stem in rng.sample(["RAB", "CDK", "SNX", "KIF", "USP"], 3)]
            id, text = f"{name}.d{pmid}.s{number}", template.format(*names)
            sentence = SubElement(document, "sentence", id=id, text=text)
            for place, protein in enumerate(names[: template.count("{")]):
                span = f"{text.index(protein)}-{text.index(protein) + len(protein)}"
                SubElement(sentence, "entity", id=f"{id}.e{place}", charOffset=span, text=protein, type="protein")
            for a, b in interacting if labelled else ():
                SubElement(sentence, "interaction", e1=f"{id}.e{a}", e2=f"{id}.e{b}", type="PPI")
    return tostring(corpus)


def plain_paper(pmid):
    """PubMed's own XML for one abstract of the first five templates."""
    rng = random.Random(pmid)
    names = ["MDM2", "TP53", "GRB2", "SOS1", "STAT3", "JAK2", "CDK2", "BRCA1"]
    text = " ".join(template.format(*rng.sample(names, 3)) for template, _ in TEMPLATES[:5])
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Made-up study {pmid}</ArticleTitle>"
        f"<Abstract><AbstractText>{text}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>"
    )


def pubmed_xml(papers):
    return f"<PubmedArticleSet>{''.join(map(plain_paper, papers))}</PubmedArticleSet>".encode()


def data_folder(folder):
    (folder / "ppi").mkdir(parents=True)
    papers = pmids(40)
    (folder / "ppi" / "One-train.xml").write_bytes(corpus_xml(papers[:20], name="One"))
    (folder / "ppi" / "Two-train.xml").write_bytes(corpus_xml(papers[20:], name="Two"))
    (folder / "ppi-trigger-words").mkdir()
    (folder / "ppi-trigger-words" / "ppi_trigger_words").write_text("bind\nbinds\ninteracts\nassociation\n")
    _treebank(folder / "craft", {"train": pmids(2, held_out=False), "dev": ["7"]})
    return folder


def _treebank(folder, splits):
    from benchmarks.stanza_models import TREEBANK, conllu_of_treebank

    annotation = folder / "structural-annotation"
    places = [folder / "articles" / "ids", annotation / "dependency" / "conllu", annotation / "treebank" / "penn"]
    for place in places:
        place.mkdir(parents=True)
    for split, papers in splits.items():
        (places[0] / f"craft-ids-{split}.txt").write_text("\n".join(papers))
        for pmid in papers:
            (places[1] / f"{pmid}.conllu").write_text(conllu_of_treebank())
            (places[2] / f"{pmid}.tree").write_text("\n".join(f"( {tree} )" for tree, _ in TREEBANK))
