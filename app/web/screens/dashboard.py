"""Progress, and how far the curators and the models agree."""

import streamlit as st

from app.resources import store
from app.web import markup, session
from app.web.components.rows import Row, bar, rows
from app.web.desk.pair_list import STATUS_WORDS
from app.web.next_step import next_step
from app.web.wording import counted
from db.standing import OPEN
from db.statistics import LATEST_SETTLED, agreement, model_records, progress

viewer = session.begin_page("Dashboard")
state = progress(store(), viewer)
counts = {"Papers": state.papers, "Undecided pairs": state.pairs[OPEN]}
counts |= {words.capitalize(): state.pairs[status] for status, words in STATUS_WORDS.items()}
for column, (label, count) in zip(st.columns(len(counts)), counts.items(), strict=True):
    column.metric(label, f"{count:,}", border=True)
total = state.pairs.total()
decided = total - state.pairs[OPEN]
st.progress(decided / max(total, 1), f"{decided:,} of {counted(total, 'pair')} decided")

if viewer.blind:
    markup.notice("These are your own figures. Turn blind mode off to see your colleagues' and the models'.")
elif not decided:
    next_step("Decide some pairs, and this page shows how often each model agreed with you.", "review")
else:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Models against curators", anchor=False)
        body = [
            Row(None, [r.name, f"{r.pairs:,}", bar(r.agreed / r.pairs, f"{r.agreed / r.pairs:.0%}")])
            for r in model_records(store(), viewer)
        ]
        rows("models", ["Model", "Settled pairs", "Agreed"], body)
        st.caption(
            f"Each model's answer when the pair was first decided, on up to {LATEST_SETTLED:,} of the latest. "
            "The queue brings hard pairs first, so this is not the models' accuracy."
        )
    with right:
        st.subheader("Curators", anchor=False)
        rows("curators", ["Curator", "Pairs decided"], [Row(None, [n, f"{c:,}"]) for n, c in state.curators.items()])
        st.subheader("Agreement", anchor=False)
        body = [
            Row(
                None,
                [
                    f"{a.first} and {a.second}",
                    f"{a.pairs:,}",
                    f"{a.same:,}",
                    "undefined" if a.kappa is None else f"{a.kappa:.2f}",
                ],
            )
            for a in agreement(store(), viewer)
        ]
        if body:
            rows("agreement", ["Curators", "Both decided", "Same answer", "Cohen's kappa"], body)
        else:
            st.caption("Kappa appears once two curators have said yes or no to the same pairs.")
