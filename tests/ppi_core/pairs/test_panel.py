from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.testing import assert_close

from ppi_core.errors import BundleError
from ppi_core.networks.weights import load_network, save_network
from ppi_core.pairs.names import NETWORKS, READERS
from ppi_core.pairs.panel import Panel, PanelConfig
from ppi_core.pairs.verdicts import BLEND, CUES, Calibration
from tests.ppi_core.pairs.examples import (
    ARCHITECTURES,
    EQUAL,
    LIST,
    NESTED,
    SENTENCES,
    encode,
    examples_of,
    untrained_panel,
)


def test_every_pair_gets_a_finite_score_whatever_its_mentions(panel):
    log_odds = panel.log_odds(examples_of(panel))
    assert list(log_odds) == [*NETWORKS, CUES, BLEND]
    for values in log_odds.values():
        assert len(values) == sum(map(len, SENTENCES))
        assert np.isfinite(values).all()
        assert len(set(values[: len(LIST)])) == len(LIST)


def test_the_verdict_adds_the_cues_to_the_blended_networks_mean_whatever_else_is_wanted(panel):
    examples, blended = examples_of(panel), panel.config.blended
    parts, alone = panel.log_odds(examples, (*NETWORKS, *READERS)), panel.log_odds(examples, ())
    assert list(alone) == [CUES, BLEND]
    assert_close(alone[BLEND], np.mean([parts[name] for name in blended], 0) + parts[CUES])
    assert (alone[BLEND] == parts[BLEND]).all()


def test_gradients_reach_every_parameter_of_a_path_reader():
    panel = untrained_panel(ARCHITECTURES["default"])
    reader = panel.networks[READERS[0]].train()
    reader(panel.batch(examples_of(panel)))[0].sin().sum().backward()
    assert all(weights.grad.any() for weights in reader.parameters())


def test_no_pairs_give_no_scores(panel):
    assert {len(values) for values in panel.log_odds([]).values()} == {0}


def test_a_pair_scores_the_same_alone_and_in_a_batch(panel):
    pairs = [sentence.only(slice(n, n + 1)) for sentence in SENTENCES for n in range(len(sentence))]
    alone = [panel.log_odds(examples_of(panel, [pair])) for pair in pairs]
    expected = {name: np.concatenate([scores[name] for scores in alone]) for name in alone[0]}
    assert_close(panel.log_odds(examples_of(panel)), expected, **EQUAL)


def test_a_sentence_with_too_many_pairs_for_one_batch_scores_the_same(panel, monkeypatch):
    expected = panel.log_odds(examples_of(panel))
    monkeypatch.setattr("ppi_core.pairs.panel._PAIR_WORDS_A_BATCH", 5)
    assert len(examples_of(panel, [LIST])) == len(LIST)
    assert_close(panel.log_odds(examples_of(panel)), expected, **EQUAL)


@pytest.mark.parametrize("name", NETWORKS)
def test_gradients_reach_every_parameter_that_the_architecture_uses(panel, name):
    network = panel.networks[name].train()
    network(panel.batch(examples_of(panel)))[0].sin().sum().backward()
    weights = dict(network.named_parameters())
    embeddings = {key for key in weights if key.endswith(("labels.weight", "marks.table", "traits.table"))}
    unreached = {key for key, value in weights.items() if value.grad is None or not value.grad.any()}
    assert unreached == (embeddings if panel.config.architecture.published else set())
    assert all(value.grad.isfinite().all() for key, value in weights.items() if key not in unreached)


def test_a_saved_panel_predicts_as_before(panel, tmp_path):
    panel.standardise.fit(encode([LIST.parse.words]))
    panel.half().float()  # The file holds half precision.
    config = replace(panel.config, calibrations={CUES: Calibration(2, -1, 0.3)})
    save_network(panel, config, tmp_path, "pairs")
    loaded = load_network(Panel, PanelConfig, tmp_path, "pairs")
    assert loaded.config == config
    assert_close(loaded.log_odds(examples_of(loaded)), panel.log_odds(examples_of(panel)), **EQUAL)


def test_truncated_weights_are_reported_as_a_damaged_bundle(panel, tmp_path):
    save_network(panel, panel.config, tmp_path, "pairs")
    path = tmp_path / "pairs.safetensors"
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(BundleError, match="its pairs part"):
        load_network(Panel, PanelConfig, tmp_path, "pairs")


def test_the_published_models_encode_each_pair_with_its_names_replaced():
    seen = []

    def recording(sentences):
        seen.extend(" ".join(words) for words in sentences)
        return encode(sentences)

    untrained_panel(ARCHITECTURES["published"]).examples([LIST, NESTED], recording)
    assert seen == [
        "We show PROT1 binds PROT2 CCR5 PROT0 or both in resting cells",
        "We show PROT1 binds PROT0 CCR5 PROT2 or both in resting cells",
        "We show PROT0 binds PROT1 CCR5 PROT2 or both in resting cells",
        "PROT1 PROT2 PROT2",
    ]


def test_the_default_models_ignore_words_far_from_the_path():
    panel = untrained_panel(ARCHITECTURES["default"])
    (features,) = encode([LIST.parse.words])

    def scores(changed_word):
        rows = features + 5 * (torch.arange(len(features)) == changed_word)[:, None]
        return panel.log_odds(panel.examples([LIST], encode, [rows])[0])

    unchanged, resting, binds = scores(-1), scores(10), scores(3)
    assert all(abs(resting[name] - unchanged[name]).max() < 1e-4 for name in NETWORKS)
    assert all(abs(binds[name][0] - unchanged[name][0]) > 1e-4 for name in NETWORKS)
