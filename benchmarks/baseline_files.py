"""Files in the form of PubMed's annual baseline, made from the abstracts of the BioCreative VI triage set."""

import gzip
from itertools import chain, count, islice, repeat
from pathlib import Path
from xml.sax.saxutils import escape

from ppi_core.document import Document
from ppi_core.formats.reading import Report, read_paths

_FIRST_PMID = 100_000_000  # Above every real one.
_OPENING = '<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n'
# Most of a real citation is not text, and a reader must get past that too.
_AUTHOR = (
    '<Author ValidYN="Y"><LastName>Name</LastName><ForeName>A B</ForeName><Initials>AB</Initials><AffiliationInfo>'
    "<Affiliation>Department of Biochemistry, A University, A City.</Affiliation></AffiliationInfo></Author>\n"
)
_HEADING = '<MeshHeading><DescriptorName UI="D011485" MajorTopicYN="N">Protein Binding</DescriptorName></MeshHeading>\n'
_REFERENCE = (
    "<Reference><Citation>A Journal. 2000 Jan;1(1):1-10</Citation>"
    '<ArticleIdList><ArticleId IdType="pubmed">1</ArticleId></ArticleIdList></Reference>\n'
)


def write_baseline_files(
    triage_set: Path, folder: Path, copies: int = 1, *, citations_a_file: int = 30_000
) -> list[Path]:
    """Write `copies` of every abstract, each under a fresh PMID, and return the files in their order."""
    documents = list(read_paths([str(triage_set)], Report()))
    citations = map(_citation, chain.from_iterable(repeat(documents, copies)), count(_FIRST_PMID))
    folder.mkdir(parents=True, exist_ok=True)
    starts = range(0, len(documents) * copies, citations_a_file)
    paths = [folder / f"pubmed00n{number:04}.xml.gz" for number, _ in enumerate(starts, 1)]
    for path in paths:
        with gzip.open(path, "xt", compresslevel=1, encoding="utf-8") as out:
            out.writelines(chain([_OPENING], islice(citations, citations_a_file), ["</PubmedArticleSet>\n"]))
    return paths


def _citation(document: Document, pmid: int) -> str:
    text = escape(document.text.strip().removeprefix(document.title).strip())
    abstract = f"<Abstract><AbstractText>{text}</AbstractText></Abstract>\n" if text else ""
    return (
        f'<PubmedArticle><MedlineCitation Status="MEDLINE" Owner="NLM"><PMID Version="1">{pmid}</PMID>\n'
        f"<Article><ArticleTitle>{escape(document.title)}</ArticleTitle>\n{abstract}"
        f"<AuthorList>{_AUTHOR * 6}</AuthorList></Article><MeshHeadingList>{_HEADING * 12}</MeshHeadingList>"
        f'</MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="pubmed">{pmid}</ArticleId></ArticleIdList>'
        f"<ReferenceList>{_REFERENCE * 20}</ReferenceList></PubmedData></PubmedArticle>\n"
    )
