"""Paste text, or pick an example."""

import streamlit as st

from app.ingest import PAST_LIMITS, ingest
from app.resources import models, store
from app.web import problems, session
from app.web.components.rows import Row, rows
from app.web.screens.navigation import open_paper
from ppi_core.errors import InputError
from ppi_core.formats.report import Report
from ppi_core.text.sentences import split_document

_MOST_CHARACTERS = 300_000
_EXAMPLES = (
    "LEC induced maximal migration of CCR1 and CCR8 transfected cells at 89.3 nmol/L and cell adhesion at 5.6 nmol/L.",
    "MDM2 binds p53 and marks it for degradation. After DNA damage, ATM phosphorylates p53 and CHK2, which weakens the "
    "association of p53 with MDM2. Levels of BAX and PUMA were measured in the same cells.",
    "In a two-hybrid screen, Grb2 interacted with SOS1 and with Gab1, but it did not bind STAT3.",
)


def _read(text: str) -> None:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"That is over {_MOST_CHARACTERS:,} characters. Save it as a file, and use the Import page.")
    document, report = split_document(text, "The text"), Report()
    if not document.sentences:
        raise InputError("There is no text to read. Paste a sentence or an abstract, or pick an example.")
    with st.spinner("Reading. The first time, the encoder has to be downloaded."):
        stored = ingest(store(), session.viewer().project_id, [("pasted", [document])], models(), report)
    if not stored:
        raise InputError(report.first_places[PAST_LIMITS])
    open_paper(stored[0].paper_id)


session.begin_page("Paste text")
st.caption(
    "The models find the proteins in your text and judge each pair of them. You then check their answers, and they "
    "learn from yours. For files, or many papers at once, use Import."
)
with st.form("paste", border=False):
    pasted = st.text_area(f"Sentences or an abstract, up to {_MOST_CHARACTERS:,} characters", height=220)
    submitted = st.form_submit_button("Find interactions", type="primary")
outcome = st.container()
example = rows("examples", ["Or pick an example"], [Row(number, [text]) for number, text in enumerate(_EXAMPLES)])
if submitted or example:
    with outcome, problems.showing():
        _read(_EXAMPLES[example["id"]] if example else pasted)
