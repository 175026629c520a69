import json
import shutil
import subprocess
import time
from datetime import timedelta
from hashlib import sha256

import pytest

from app import corpora
from app.active_bundle import ActiveExtractor
from app.worker import run_next
from benchmarks.browser import PPI, environment
from db import jobs
from db.bundles import active_id, folder_of, versions
from db.jobs import job_status, queue_job
from db.mentions import confirm_mentions
from db.store import Store
from ppi_core.bundle import Bundle
from ppi_core.errors import SetupError
from tests.db.bench import Bench, contents
from tests.made_up import NOVEL, TEMPLATES, corpus_xml, pmids
from trainers.corpora import download
from trainers.corpora.download import download_corpora
from trainers.progress import silently


@pytest.fixture
def store(ppi, tmp_path):
    """Twenty labelled papers, of which five are kept back."""
    papers = pmids(15, held_out=False) + pmids(5, held_out=True)
    (tmp_path / "labelled.xml").write_bytes(corpus_xml(papers, templates=TEMPLATES[:3] + NOVEL))
    ppi("import", tmp_path / "labelled.xml")
    return Store()


def work(store, kind):
    assert run_next(store, ActiveExtractor(store), "cpu", [kind])


def probabilities(ppi, tmp_path):
    (tmp_path / "new.txt").write_text(
        "MDM2 and TP53 were glimpsed in the gel. GRB2 binds SOS1. JAK2 and TYK2 are kinases."
    )
    return [
        json.loads(line)["pairs"][0]["probability"] for line in ppi("extract", tmp_path / "new.txt")[1].splitlines()
    ]


def test_a_retrained_bundle_learns_keeps_what_it_knew_and_waits_for_promotion(ppi, store, tmp_path, ppi_home):
    bench, shipped = Bench(store), Bundle.open()
    for paper in (1, 20):
        confirm_mentions(store, "Ada", paper, bench.view(paper).document.sentences[0].id)
    before = probabilities(ppi, tmp_path)
    assert ppi("retrain", "--no-wait")[0] == 0
    work(store, "retrain")
    (version,) = versions(store)
    verdict = version.summary["comparison"]["models"]["verdict"]
    assert verdict["after"] > verdict["before"]
    assert (version.summary["pairs"], version.summary["comparison"]["pairs"]) == (90, 30)
    manifest = Bundle.open(folder_of(store, 1)).manifest
    assert (manifest.parent, len(manifest.decisions)) == (shipped.id, 90)
    changed = {name for name, checksum in manifest.files.items() if checksum != shipped.manifest.files[name]}
    assert changed == {"pairs.safetensors", "tagger.safetensors", "hvs.json", "hvs.safetensors"}
    assert job_status(store, 1).progress.curves.keys() == {"Tree models", "Tagger"}
    assert "tagger, on 1 confirmed sentences" in version.summary["comparison"]["models"]
    assert manifest.papers - shipped.manifest.papers == set(pmids(15, held_out=False))
    assert active_id(store) == shipped.id

    decisions = contents(store, "decisions", "mentions")
    ppi("promote", "1")
    shutil.rmtree(ppi_home / "bundles")  # It is only a cache.
    novel, binds, listed = probabilities(ppi, tmp_path)
    assert novel > 0.5 > before[0]
    assert binds > 0.5 > listed
    work(store, "rescore")
    assert {row.bundle for row in contents(store, "analyses")["analyses"]} == {version.bundle}
    assert contents(store, "decisions", "mentions") == decisions

    ppi("promote", "previous")
    assert probabilities(ppi, tmp_path) == before


