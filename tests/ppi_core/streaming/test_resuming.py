import errno
import gzip
import random
import shutil
import signal
import time
from dataclasses import replace
from unittest.mock import patch

import pytest

from ppi_core.bundle import Bundle, write_manifest
from ppi_core.errors import InputError
from ppi_core.streaming.extraction import extract_files
from tests.ppi_core.streaming.baseline import (
    CHUNK,
    PAPERS,
    baseline_file,
    checkpoint_of,
    running,
    wait_for_a_checkpoint,
)


@pytest.fixture
def run(baseline, tiny_bundle, tmp_path):
    """Call it to extract, and to be interrupted once `stop_after` documents are saved."""

    def run(name="out.jsonl", *, inputs=baseline, stop_after=None, **options):
        def interrupt(progress):
            if stop_after and progress.documents >= stop_after:
                raise KeyboardInterrupt

        options = {"bundle": tiny_bundle, "chunk": CHUNK, "on_progress": interrupt} | options
        if not stop_after:
            return extract_files(inputs, tmp_path / name, **options)
        with pytest.raises(KeyboardInterrupt):
            extract_files(inputs, tmp_path / name, **options)

    return run


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
def test_a_run_that_is_killed_twice_ends_as_one_that_never_was(suffix, baseline, tiny_bundle, expected, run, tmp_path):
    output, chance = tmp_path / f"out{suffix}", random.Random(suffix)
    for _ in range(2):
        with running(baseline, output, tiny_bundle) as process:
            wait_for_a_checkpoint(output, process)
            time.sleep(chance.uniform(0, 0.03))
        assert process.returncode == -signal.SIGKILL and not output.exists()
    assert run(output.name).documents == 60
    assert output.read_bytes() == expected[suffix]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["baseline", output.name]


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
def test_a_resumed_run_drops_a_torn_chunk_and_judges_nothing_twice(suffix, run, expected, tmp_path):
    run(f"out{suffix}", stop_after=27)
    with checkpoint_of(tmp_path / f"out{suffix}").with_name("pieces").open("ab") as pieces:
        pieces.write(b'{"document": "half')
    seen = []
    run(f"out{suffix}", on_progress=lambda progress: seen.append(progress.documents))
    assert seen == list(range(27, 61, 3))
    assert (tmp_path / f"out{suffix}").read_bytes() == expected[suffix]


def test_a_full_disk_is_named_and_the_run_resumes_once_there_is_room(run, expected, tmp_path):
    run(stop_after=9)
    with (
        patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")),
        pytest.raises(InputError, match=r"out\.jsonl could not be written .*No space"),
    ):
        run()
    run()
    assert (tmp_path / "out.jsonl").read_bytes() == expected[".jsonl"]


def test_the_command_says_how_to_resume_and_that_it_does(ppi, baseline, tiny_bundle, tmp_path):
    with running(baseline, output := tmp_path / "out", tiny_bundle) as process:
        wait_for_a_checkpoint(output, process)
        process.send_signal(signal.SIGINT)
        assert "Repeat the command to resume" in process.communicate()[1]
    status, _, said = ppi("extract", baseline, "--output", output, "--bundle", tiny_bundle, "--chunk", CHUNK)
    assert status == 0 and said.startswith("Resuming after")


def test_what_was_left_out_before_an_interruption_is_still_reported_once(run, baseline):
    (baseline / "a.pdf").write_text("%PDF-1.7")
    (baseline / "pubmed0.xml.gz").write_bytes(baseline_file(PAPERS[:20], {PAPERS[0]: "word " * 3001})[:-3])
    whole = run("whole.jsonl")
    for stop_after in (6, 18, 21, 45):
        run(stop_after=stop_after)
    assert run() == whole
    assert (whole.documents, whole.refused, len(whole.notes)) == (59, 2, 1)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"models": "hvs"}, "models"),
        ({"retag": True}, "retag"),
        ({"chunk": 5}, "chunk"),
        ({"format": "parquet"}, "format"),
    ],
)
def test_other_options_are_named_and_lose_nothing(change, named, run, expected, tmp_path):
    run(stop_after=9)
    with pytest.raises(InputError, match=f"differs in its {named}.*--restart"):
        run(**change)
    run()
    assert (tmp_path / "out.jsonl").read_bytes() == expected[".jsonl"]


def test_another_bundle_is_refused_until_the_run_is_restarted(run, tiny_bundle, tmp_path):
    other = Bundle.open(shutil.copytree(tiny_bundle, tmp_path / "other"))
    write_manifest(other.folder, replace(other.manifest, parent="another"))
    run(stop_after=9)
    with pytest.raises(InputError, match="differs in its bundle"):
        run(bundle=other.folder)
    assert run(bundle=other.folder, restart=True).documents == 60


@pytest.mark.parametrize("changed", ["pubmed0.xml.gz", "pubmed1.xml.gz", "a.xml"], ids=["done", "begun", "inserted"])
def test_changed_inputs_are_refused(changed, run, baseline):
    run(stop_after=27)
    (baseline / changed).write_bytes(baseline_file(PAPERS[20:40], {PAPERS[21]: "It was corrected."}))
    with pytest.raises(InputError, match="inputs that it has read are not these"):
        run()


def test_a_named_file_that_breaks_off_can_be_replaced_by_a_sound_copy(run, baseline, expected, tmp_path):
    files = sorted(baseline.glob("*.gz"))
    sound = files[1].read_bytes()
    files[1].write_bytes(gzip.decompress(sound)[:5000])
    with pytest.raises(InputError, match=r"pubmed1\.xml\.gz"):
        run(inputs=files)
    assert checkpoint_of(tmp_path / "out.jsonl").exists()
    files[1].write_bytes(sound)
    run(inputs=files)
    assert (tmp_path / "out.jsonl").read_bytes() == expected[".jsonl"]


@pytest.mark.parametrize(("name", "cause"), [("checkpoint.json", "is damaged"), ("pieces", "cut short")])
def test_a_damaged_unfinished_run_is_refused(name, cause, run, tmp_path):
    run(stop_after=9)
    checkpoint_of(tmp_path / "out.jsonl").with_name(name).write_text("{")
    with pytest.raises(InputError, match=cause):
        run()


def test_two_runs_never_write_one_output(run, expected, tmp_path):
    def start_another(progress):
        with pytest.raises(InputError, match="Another run"):
            run()

    run(on_progress=start_another)
    assert (tmp_path / "out.jsonl").read_bytes() == expected[".jsonl"]
