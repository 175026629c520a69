"""The models on pairs that they were not trained on."""

import streamlit as st
from pydantic import TypeAdapter

from app.corpora import has_corpora
from app.resources import store
from app.web import administration, markup, session
from app.web.components.chart import chart
from app.web.components.rows import Row, bar, chip, rows
from app.web.corpora_offer import corpora_offer
from app.web.figures.curves import line_chart
from app.web.job_list import job_list
from app.web.tree_view import tree_view
from db.jobs import job_result, recent_jobs
from trainers.corpora.download import CORPORA
from trainers.evaluation.report import Report
from trainers.evaluation.results import MEASURES, PROTOCOLS, Mistake, Settings, with_interval


@st.cache_resource(max_entries=4, show_spinner=False)
def _report(job_id: int, queued: str) -> Report:
    """`queued` is in the cache's key because a restored database may use a job's number again."""
    return TypeAdapter(Report).validate_python(job_result(store(), job_id))


def _scores(report: Report) -> None:
    corpus = st.segmented_control("Corpus", list(report.scores["verdict"]), default="pooled", required=True)
    body = [
        Row(None, [model, *(with_interval(scores[corpus][measure]) for measure in MEASURES)])
        for model, scores in report.scores.items()
    ]
    rows("scores", ["Model, with 95% intervals", *MEASURES.values()], body)


def _curves(report: Report) -> None:
    charts = (
        ("roc", "False positive rate", "True positive rate"),
        ("precision_recall", "Recall", "Precision"),
        ("calibration", "Probability given", "Share that interact"),
    )
    for column, (name, x, y) in zip(st.columns(3), charts, strict=True):
        curves = {model: getattr(drawn, name) for model, drawn in report.curves.items()}
        with column:
            chart(line_chart(curves, x, y, unit=True, diagonal=name != "precision_recall"), name, f"{y} against {x}")
    body = [
        Row(None, [model, *(f"{value:.3f}" for value in (c.roc_area, c.average_precision, c.calibration_error))])
        for model, c in report.curves.items()
    ]
    rows("areas", ["Model", "ROC area", "Average precision", "Calibration error"], body)


def _mistakes(mistakes: list[Mistake]) -> None:
    def row(number: int, mistake: Mistake) -> Row:
        words = mistake.trees.parse.words
        names = " – ".join(" ".join(words[word] for word in sorted(side)) for side in mistake.trees.words)
        label = chip("interacts", "yes") if mistake.interacts else chip("no interaction", "no")
        return Row(number, [names, mistake.corpus, label, bar(mistake.probability)], " ".join(words))

    if not mistakes:
        markup.notice("The verdict was right on every pair.")
        return
    chosen = min(session.number_in_url("error") or 0, len(mistakes) - 1)
    columns = ["The most confident errors", "Corpus", "Its label", "Probability"]
    body = [row(*numbered) for numbered in enumerate(mistakes)]
    rows("errors", columns, body, current=chosen, height=260, on_pick=lambda e: st.query_params.update(error=e["id"]))
    tree_view(mistakes[chosen].trees.explanation())


session.begin_page("Evaluation")
locked = administration.locked("start an evaluation")
corpora_offer("Evaluation needs the five public corpora.")
with st.form("evaluate", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
    protocol = st.selectbox("Protocol", list(PROTOCOLS), format_func=PROTOCOLS.__getitem__)
    corpora = st.multiselect("Corpora", CORPORA, placeholder="All five")
    folds = st.number_input("Folds", 2, 10, 5, width=110)
    if st.form_submit_button("Evaluate", type="primary", disabled=locked or not has_corpora(store())):
        administration.evaluate(Settings(protocol, folds, tuple(sorted(corpora))))
st.caption(
    "This measures the models on the public corpora, and changes no bundle. Each fold trains the models afresh, which "
    "takes minutes on a CPU. An interrupted evaluation resumes."
)
job_list("evaluate")

if finished := {job.id: job for job in recent_jobs(store(), ["evaluate"], 20) if job.state == "done"}:
    job_id = st.selectbox(
        "Result", list(finished), 0, lambda id: f"{finished[id].name}, {markup.when(finished[id].added_at)}"
    )
    report = _report(job_id, finished[job_id].added_at.isoformat())
    scores, curves, errors = st.tabs(["Scores", "Curves", "Errors"], key="result", on_change="rerun")
    if scores.open:
        with scores:
            _scores(report)
    if curves.open:
        with curves:
            _curves(report)
    if errors.open:
        with errors:
            _mistakes(report.mistakes)
