from db.bundles import active_id, rescore_after_upgrade
from db.jobs import claim_job
from tests.db.bench import paper


def test_predictions_of_an_earlier_shipped_bundle_are_rescored_once(bench):
    bench.stored(paper("[Ras] binds [Raf]."), bundle=active_id(bench.store))
    rescore_after_upgrade(bench.store)
    assert claim_job(bench.store, ["rescore"]) is None

    bench.stored(paper("[Myc] binds [Max]."), bundle="earlier")
    for _ in range(2):
        rescore_after_upgrade(bench.store)
    assert claim_job(bench.store, ["rescore"]) is not None
    assert claim_job(bench.store, ["rescore"]) is None
