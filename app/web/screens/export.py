"""The project as a file."""

from datetime import date
from io import BytesIO

import streamlit as st

from app.exporting import export_to
from app.resources import store
from app.web import markup, session
from ppi_core.formats.writing import FORMATS

viewer = session.begin_page("Export")
if viewer.blind:
    markup.notice("In blind mode an export holds only your own decisions.")

name = st.selectbox("Format", list(FORMATS), list(FORMATS).index("csv"), lambda key: FORMATS[key].title, width=320)
format = FORMATS[name]
if format.records:
    st.caption("Settled interactions: one record for each paper, protein pair and type, with all its evidence.")
else:
    st.caption("Whole documents, with their proteins and decisions. They can be imported again.")
predictions = st.checkbox("Add unreviewed predictions, marked as such", disabled=viewer.blind) and not viewer.blind
negatives = format.records and st.checkbox("Add statements that two proteins do not interact")
everything = st.checkbox("Every project, not only this one")

if st.button("Prepare the file", key="prepare", type="primary"):
    with st.spinner("Writing"):
        project_id = None if everything else viewer.project_id
        lines = export_to(
            out := BytesIO(), store(), project_id, name, predictions=predictions, negatives=negatives, viewer=viewer
        )
    markup.notice(lines)
    file_name = f"interactions-{date.today()}{format.suffix}"
    st.download_button(
        "Download",
        out.getvalue(),
        file_name,
        format.mime,
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
