import gzip
import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

from ppi_core.document import Pair
from ppi_core.errors import InputError
from ppi_core.formats import limits
from ppi_core.formats.jsonl import sentence_lines
from ppi_core.formats.reading import Report, read_paths, text_of
from tests.ppi_core.formats.files import export, names, paper, read, read_one

TEXT = "LEC binds CCR1 – “weakly”.\r\n\r\nIt is\r\nwrapped. "
ARTICLE = (
    "<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>{}</ArticleTitle></Article>"
    "</MedlineCitation></PubmedArticle>"
)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_plain_text_is_kept_exactly(encoding):
    (document,), report = read("folder/notes.txt", TEXT.encode(encoding))
    assert [encoding in line for line in report.lines()] == ([] if encoding.startswith("utf") else [True])
    assert (document.id, document.text, document.tagged, len(document.sentences)) == ("notes", TEXT, False, 2)
    assert text_of("notes.txt", TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "Title, abstract, and keywords were searched.\nThen, we read, at last.",
        "<i>E. coli</i> RecA binds LexA.",
        "[3H]LEC binds CCR1.",
        "PAR1 binds thrombin.",
        "1. LEC binds CCR1.\nPMID: 123\n\n2. It binds CCR8.\nPMID: 124\n",
    ],
)
def test_prose_is_not_taken_for_a_format(text):
    assert read_one("notes.txt", text).text == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"%PDF-1.7\n", "PDF"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "Word"),
        ("a.png", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01", "binary"),
        ("a.txt", b"", "no text"),
        ("a.csv", b" \n", "no text"),
        ("a.txt", b"123456\n234567\n", "fetch"),
        ("a.html", b"<!DOCTYPE html><html><p>Text", "web page"),
        ("a.xml", b"<notes>Text</notes>", "<notes>"),
        ("a.xml", b"<PubmedArticleSet>\n<PubmedArticle>\n</Oops>", "line 3"),
        ("a.json", b'{\n"documents": [,]}', "line 2"),
        ("a.json", b"[" * 100_000, "deeply nested"),
        ("a.json", b'{"text": "\\ud800"}', "half of a character"),
        ("a.json", b'```json\n{"text": "A"}\n```', "code fence"),
        ("a.xml.gz", gzip.compress(b"<PubmedArticleSet>")[:-6], "cut short"),
        ("a.zip", zipped({"a.txt": "Text."})[:30], "damaged"),
        ("a.zip", zipped({"b.zip": zipped({"a.txt": "Text."})}), "within an archive"),
        ("a.ann", b"T1\tProtein 0 3\tp53\n", "a.txt"),
        ("a.parquet", export([], "parquet")[0], "JSON Lines"),
        ("a.txt", b"PMID- 1\n\x1b[32mTI  - A title\x1b[0m\n", "colour codes"),
        ("a.bib", b"@article{key,\n title={A}}", "RIS"),
        ("a.txt", b"\t".join([b"a:b"] * 6 + [b'psi-mi:"MI:0018"(two hybrid)'] + [b"-"] * 8), "PSI-MI TAB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_one_line_with_its_name_and_the_cause(name, content, cause):
    with pytest.raises(InputError) as raised:
        read(name, content)
    assert str(raised.value).startswith(name) and cause in str(raised.value) and "\n" not in str(raised.value)


def test_no_external_entity_is_resolved(tmp_path):
    (secret := tmp_path / "other.txt").write_text("Hidden")
    doctype = f'<!DOCTYPE PubmedArticleSet [<!ENTITY other SYSTEM "{secret.as_uri()}">]>'
    document = read_one("a.xml", f"{doctype}<PubmedArticleSet>{ARTICLE.format('A &other;')}</PubmedArticleSet>")
    assert document.text == "A &other;"


@pytest.mark.parametrize(
    "body",
    [
        "<PubmedArticleSet>" + ARTICLE.format("A &other;") + "</PubmedArticleSet>",
        "<article><body><p>A &other;</p></body></article>",
        "<collection><document><passage><text>A &other;</text></passage></document></collection>",
        '<corpus><document><sentence text="A &other;"/></document></corpus>',
        '<article><body><p>A <include xmlns="http://www.w3.org/2001/XInclude" href="{}"/></p></body></article>',
    ],
    ids=["pubmed", "jats", "bioc", "corpus", "xinclude"],
)
@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY other SYSTEM "{}">]', 'SYSTEM "{}"', '[<!ENTITY % outer SYSTEM "{}"> %outer;]'],
    ids=["entity", "dtd", "parameter"],
)
def test_no_xml_reader_opens_what_a_file_points_at(doctype, body, tmp_path):
    (other := tmp_path / "other.dtd").write_text('<!ENTITY other "Hidden">')
    os.utime(other, (0, 0))
    try:
        shown = repr(read("a.xml", f"<!DOCTYPE a {doctype}>{body}".replace("{}", other.as_uri())))
    except InputError as error:
        shown = str(error)
    assert "Hidden" not in shown and other.stat().st_atime == 0


def test_an_upload_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LOADED_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        read("a.xml", f"<PubmedArticleSet>{ARTICLE.format('A')}</PubmedArticleSet>")


