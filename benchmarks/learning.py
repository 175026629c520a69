"""How much a curator's labels teach a bundle that has never seen their corpus.

    python -m benchmarks.learning DATA [--plot FILE]

The starting models are trained on the other four corpora (folds 2 to 4, calibrated on fold 1). The left-out corpus's
folds 2 to 4 are the queue, and its gold labels are the curator. The gain is scored on its folds 0 and 1, and the cost
on the other corpora's fold 0. As in the app, each point retrains the last point's models on all the labels so far,
replaying their corpora, and then reorders the queue. One more run distils on the unlabelled pairs instead.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import ppi_core
from db.index import doubt
from ppi_core.pairs.names import TREE_MODELS
from ppi_core.pairs.panel import Panel
from ppi_core.pairs.verdicts import BLEND, verdicts
from trainers.bootstrap import measures, tallies
from trainers.descent import Run
from trainers.folds import HELD_OUT, VALIDATION, fold_of
from trainers.pairs.calibration import calibrate
from trainers.pairs.lessons import Lesson, chosen, targets_of
from trainers.parts.job import Job, Options
from trainers.parts.pairs import prepare
from trainers.retraining.pairs import continued

CORPORA = ("AIMed", "BioInfer")
LABELS = (125, 250, 500)
ORDERS = ("queue", "random")
SEEDS = (0, 1, 2)


@dataclass(frozen=True)
class Setting:
    """`groups` has the paper and the two proteins of each pair of the `queue`."""

    start: Panel
    replay: list[Lesson]
    queue: list[Lesson]
    groups: list[tuple[str, frozenset[str]]]
    own: list[Lesson]
    others: list[Lesson]


def setting_without(job: Job, corpus: str) -> Setting:
    labelled = job.labelled_pairs()
    learner, lessons = prepare(job, labelled)
    papers = {item.paper for item in labelled if item.corpus == corpus}

    def own(*folds: int) -> list[Lesson]:
        return [lesson for lesson in lessons if lesson.corpus == corpus and fold_of(lesson.paper) in folds]

    def others(*folds: int) -> list[Lesson]:
        return [lesson for lesson in lessons if lesson.paper not in papers and fold_of(lesson.paper) in folds]

    groups = [
        (item.paper, frozenset((a.protein, b.protein)))
        for item in labelled
        if item.corpus == corpus and item.fold in (2, 3, 4)
        for a, b in item.sentence.candidates()
    ]
    start = learner.fit(others(2, 3, 4)).calibrated_on(others(VALIDATION)).panel
    return Setting(start, others(2, 3, 4), own(2, 3, 4), groups, own(HELD_OUT, VALIDATION), others(HELD_OUT))


def f1(panel: Panel, lessons: Sequence[Lesson], threshold_from: Sequence[Lesson] = ()) -> float:
    calibrations = panel.config.calibrations
    if threshold_from:
        calibrations = calibrate(panel.log_odds([x.example for x in threshold_from], ()), targets_of(threshold_from))
    answers = verdicts(panel.log_odds([lesson.example for lesson in lessons], ()), calibrations)[BLEND][1]
    return float(measures(tallies(targets_of(lessons), answers, [""] * len(answers))[0])["f1"])


def queue_order(panel: Panel, setting: Setting, labelled: np.ndarray) -> list[int]:
    """As in the app: groups by the doubt about their best evidence, and an accepted pair retires its group."""
    results = verdicts(panel.log_odds([lesson.example for lesson in setting.queue]), panel.config.calibrations)
    probabilities, targets = results[BLEND][0], targets_of(setting.queue)
    groups = defaultdict(list)
    for pair in np.argsort(-probabilities):
        groups[setting.groups[pair]].append(pair)

    def doubted(group: list[int]) -> float:
        return doubt(probabilities[group[0]], {name: (0, results[name][1][group[0]]) for name in TREE_MODELS})

    order = []
    for group in sorted(groups.values(), key=doubted, reverse=True):
        if not (labelled[group] * targets[group]).any():
            last = next((place for place, pair in enumerate(group) if targets[pair]), len(group))
            order += group[: last + 1]
    return order


def curve(setting: Setting, order: str, run: Run, *, replay: bool = True) -> list[tuple[float, float, float]]:
    """At each number of labels: F1 on the corpus, F1 on the others, and F1 from recalibrating alone."""
    labelled, panel, points = np.zeros(len(setting.groups), bool), setting.start, []
    if order == "random":  # Only the queue reads the networks that the verdict does not, so they need not learn.
        panel = deepcopy(panel)
        panel.networks = {name: panel.networks[name] for name in panel.config.blended}
    shuffled = random.Random(run.seed).sample(range(len(labelled)), len(labelled))
    for count in LABELS:
        ahead = queue_order(panel, setting, labelled) if order == "queue" else shuffled
        labelled[[pair for pair in ahead if not labelled[pair]][: count - labelled.sum()]] = True
        lessons = chosen(setting.queue, labelled)
        unreviewed = chosen(setting.queue, ~labelled)
        panel = continued(panel, lessons, replayed=setting.replay if replay else [], unreviewed=unreviewed, run=run)
        points.append((f1(panel, setting.own), f1(panel, setting.others), f1(setting.start, setting.own, lessons)))
    return points


def plot(curves: dict[tuple[str, str], np.ndarray], starts: dict[str, float], path: Path) -> None:
    """The mean over the seeds, with bars from the lowest to the highest."""
    from plotly.subplots import make_subplots

    from benchmarks.browser import save_figure

    figure = make_subplots(1, len(CORPORA), subplot_titles=[f"{corpus} left out" for corpus in CORPORA])
    for (corpus, order), runs in curves.items():
        scores = np.column_stack([np.full(len(runs), starts[corpus]), runs[..., 0]])
        mean = scores.mean(0)
        figure.add_scatter(
            x=[0, *LABELS],
            y=mean,
            error_y={"array": scores.max(0) - mean, "arrayminus": mean - scores.min(0), "thickness": 1},
            name=f"{order} order",
            line={"color": "#0072b2", "dash": "solid"} if order == "queue" else {"color": "#d55e00", "dash": "dash"},
            showlegend=corpus == CORPORA[0],
            row=1,
            col=CORPORA.index(corpus) + 1,
        )
    figure.update_xaxes(title="Labels").update_yaxes(title="F1 on its other papers")
    save_figure(figure.update_layout(template="simple_white", margin={"t": 40}), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    stages = ppi_core.load().stages
    curves, starts = {}, {}
    print("| Left out | Order | Labels | F1 | Gain | Gain of the threshold alone | Change on the others |")
    for corpus in CORPORA:
        setting = setting_without(Job(arguments.data, stages, Options(), Run(stages.runtime)), corpus)
        starts[corpus], others = f1(setting.start, setting.own), f1(setting.start, setting.others)
        print(f"| {corpus} | | 0 | {starts[corpus]:.1f} | | | from {others:.1f} |", flush=True)
        for order in ORDERS:
            curves[corpus, order] = np.array([curve(setting, order, Run(stages.runtime, seed)) for seed in SEEDS])
        means = {order: curves[corpus, order].mean(0).tolist() for order in ORDERS}
        means["queue, distilling"] = curve(setting, "queue", Run(stages.runtime), replay=False)
        for name, points in means.items():
            for count, (own, rest, threshold) in zip(LABELS, points, strict=True):
                changes = (own - starts[corpus], threshold - starts[corpus], rest - others)
                print(f"| {corpus} | {name} | {count} | {own:.1f} |", *(f"{c:+.1f} |" for c in changes), flush=True)
    if arguments.plot:
        plot(curves, starts, arguments.plot)


if __name__ == "__main__":
    main()
