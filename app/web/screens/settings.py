"""Projects, the HGNC set, and where the data is."""

from collections.abc import Callable
from datetime import date

import streamlit as st

from app.resources import store
from app.web import administration, markup, problems, session
from app.web.components.mounting import Event
from app.web.components.rows import Row, button, chip, rows
from app.web.job_list import job_list
from app.web.wording import counted
from db.gene_names import gene_names
from db.projects import open_project, projects
from ppi_core.grounding.hgnc import download_hgnc


@problems.callback
def _create() -> None:
    st.session_state["project"] = open_project(store(), st.session_state["new project"])


@problems.callback
def _pick(event: Event) -> None:
    if event["button"] == "Archive":
        administration.archive_project(event["id"])
    else:
        st.session_state["project"] = open_project(store(), (active | archived)[event["id"]])


def _load(fetch: Callable[[], bytes]) -> None:
    with problems.showing(), st.spinner("Loading"):
        administration.load_gene_names(fetch)
        st.rerun()


viewer = session.begin_page("Settings")
locked = administration.locked("archive a project, load gene names or make a backup")
left, right = st.columns(2, gap="large")
with left:
    st.subheader("Projects", anchor=False)
    active, archived = projects(store()), projects(store(), archived=True)
    body = [Row(id, [name, "", "" if locked else button("Archive")]) for id, name in active.items()]
    body += [Row(id, [name, chip("archived", "unsure"), button("Bring back")]) for id, name in archived.items()]
    rows("projects", ["Name", "", ""], body, current=viewer.project_id, on_pick=_pick)
    with st.form("project form", True, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("New project", key="new project", max_chars=80)
        st.form_submit_button("Create", on_click=_create)

    if not locked:
        st.subheader("Data", anchor=False)
        markup.notice(f"It is at {store().place}", "quiet")
        st.caption("A backup holds every project and retrained bundle. `ppi restore` puts it back.")
        if st.button("Prepare a backup"):
            with problems.showing(), st.spinner("Writing"):
                name = f"ppi-backup-{date.today()}.zip"
                st.download_button(
                    "Download", administration.back_up(), name, on_click="ignore", icon=":material/download:"
                )

with right:
    st.subheader("Gene names", anchor=False)
    hgnc = gene_names(store())
    markup.notice(
        f"The HGNC set is loaded, with {counted(len(hgnc), 'gene')}."
        if hgnc
        else "Load the HGNC complete set, and proteins get HGNC, NCBI Gene and UniProt ids."
    )
    if not locked:
        if st.button("Download it from HGNC"):
            _load(download_hgnc)
        upload = st.file_uploader("Or give `hgnc_complete_set.txt`, gzipped or not")
        if upload and st.button("Load this file"):
            _load(upload.getvalue)
    job_list("regroup")
