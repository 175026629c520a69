import gzip
import io
import json
import os
import tracemalloc

import pyarrow.parquet as pq
import pytest

from ppi_core.errors import InputError
from ppi_core.formats.reading import Report, input_files
from ppi_core.streaming.chunks import Place, read_chunks
from ppi_core.streaming.extraction import extract_files
from tests.made_up import pmids
from tests.ppi_core.streaming.baseline import CHUNK, PAPERS, baseline_file


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


def papers(data):
    return [line["document"] for line in lines(data) if line["offset"] == 0]


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def test_a_folder_gives_each_paper_once_and_in_order_and_its_checksums_are_not_papers(expected):
    assert papers(expected[".jsonl"]) == PAPERS
    assert sum(len(line["pairs"]) for line in lines(expected[".jsonl"])) > 300


def test_an_open_file_gets_the_same_lines_as_a_path(baseline, tiny_bundle, expected):
    seen = []
    summary = extract_files(
        baseline, out := io.BytesIO(), bundle=tiny_bundle, chunk=CHUNK, on_progress=lambda p: seen.append(p.documents)
    )
    assert out.getvalue() == expected[".jsonl"]
    assert (summary.documents, summary.refused, summary.notes) == (60, 0, [])
    assert summary.pairs == sum(len(line["pairs"]) for line in lines(out.getvalue()))
    assert seen == list(range(0, 61, 3))


def test_parquet_holds_what_json_lines_hold(baseline, tiny_bundle, tmp_path):
    for name in ("out.jsonl", "out.parquet"):
        extract_files(baseline / "pubmed0.xml.gz", tmp_path / name, bundle=tiny_bundle, models="all", chunk=CHUNK)
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist(maps_as_pydicts="strict")
    assert without_nulls(rows) == lines((tmp_path / "out.jsonl").read_bytes())


def test_a_paper_past_a_limit_is_named_and_the_rest_are_written(ppi, baseline, tiny_bundle, tmp_path):
    abstracts = {PAPERS[1]: "word " * 3001, PAPERS[9]: "word " * 4000}
    (baseline / "pubmed0.xml.gz").write_bytes(baseline_file(PAPERS[:20], abstracts))
    status, _, said = ppi("extract", baseline, "--output", tmp_path / "out", "--bundle", tiny_bundle)
    assert papers((tmp_path / "out").read_bytes()) == [pmid for pmid in PAPERS if pmid not in abstracts]
    assert status == 1
    assert all(f"{pmid}: the sentence at character 7" in said for pmid in abstracts)


def test_a_file_that_breaks_off_does_not_stop_its_folder(baseline, tiny_bundle, tmp_path):
    (baseline / "pubmed1.xml.gz").write_bytes(baseline_file(PAPERS[20:25]).removesuffix(b"</PubmedArticleSet>"))
    summary = extract_files(baseline, tmp_path / "out", bundle=tiny_bundle, chunk=CHUNK)
    assert papers((tmp_path / "out").read_bytes()) == PAPERS[:25] + PAPERS[40:]
    (refusal,) = summary.refusals
    assert "pubmed1.xml.gz, line 7" in refusal and "document number 5 was left out" in refusal


def test_the_output_never_replaces_another_name_for_an_input(baseline, tiny_bundle, tmp_path):
    os.link(baseline / "pubmed1.xml.gz", tmp_path / "out")
    with pytest.raises(InputError, match="is an input"):
        extract_files(baseline, tmp_path / "out", bundle=tiny_bundle)


def test_reading_ten_times_as_much_takes_no_more_memory(tmp_path):
    def peak(count):
        (path := tmp_path / f"{count}.xml.gz").write_bytes(gzip.compress(baseline_file(pmids(count))))
        tracemalloc.start()
        try:
            chunks = read_chunks(input_files([path], report := Report()), report, 100, Place())
            assert sum(len(chunk.documents) for chunk in chunks) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(400)
    assert peak(4000) < 1.5 * small
