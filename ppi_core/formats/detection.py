"""Which reader a text file needs. Its content decides; its suffix only settles what the content leaves open."""

import re
from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from ppi_core.document import Document
from ppi_core.formats.source import Source
from ppi_core.formats.table_columns import looks_like_table
from ppi_core.text.words import COLOUR_CODE

Reader = Callable[[Source], Iterator[Document]]

COMPANION_SUFFIXES = (".ann", ".a1", ".a2", ".ppi")

_PLAIN_TEXT, _BRAT = "plain_text:read_plain_text", "brat_reading:read_brat"
_XML_ROOT = re.compile(
    r"\s*+(?P<prolog>(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+)<(?:\w+:)?(?P<name>[\w.-]+)",
    re.DOTALL | re.IGNORECASE,
)
_XML_READERS = {
    "corpus": "corpus_xml:read_corpus",
    "collection": "bioc_reading:read_bioc_xml",
    **dict.fromkeys(("PubmedArticleSet", "PubmedArticle", "PubmedBookArticleSet"), "pubmed_xml:read_pubmed_xml"),
    **dict.fromkeys(("article", "pmc-articleset", "OAI-PMH"), "jats:read_jats"),
}
_FOREIGN = {
    r"\A\s*```": "It starts with a code fence (```). Remove the fence's lines.",
    r"(?m)^(?:[^\t\n]*\t){6}(?:psi-mi:)?\"?MI:\d{4}|\A#ID\(s\) interactor A\t": (
        "It is PSI-MI TAB, which lists interactions but has no text to curate. Fetch its papers by their PMIDs."
    ),
    r"(?m)^@[A-Za-z]+\{[^\s,]*,$|\A\s*%0 [A-Z]|\AFN (?:Clarivate|Thomson|ISI)": (
        "It is a BibTeX, EndNote or Web of Science tagged file. Export the references as RIS."
    ),
    r"\A\s*+(?:\d{1,9}\b[\s,;]*+)++\Z": "It is a list of numbers with no text. If they are PMIDs, fetch them.",
    r"\A\s*1: (?:.+\n){0,12}.*PMID:\s\d+": "It is PubMed's summary, with no abstracts. Save in the PubMed format.",
    r"\AT\d+\t\S+ \d+ \d+": "It is a brat annotation file without its text. Give the .txt of the same name too.",
}
_BY_CONTENT = {
    r"\A\s*(?:\{\s*[\"}]|\[\s*[{\]])": "json_reading:read_json",
    r"(?m)^[^|\t\n]+\|t\|": "pubtator:read_pubtator",
    r"(?m)^TY {1,2}[-–] ?[A-Za-z]+ *$": "citations:read_ris",
    r"(?m)^PMID[-–] *\d+ *\n+[A-Z][A-Z ]{3}[-–]": "citations:read_medline",
    # A citation or a book's details, in one of the first paragraphs, and the line that closes a record.
    r"\A\s*+(?:(?:.+\n)++\n++){0,3}?(?>\d+\. (?:.+\n)?.*\.\s(?:19|20)\d\d[ ;.:\n]|Author information:|In: )"
    r"(?s:.*?)\nPMID: \d+": "abstract_text:read_abstract_text",
}
_BY_SUFFIX = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json_reading:read_json"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "table_reading:read_delimited"),
    ".pubtator": "pubtator:read_pubtator",
    ".ris": "citations:read_ris",
    ".nbib": "citations:read_medline",
}


def reader_for(source: Source) -> Reader:
    """The reader, which is imported only now, with the libraries that it needs."""
    name = _reader_name(source)
    if name not in (_PLAIN_TEXT, _BRAT) and COLOUR_CODE.search(source.head):  # They would hide tags and headers.
        raise source.error("It holds a terminal's colour codes. Save it again without them, as --color=never does.")
    reader: Reader = resolve_name(f"{__package__}.{name}")
    return reader


def _reader_name(source: Source) -> str:
    if source.companions:
        return _BRAT
    if source.suffix in COMPANION_SUFFIXES:
        raise source.error(f"It annotates a text that is missing. Give {source.path.stem}.txt too.")
    lines = re.split(r"\r\n?|\n", COLOUR_CODE.sub("", source.head).replace("\u00a0", " "))
    head = "\n".join(line.rstrip(" ") for line in lines)
    if not head.strip():
        return _PLAIN_TEXT
    root = _XML_ROOT.match(head)
    if root and root["name"] in _XML_READERS:
        return _XML_READERS[root["name"]]
    if root and root["name"].lower() == "html":
        raise source.error("It is a web page. Copy its text into a plain text file, or fetch the paper by its PMID.")
    if root and (root["prolog"] or source.suffix in (".xml", ".nxml")):
        raise source.error(
            f"Its root is <{root['name']}>, so it is not PubMed XML, JATS, BioC or the PPI corpora's XML. "
            "Export it in one of those, or as RIS or plain text."
        )
    if looks_like_table(head):
        return "table_reading:read_delimited"
    for pattern, cause in _FOREIGN.items():
        if re.search(pattern, head):
            raise source.error(cause)
    for pattern, name in _BY_CONTENT.items():
        if re.search(pattern, head):
            return name
    if source.suffix in (".xml", ".nxml", ".xlsx"):
        raise source.error(f"It does not start as {source.suffix} files do. Export it again, or correct its name.")
    return _BY_SUFFIX.get(source.suffix, _PLAIN_TEXT)
