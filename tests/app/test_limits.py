"""Each limit at its real size, through the command, in a process whose memory and CPU time are capped."""

import gzip
import io
import json
import subprocess
import zipfile
from functools import partial

import pytest

from benchmarks.browser import PPI, environment
from ppi_core.formats import limits
from ppi_core.limits import MOST_PROTEINS, MOST_WORDS

resource = pytest.importorskip("resource")

MB = limits.MB
_MEMORY_BYTES = 2_000 * MB
_CPU_SECONDS = 30


def capped(tmp_path, *arguments, stdin=None):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))

    variables = environment(tmp_path, {"OMP_NUM_THREADS": "1"})
    command = [*PPI, *arguments]
    return subprocess.run(command, stdin=stdin, env=variables, preexec_fn=cap, capture_output=True, encoding="utf-8")


def hollow(size, path):
    """It takes no room on the disk."""
    with path.open("wb") as file:
        file.write(b"Text. " * 20_000)
        file.truncate(size)


def gzipped(opening, unit, megabytes):
    """Gzip files may be joined, so a megabyte is packed once."""
    return gzip.compress(opening) + gzip.compress(unit * (MB // len(unit))) * megabytes


def zipped(members, method=zipfile.ZIP_DEFLATED, declared_size=None):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in members:
            archive.writestr(name, content)
        for member in archive.infolist():
            member.file_size = declared_size or member.file_size
    return out.getvalue()


def workbook_of_far_cells():
    from openpyxl import Workbook

    workbook = Workbook()
    for row in range(1, limits.TABLE_CELLS // 16_384 + 2):
        workbook.active.cell(row, 16_384, "text")
    workbook.save(out := io.BytesIO())
    return out.getvalue()


def nested(depth):
    inner = depth - 3
    return f"<article><body><p>{'<i>' * inner}Text.{'</i>' * inner}</p></body></article>".encode()


def growing_entities():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    doctype = f'<!DOCTYPE corpus [<!ENTITY e0 "text">{entities}]>'
    return f'{doctype}<corpus><document><sentence text="&e10;"/></document></corpus>'.encode()


def corpus_document(id, proteins):
    entities = "".join(f'<entity id="{id}.{n}" charOffset="{n // 10}-{n // 10 + 1}"/>' for n in range(proteins))
    return f'<document id="{id}"><sentence text="{"p" * (proteins // 10 + 1)}">{entities}</sentence></document>'


FILES = {
    "on-disk.xml": (partial(hollow, limits.FILE_BYTES + 1), "limit of 2,000 MB"),
    "loaded.txt": (partial(hollow, limits.LOADED_BYTES + 1), "limit of 250 MB"),
    "unpacked.txt.gz": (lambda: gzipped(b"", b"Text ", 10_000), "limit of 250 MB"),
    "declared.zip": (lambda: zipped([("a.txt", "Text.")], declared_size=limits.FILE_BYTES + 1), "limit of 2,000 MB"),
    "understated.zip": (lambda: zipped([("a.txt", "Text " * MB)], declared_size=100), "damaged"),
    "gzips.zip": (lambda: zipped((f"{n}.gz", gzipped(b"", b"Text ", 300)) for n in range(50)), "limit of 2,000 MB"),
    "bzip2.zip": (lambda: zipped([("a.txt", "Text.")], zipfile.ZIP_BZIP2), "Unpack it first"),
    "members.zip": (
        lambda: zipped(((str(n), b"") for n in range(limits.ARCHIVE_MEMBERS + 1)), zipfile.ZIP_STORED),
        "limit of 500,000 files",
    ),
    "record.xml.gz": (lambda: gzipped(b"<PubmedArticleSet>", b"<a/>", 10_000), "limit of 30 MB"),
    "deep.xml": (lambda: nested(limits.XML_DEPTH + 1), "limit on depth, 256"),
    "very-deep.xml": (lambda: nested(1_000_000), "limit on depth, 256"),
    "entities.xml": (growing_entities, "entity amplification"),
    "brackets.json.gz": (lambda: gzipped(b"[", b"{}, ", 200), "limit of 20,000,000"),
    "rows.csv.gz": (lambda: gzipped(b"pmid,text\n", b"\n", 100), "limit of 5,000,000"),
    "cells.csv": (lambda: b"text" + b",x" * 20_000 + b"\na" * 100_000, "limit of 50,000,000"),
    "cells.xlsx": (workbook_of_far_cells, "limit of 50,000,000"),
    "document.txt": (lambda: b"Text. " * (limits.DOCUMENT_CHARACTERS // 6 + 1), "limit of 10,000,000 characters"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_gets_one_line(name, tmp_path):
    make, cause = FILES[name]
    make(tmp_path / name) if isinstance(make, partial) else (tmp_path / name).write_bytes(make())
    done = capped(tmp_path, "extract", tmp_path / name, "--output", tmp_path / "out")
    (line,) = done.stderr.strip().splitlines()
    assert done.returncode == 1 and name in line and cause in line
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("command", [["extract"], ["parse", "--pretokenized"]], ids=lambda command: command[0])
def test_endless_standard_input_is_refused(command, tmp_path):
    with subprocess.Popen(["yes", "Text."], stdout=subprocess.PIPE) as endless:
        done = capped(tmp_path, *command, "-", stdin=endless.stdout)
        endless.kill()
    assert done.returncode == 1 and "stdin: It holds more than the limit of 250 MB" in done.stderr


def test_xml_at_the_depth_limit_is_read(tmp_path):
    (tmp_path / "a.xml").write_bytes(nested(limits.XML_DEPTH))
    assert json.loads(capped(tmp_path, "extract", tmp_path / "a.xml").stdout)["text"] == "Text."


def test_sentences_past_the_limits_are_named_and_the_other_documents_are_judged(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    (folder / "a.txt").write_text("a " * (MOST_WORDS + 1))
    (folder / "b.txt").write_text("a " * 4_000_000)
    counts = {"over": MOST_PROTEINS + 1, "far": 20_000, "sound": 2}
    (folder / "c.xml").write_text(f"<corpus>{''.join(map(corpus_document, counts, counts.values()))}</corpus>")
    done = capped(tmp_path, "extract", folder)
    assert (done.returncode, json.loads(done.stdout)["document"]) == (1, "sound")
    assert all(count in done.stderr for count in ("3,001 words", "4,000,000 words", "101 proteins", "20,000 proteins"))


@pytest.mark.parametrize("options", [[], ["--pretokenized"]], ids=["raw", "pretokenized"])
def test_parse_leaves_out_only_the_sentence_that_is_too_long(options, tmp_path):
    (tmp_path / "a.txt").write_text(f"First one .\n\n{'a ' * (MOST_WORDS + 1)}\n\nLast one .\n")
    done = capped(tmp_path, "parse", tmp_path / "a.txt", "--format", "ptb", *options)
    first, last = done.stdout.splitlines()
    assert done.returncode == 1 and "First" in first and "Last" in last and "3,000" in done.stderr