def test_offsets_cannot_stand_for_more_text_than_a_file_may_hold(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    with pytest.raises(InputError, match=r"line 3: .* limit"):
        read("a.jsonl", "".join(f'{{"document": "{n}", "offset": 40000, "text": "A"}}\n' for n in range(9)))


def test_colour_codes_stay_in_plain_text_and_are_no_part_of_a_word():
    text = "\x1b[01;31m\x1b[KMDM2\x1b[m\x1b[K binds it.\x1b[0m \x1b[32mIt is weak."
    document = read_one("a.txt", text)
    assert document.text == text
    assert [each.words for each in document.sentences] == [["MDM2", "binds", "it", "."], ["It", "is", "weak", "."]]


@pytest.mark.parametrize("extra", ["", ', "Offset": 0'], ids=["objects", "sentences"])
def test_json_keys_may_change_their_case_from_line_to_line(extra):
    lines = f'{{"document": "a", "pmid": 1, "text": "A."{extra}}}\n{{"Document": "b", "PMID": 2, "Text": "B."{extra}}}'
    documents, _ = read("a.jsonl", lines)
    assert [(each.id, each.pmid, each.text) for each in documents] == [("a", "1", "A."), ("b", "2", "B.")]


def test_deep_xml_is_refused():
    with pytest.raises(InputError, match="depth"):
        read("a.xml", f"<PubmedArticleSet>{ARTICLE.format('<i>' * 300 + '</i>' * 300)}</PubmedArticleSet>")


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("LOADED_BYTES", "a.txt.gz", gzip.compress(b"Text. " * 50_000)),
        ("DOCUMENT_CHARACTERS", "a.txt", b"Text. " * 50_000),
        ("FILE_BYTES", "a.zip", zipped({"a.txt": "Text. " * 50_000})),
        ("XML_RECORD_BYTES", "a.xml", b"<PubmedArticleSet>" + b"<a/>" * 50_000),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 100_000)
    with pytest.raises(InputError, match="limit"):
        read(name, content)


def test_gzipped_xml_is_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LOADED_BYTES", 1000)
    (path := tmp_path / "cut.gz").write_bytes(gzip.compress(f"<PubmedArticleSet>{ARTICLE.format('A') * 999}".encode()))
    documents = read_paths([str(path)], Report())
    assert next(documents).title == "A"
    with pytest.raises(InputError, match="cannot be read"):
        list(documents)


def test_a_missing_file_is_refused_at_the_call(tmp_path):
    (tmp_path / "a.txt").write_text("Text.")
    with pytest.raises(InputError, match=r"b\.txt: No such file"):
        read_paths([str(tmp_path / "a.txt"), str(tmp_path / "b.txt")], Report())


@pytest.mark.parametrize("given", [["a.txt"], ["a.ann"], ["a.ann", "a.txt"], ["."]])
def test_a_brat_sibling_is_found_on_disk(tmp_path, given):
    (tmp_path / "a.txt").write_text("p53 acts.")
    (tmp_path / "a.ann").write_text("T1\tProtein 0 3\tp53\n")
    assert list(map(names, read_paths([str(tmp_path / name) for name in given], Report()))) == [["p53"]]


def test_an_unreadable_file_in_a_folder_is_reported(tmp_path):
    (tmp_path / "inner").mkdir()
    for name, content in {"inner/a.txt": "Text.", "b.pdf": "%PDF-1.7", ".DS_Store": "x"}.items():
        (tmp_path / name).write_text(content)
    report = Report()
    assert [document.id for document in read_paths([str(tmp_path)], report)] == ["a"]
    (line,) = report.lines()
    assert "b.pdf: It is a PDF" in line


def test_standard_input_is_told_by_its_content(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"pmid,text\n7,LEC binds CCR1.\n")))
    (document,) = read_paths(["-"], Report())
    assert (document.pmid, document.text) == ("7", "LEC binds CCR1.")


def test_a_line_has_the_public_fields_and_no_empty_extras():
    (line,) = sentence_lines(paper("LEC binds CCR1.", pairs=[Pair("a0", "b0", 0.97, True)], pmid=None))
    assert json.loads(line) == {
        "document": "paper",
        "offset": 0,
        "text": "LEC binds CCR1.",
        "mentions": [{"id": "a0", "spans": [[0, 3]], "text": "LEC"}, {"id": "b0", "spans": [[10, 14]], "text": "CCR1"}],
        "pairs": [{"a": "a0", "b": "b0", "probability": 0.97, "interacts": True, "models": {}}],
    }


def test_json_lines_may_be_shuffled_reuse_ids_and_hold_a_bad_line():
    first, second = sentence_lines(paper("A1 binds B1.", "C1 binds D1.", pairs=[Pair("a1", "b1", 0.5, True)]))
    second = second.replace('"a1"', '"a0"').replace('"b1"', '"b0"')
    (document,), report = read("a.jsonl", f"{second}\n{{oops\n{first}\n")
    later = document.sentences[1]
    assert document.text == "A1 binds B1. C1 binds D1."
    assert [later.pairs[0].a, later.pairs[0].b] == [mention.id for mention in later.mentions]
    assert report.notes == {"Bad records, left out": 1} and "line 2" in report.lines()[0]


def test_plain_text_loads_no_other_formats_library():
    script = (
        "import io, sys; from ppi_core.formats import reading, writing;"
        "writing.write(reading.read_files({'a.txt': b'Text.'}, reading.Report()), 'jsonl', io.BytesIO());"
        "print(*{'bioc', 'networkx', 'openpyxl', 'pydantic', 'torch'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
