"""Files and PMIDs in, in the background."""

import streamlit as st

from app.resources import store
from app.web import problems, session
from app.web.job_list import job_list
from app.web.uploads import UPLOAD_MB, contents
from db.jobs import queue_job
from ppi_core.errors import InputError
from ppi_core.pubmed import parse_pmids

project_id = session.begin_page("Import").project_id
st.caption(
    "Plain text, PubMed XML, MEDLINE, PubMed's abstract text, RIS, JATS, BioC, PubTator, brat, PPI corpus XML, CSV, "
    "TSV or xlsx; zipped or gzipped too. Importing a paper twice adds nothing. You can close the tab while it runs, "
    "and the pairs then wait on the Review page."
)
turn = st.session_state.setdefault("imports queued", 0)
with st.form(f"import {turn}", border=False):
    left, right = st.columns([3, 2])
    uploads = left.file_uploader(
        f"Files, up to {UPLOAD_MB} MB together", accept_multiple_files=True, key=f"files {turn}"
    )
    typed = right.text_area("Or PMIDs to fetch from PubMed", height=68, key=f"pmids {turn}")
    tag_rest = st.checkbox("In annotated files, also tag the proteins that they missed")
    submitted = st.form_submit_button("Import", type="primary")
if submitted:
    with problems.showing():
        pmids = parse_pmids(typed) if typed.strip() else []
        if not uploads and not pmids:
            raise InputError("There is nothing to import. Choose files, or type PMIDs.")
        files = contents(uploads)
        name = ", ".join([name for name, _ in files] + ([f"{len(pmids):,} from PubMed"] if pmids else []))
        queue_job(store(), "import", name, {"project": project_id, "pmids": pmids, "tag_rest": tag_rest}, files)
        st.session_state["imports queued"] += 1
        st.rerun()
job_list("import", most=8)
