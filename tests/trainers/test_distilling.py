from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from ppi_core.pairs.verdicts import BLEND
from tests.tiny_models import tiny_encoder_folder
from tests.trainers.made_up_lessons import RUN, UNTRAINED, lessons
from trainers.pairs.distilling import distil
from trainers.pairs.fit import Learner
from trainers.pairs.lessons import targets_of
from trainers.pairs.teacher import Teacher


def test_the_teacher_learns_the_answers_without_seeing_the_names(tmp_path, monkeypatch):
    monkeypatch.setattr("trainers.pairs.teacher._FIRST", (60, 0.3))
    teacher = Teacher(str(tiny_encoder_folder(tmp_path)), ["Strict"], RUN)
    teacher.learn(lessons("Strict", range(8), regulating=1))
    unseen = [replace(lesson, shares=np.array([0, 1])) for lesson in lessons("Strict", [98, 4567], regulating=1)]
    log_odds = teacher.log_odds(unseen, ["Strict"])
    assert (log_odds > 0).tolist() == targets_of(unseen).astype(bool).tolist()
    np.testing.assert_allclose(log_odds[:3], log_odds[3:], atol=1e-4)


def test_the_panel_asks_about_what_it_doubts_and_moves_towards_the_answers():
    labelled = [lesson for lesson in lessons("Strict", range(16), regulating=0) if "regulates" not in lesson.paper]
    unlabelled = [replace(x, auxiliary=True, labelled=False) for x in lessons("Strict", range(20, 120), regulating=0)]
    panel, verbs = Learner(UNTRAINED, RUN, epochs=12).fit(labelled).panel, set()

    def yes(asked, corpora):
        verbs.update(lesson.paper.split()[1] for lesson in asked)
        return np.full(len(asked), 6.0)

    examples = [lesson.example for lesson in lessons("Strict", [999], regulating=0)]
    before = panel.log_odds(examples, ())[BLEND]
    distil(panel, labelled + unlabelled, SimpleNamespace(learn=len, log_odds=yes), RUN)
    binds, resembles, regulates = panel.log_odds(examples, ())[BLEND]
    assert verbs == {"regulates"}
    assert regulates > max(0, before[2] + 1) and binds > 0 > resembles
