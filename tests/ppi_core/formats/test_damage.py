"""Whatever a reader is given, it yields sound documents that can be written, or one clear line."""

import csv
import gzip
import io
import re
import zipfile
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from ppi_core.document import Pair
from ppi_core.errors import InputError
from ppi_core.formats.source import Source
from ppi_core.formats.word_lists import read_pretokenized
from ppi_core.formats.writing import FORMATS
from ppi_core.identity import Identity
from ppi_core.labels import Details, Label
from ppi_core.pubmed import parse_pmids
from tests.ppi_core.formats import test_literature
from tests.ppi_core.formats.files import export, paper, read
from tests.ppi_core.formats.test_reading import zipped

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

PAPER = paper(
    "NF-κB binds p53.",
    "A1 binds B1.",
    labels=[Label("a0", "b0", "yes", ("Ann",))],
    pairs=[Pair("a1", "b1", 0.5, True)],
    identities={"p53": Identity("TP53", "confirmed", gene="7157")},
)
JATS = (
    '<article><front><article-meta><article-id pub-id-type="pmid">7</article-id><title-group><article-title>A title'
    '</article-title></title-group></article-meta></front><body><sec><title>Results</title><p>p53<xref ref-type="bibr">'
    "<sup>2</sup></xref> binds <math><mi>x</mi></math>.</p><fig><caption><p>A gel.</p></caption></fig></sec></body>"
    "</article>"
)
SAMPLES = {
    **{
        f"a{format.suffix}": export([PAPER], name, predictions=True)[0]
        for name, format in FORMATS.items()
        if name not in ("mitab25", "mitab27", "graphml", "parquet")
    },
    **{
        f"a.{name}.txt": getattr(test_literature, name).encode()
        for name in ("PUBMED_XML", "MEDLINE", "RIS", "ABSTRACT_TEXT", "TABLE")
    },
    "a.nxml": JATS.encode(),
    "a.objects.json": b'[{"id": "one", "pmid": 7, "title": "A title", "text": "LEC binds CCR1."}]',
    "a.txt": b"LEC binds CCR1 (Fig. 2). It is\nweak.",
    "a.xml.gz": gzip.compress(test_literature.PUBMED_XML.encode(), mtime=0),
}
AWKWARD = ["", "\0", "-", "-1", "9" * 11, "9" * 5000, "1e999", "\n", "\r", "\t", '"', "null", "[]", "{}", "|", "<", "²"]
AWKWARD += ["٣", "𝛼\u2028", "\x85", "\ufeff", "\u200b", "\x1b[31m", "\\ud800", "&#0;", "=1+1", "../", " "]
unicode = st.lists(st.text(max_size=20) | st.sampled_from(AWKWARD), max_size=3).map("".join)
inserts = unicode.map(str.encode) | st.binary(max_size=4)


@cache
def members(name):
    with zipfile.ZipFile(io.BytesIO(SAMPLES[name])) as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def spliced(whole, chance, insert):
    """Cut anywhere, or in place of one word or number, which more often leaves the syntax whole."""
    start = chance.randrange(len(whole) + 1)
    anywhere = start, start + chance.choice([0, 1, 1, 5, len(whole)])
    words = [word.span() for word in re.finditer(rb"[\w.]+", whole)]
    start, end = chance.choice(words) if words and chance.random() < 0.7 else anywhere
    return whole[:start] + insert + whole[end:]


def check_results_or_one_line(name, content, format):
    try:
        documents, report = read(name, content)
    except InputError as error:
        assert str(error).startswith(name)
        lines = [str(error)]
    else:
        export(documents, format, predictions=True)
        lines = report.lines()
        assert documents or lines
    assert not re.search(r"[\x00-\x1f\x7f-\x9f]", "".join(lines))


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(st.lists(inserts, min_size=1, max_size=3), st.randoms(use_true_random=True), st.sampled_from(list(FORMATS)))
def test_a_damaged_file_gives_documents_or_one_clear_line(name, inserts, chance, format):
    content = SAMPLES[name]
    for insert in inserts:
        content = spliced(content, chance, insert)
    check_results_or_one_line(name, content, format)


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
@seeded
@given(inserts, st.randoms(use_true_random=True), st.sampled_from(list(FORMATS)))
def test_so_does_a_sound_archive_with_a_damaged_member(name, insert, chance, format):
    member, content = chance.choice(list(members(name).items()))
    check_results_or_one_line(name, zipped(members(name) | {member: spliced(content, chance, insert)}), format)


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "json", "xml", "ris", "nbib", "pubtator", "ann", "gz"])
@seeded
@given(unicode, st.sampled_from(["utf-8", "utf-16", "utf-32"]), st.sampled_from(list(FORMATS)))
def test_so_does_arbitrary_unicode(suffix, text, encoding, format):
    check_results_or_one_line(f"a.{suffix}", text.encode(encoding), format)


@seeded
@given(unicode)
def test_arbitrary_unicode_gives_pmids_and_word_lists_or_a_clear_line(text):
    try:
        assert all(re.fullmatch("[1-9][0-9]*", pmid) for pmid in parse_pmids(text))
    except InputError as error:
        assert "PMID" in str(error)
    try:
        assert all(words for _, words in read_pretokenized(Source.of("a.txt", text.encode()), pytest.fail))
    except InputError as error:
        assert str(error).startswith("a.txt")


def with_users_text(text):
    label = Label("a0", "b0", "yes", (text,), Details(note=text))
    document = paper("A1 binds B1.", labels=[label], identities={"A1": Identity(text, "confirmed")}, pmid=None, id=text)
    return replace(document, title=text)


@seeded
@given(st.sampled_from(["", "=", "+", "-", "@", "\t=", " =", "\r", "\0="]), unicode)
def test_users_text_is_never_a_formula(opening, text):
    documents = [with_users_text(opening + text)]
    rows = csv.reader(io.StringIO(export(documents, "csv")[0].decode("utf-8-sig"), newline=""))
    assert not any(re.match(r"\s*[=+@-]|[\t\r]", cell) for row in rows for cell in row)
    sheet = load_workbook(io.BytesIO(export(documents, "xlsx")[0])).active
    assert sheet.max_row == 2 and not any(cell.data_type in "fe" for cell in sheet[2])


@seeded
@given(unicode | st.sampled_from(["../../a", "/a", "C:\\a", "NUL", "com1", ".", "-rf"]))
def test_a_documents_id_never_chooses_a_path(id):
    with zipfile.ZipFile(io.BytesIO(export([with_users_text(id)] * 2, "brat")[0])) as archive:
        names = archive.namelist()
    assert len(set(names)) == 7
    assert all(re.fullmatch(r"(?i)(?!(nul|com1)\.)[a-z0-9][a-z0-9_.-]*", name) for name in names)
