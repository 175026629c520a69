import gzip
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ppi_core.bundle import Bundle, write_manifest
from ppi_core.streaming.extraction import extract_files
from tests.ppi_core.streaming.baseline import CHUNK, PAPERS, baseline_file


@pytest.fixture(scope="session")
def tiny_bundle(tmp_path_factory):
    """The stored bundle, told where its encoder is, so that it runs in any working folder."""
    folder = tmp_path_factory.mktemp("tiny")
    shutil.unpack_archive(Path(__file__).parents[2] / "fixtures" / "bundle-1.zip", folder)
    bundle = Bundle.open(folder / "bundle")
    encoder = replace(bundle.manifest.encoder, name=str(folder / "encoder"))
    write_manifest(bundle.folder, replace(bundle.manifest, encoder=encoder, pair_encoder=encoder))
    return bundle.folder


@pytest.fixture(scope="session")
def _baseline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("baseline")
    for number in range(3):
        (folder / f"pubmed{number}.xml.gz").write_bytes(gzip.compress(baseline_file(PAPERS[number * 20 :][:20])))
        (folder / f"pubmed{number}.xml.gz.md5").write_text(f"MD5(pubmed{number}.xml.gz)= {'0a' * 16}\n")
    return folder


@pytest.fixture
def baseline(_baseline, tmp_path):
    """Three files of twenty papers, to change at will."""
    return shutil.copytree(_baseline, tmp_path / "baseline")


@pytest.fixture(scope="session")
def expected(_baseline, tiny_bundle, tmp_path_factory):
    """What one process writes when nothing interrupts it, by suffix."""
    folder = tmp_path_factory.mktemp("expected")
    for name in ("out.jsonl", "out.parquet"):
        extract_files(_baseline, folder / name, bundle=tiny_bundle, chunk=CHUNK)
    return {path.suffix: path.read_bytes() for path in folder.iterdir()}