def test_a_bundle_from_a_folder_is_retrained_twice_without_counting_a_decision_twice(
    ppi, store, made_up_data, tmp_path
):
    ppi("train", made_up_data, "--part", "hvs", "--output", tmp_path / "own")
    assert "version 1" in ppi("promote", tmp_path / "own")[2]
    shutil.rmtree(tmp_path / "own")
    papers = pmids(200, held_out=True)[-5:]  # That bundle has seen the fixture's kept-back papers.
    (tmp_path / "more.xml").write_bytes(corpus_xml(papers, templates=TEMPLATES[:3]))
    ppi("import", tmp_path / "more.xml")
    for number in (2, 3):
        ppi("retrain", "--no-wait")
        work(store, "retrain")
        assert f"version {number}" in ppi("promote", number)[2]
    own, once, twice = (Bundle.open(folder_of(store, number)) for number in (1, 2, 3))
    assert (once.manifest.parent, twice.manifest.parent) == (own.id, once.id)
    counts = [bundle.manifest.files["hvs.safetensors"] for bundle in (own, once, twice)]
    assert counts[0] != counts[1] == counts[2]
    assert twice.manifest.parts["hvs"].data.keys() == {"One", "Two", "curators"}


def test_a_killed_worker_leaves_everything_intact_and_its_job_is_resumed(store, ppi_home, monkeypatch):
    job, before = queue_job(store, "retrain", "Retraining"), contents(store, "decisions", "predictions")
    with subprocess.Popen([*PPI, "worker"], env=environment(ppi_home)) as worker:
        while not (status := job_status(store, job)).progress.stage and status.state in jobs.UNFINISHED:
            assert worker.poll() is None
            time.sleep(0.05)
        worker.kill()
    assert (versions(store), active_id(store)) == ([], Bundle.open().id)
    monkeypatch.setattr(jobs, "SILENCE", timedelta(0))
    work(store, "retrain")
    status = job_status(store, job)
    assert (status.state, status.attempts, len(versions(store))) == ("done", 2, 1)
    assert contents(store, "decisions", "predictions") == before


def test_retrain_starts_its_own_worker_and_reports_the_comparison(store, ppi_home):
    done = subprocess.run([*PPI, "retrain"], env=environment(ppi_home), capture_output=True, text=True)
    assert done.returncode == 0
    assert "Version 1 is ready" in done.stderr
    assert "on 30 pairs in 5 kept-back papers" in done.stderr


def test_too_few_labels_queue_nothing(ppi):
    status, _, said = ppi("retrain")
    assert (status, contents(Store(), "jobs")) == (1, {"jobs": []})
    assert "20 more settled pairs" in said
    assert "There is no version 3" in ppi("promote", "3")[2]


def test_the_corpora_are_downloaded_once_and_only_if_their_checksums_match(file_server, monkeypatch, ppi_home):
    served, address = file_server
    monkeypatch.setenv("PPI_CORPORA_URL", address)
    checksums = {"One-train.xml": sha256(b"right").hexdigest()}
    with pytest.raises(SetupError, match="HTTP 404"):
        download_corpora(checksums=checksums)
    (served / "One-train.xml").write_bytes(b"wrong")
    with pytest.raises(SetupError, match="checksum"):
        download_corpora(checksums=checksums)
    assert not list(ppi_home.rglob("*.xml"))
    (served / "One-train.xml").write_bytes(b"right")
    download_corpora(checksums=checksums)
    (served / "One-train.xml").unlink()
    assert (download_corpora(checksums=checksums) / "One-train.xml").read_bytes() == b"right"


def test_downloaded_corpora_outlive_the_disk_and_a_users_own_file_is_left_alone(
    file_server, new_database, monkeypatch, ppi_home
):
    served, address = file_server
    monkeypatch.setenv("PPI_CORPORA_URL", address)
    for name in download.CHECKSUMS:
        (served / name).write_text(name)
    checksums = {name: sha256(name.encode()).hexdigest() for name in download.CHECKSUMS}
    store = Store(new_database())
    assert not corpora.has_corpora(store)
    folder = corpora.download_corpora(store, silently, checksums)
    shutil.rmtree(served)
    shutil.rmtree(ppi_home)
    assert corpora.has_corpora(store)
    assert corpora.download_corpora(store, silently, checksums) == folder
    (folder / "LLL-train.xml").write_text("my own")
    (folder / "IEPA-train.xml").unlink()
    files = {file.name: file.read_text() for file in (corpora.corpora_folder(store) / "ppi").iterdir()}
    assert files == {name: name for name in checksums} | {"LLL-train.xml": "my own"}
