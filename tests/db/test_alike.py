"""Where SQLite and PostgreSQL differ, a lab does not."""

import math
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from db.backup import backup, restore
from db.history import history
from db.jobs import Progress, claim_job, job_status, keep_alive, queue_job
from db.projects import find_papers
from db.store import Store, StoreError
from db.viewer import curator_name
from tests.db.bench import Bench, contents, paper

ODD = "[A\0a] binds [B] \ud800 here."


def test_a_nul_and_a_lone_surrogate_get_stand_ins_that_keep_offsets(bench):
    id = bench.add(ODD, title="Ti\0tle")
    for _ in range(2):
        bench.decide(id, "A\x1aa-B", "yes", curator_name("Ad\0a"), note="no\0te")
    document = bench.view(id).document
    assert (document.text, document.title) == ("A\x1aa binds B \ufffd here.", "Ti\x1atle")
    assert [row.details for row in contents(bench.store, "decisions")["decisions"]] == [{"note": "no\x1ate"}]
    assert bench.stored(paper(ODD)).outcome == "already stored"
    assert bench.queue(status="all", text="a\0A") == ["A\x1aa-B"]


@pytest.mark.parametrize(
    ("title", "typed", "found"),
    [
        ("NF-κB BINDS", "nf-ΚB binds", True),
        ("ÉCOLE normale", "école NORMALE", True),
        ("ΟΔΟΣ", "οδοσ", True),
        ("ΟΔΟΣ", "οδος", True),
        ("ΟΔΟΣ και οδος", "οδος και οδος", True),
        ("École", "ecole", False),
        ("İzmir", "İzmir", True),
        ("100% of a_b/c\\d", "0% of a_b/c\\d", True),
        ("100 of", "100%", False),
        ("axb", "a_b", False),
    ],
)
def test_a_search_ignores_case_and_has_no_wildcards(bench, title, typed, found):
    bench.add(f"[A] binds [B] {title}.", title=title)
    assert bool(find_papers(bench.store, bench.viewer(), typed)) == bool(bench.queue(text=typed)) == found


def test_a_name_too_long_for_an_index_is_stored_and_stays_distinct(bench):
    long = "".join(chr(0x4E00 + (n * 7919) % 20_000) for n in range(3000))
    id = bench.add(f"[{long}a] binds [B] and [{long}b].")
    assert len({(row.first, row.second) for row in contents(bench.store, "entries")["entries"]}) == 3
    assert bench.marked(id) == [f"{long}a", "B", f"{long}b"]


def test_times_are_in_utc_whatever_the_servers_zone(bench):
    bench.decide(bench.add("[A] binds [B]."), "A-B", "yes")
    (event,) = history(bench.store, bench.viewer())
    assert event.made_at.utcoffset() == timedelta(0)
    assert abs(datetime.now(UTC) - event.made_at) < timedelta(minutes=20)


def test_a_diverging_loss_is_reported(store):
    job = queue_job(store, "retrain", "run")
    keep_alive(store, claim_job(store, ["retrain"]), Progress(curves={"Tagger": [1.0, math.inf]}))
    assert job_status(store, job).progress.curves == {"Tagger": [1.0, math.inf]}


def test_a_lab_moves_to_the_other_database_and_back(bench, postgres, tmp_path):
    bench.decide(bench.add(ODD), "A\x1aa-B", "yes", note="line\nbreak")
    queue_job(bench.store, "import", "a.bin", {"loss": math.inf}, [("a.bin", bytes(range(256)))])
    with closing(Store(postgres.new_database())) as server, closing(Store()) as file:
        for number, (source, target) in enumerate([(bench.store, server), (server, file), (file, server)]):
            with (tmp_path / "lab.zip").open("wb") as out:
                backup(source, out)
            restore(target, tmp_path / "lab.zip", force=True)
            assert contents(target) == contents(source)
            moved = Bench(target)
            moved.decide(moved.add(f"[X] binds [Y] {number} times."), "X-Y", "no")
        assert [row.id for row in contents(server, "decisions")["decisions"]] == [1, 2, 3, 4]


def test_a_server_that_cannot_hold_unicode_is_refused(postgres):
    with pytest.raises(StoreError, match="encoding is SQL_ASCII"):
        Store(postgres.new_database("ENCODING SQL_ASCII LOCALE_PROVIDER libc TEMPLATE template0"))
