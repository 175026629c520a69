"""Retrain, compare, promote and roll back."""

import streamlit as st

from app.jobs import comparison_line
from app.resources import store
from app.web import administration, markup, problems, session
from app.web.components.chart import chart
from app.web.components.rows import Row, chip, rows
from app.web.corpora_offer import corpora_offer
from app.web.figures.curves import line_chart
from app.web.job_list import job_list
from app.web.wording import counted
from db.bundles import Version, active_id, promoted, version_name, versions
from db.jobs import JobStatus
from db.training_data import settled_pairs

_promote = problems.callback(administration.promote)


def _losses(job: JobStatus) -> None:
    if curves := {stage: list(enumerate(losses, 1)) for stage, losses in job.progress.curves.items()}:
        chart(line_chart(curves, "Progress", "Loss"), f"losses-{job.id}", "Each stage's loss so far")


def _comparison(version: Version) -> None:
    summary = version.summary
    ((way, rehearsed),) = summary["rehearsal"].items()
    sentences, lines = summary["sentences"], [comparison_line(summary["comparison"])]
    if active_id(store()) not in (version.parent, version.bundle):
        lines.append("That is against its parent, which is not the active bundle. Retrain for a comparison with that.")
    markup.notice(lines)
    body = [
        Row(None, [model, f"{s['before']:.1f}", f"{s['after']:.1f}", "{:+.1f} to {:+.1f}".format(*s["interval"])])
        for model, s in summary["comparison"]["models"].items()
    ]
    rows("comparison", ["Model", "F1 before", "F1 after", "Change, 95% interval"], body)
    markup.notice(
        f"Bundle {version.bundle}, continued from {version.parent}. The tree models learned "
        f"{counted(summary['pairs'], 'pair')}, with {counted(rehearsed, 'sentence')} {way}. HVS learned "
        f"{counted(sentences.get('hvs', 0), 'fully settled sentence')}, and the tagger "
        f"{counted(sentences.get('tagger', 0), 'confirmed one')}. "
        f"The interval resamples {summary['comparison']['unit']}.",
        "quiet",
    )


if session.begin_page("Train").blind:
    markup.notice("Comparisons show how the models fare on your colleagues' decisions. Turn blind mode off to train.")
    st.stop()

locked = administration.locked("retrain, promote or roll back")
active, previous = promoted(store())
left, right = st.columns(2, gap="large")
with left:
    st.subheader("Retrain", anchor=False)
    st.caption(
        f"The models learn from {counted(settled_pairs(store()), 'settled pair')}, in all projects. One paper in five "
        "is kept back, to compare the new models with the present ones. You can go on curating meanwhile."
    )
    retrain, busy = problems.callback(administration.retrain), administration.is_retraining()
    st.button("Retrain", key="retrain", type="primary", disabled=locked or busy, on_click=retrain)
    corpora_offer("With the five public corpora at hand, retraining forgets less of what the models know.")
    job_list("retrain", more=_losses)
    job_list("rescore")

with right:
    st.subheader("Bundles", anchor=False)
    st.caption("A bundle is one set of trained models. Retraining makes a new one, which is unused until promoted.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"The active bundle is **{version_name(active)}**.")
        if previous != active:
            st.button(f"Roll back to {version_name(previous)}", disabled=locked, on_click=_promote, args=(previous,))
        if active and previous:
            st.button(f"Use {version_name(None)}", disabled=locked, on_click=_promote, args=(None,))
    if known := {version.number: version for version in versions(store())}:
        chosen = session.number_in_url("version") or 0
        chosen = chosen if chosen in known else max(known)
        body = [
            Row(n, [f"Version {n}", markup.when(v.made_at), chip("active" if n == active else "", "yes")])
            for n, v in known.items()
        ]
        rows(
            "versions",
            ["Bundle", "Made", ""],
            body,
            current=chosen,
            height=170,
            on_pick=lambda event: st.query_params.update(version=event["id"]),
        )
        st.button(
            f"Promote version {chosen}",
            type="primary",
            disabled=locked or chosen == active,
            on_click=_promote,
            args=(chosen,),
        )
        if known[chosen].parent:
            _comparison(known[chosen])
        else:
            markup.notice("This bundle was added from a folder, and has not been compared.", "quiet")
