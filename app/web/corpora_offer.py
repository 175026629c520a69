"""An offer to download the public corpora, while they are absent."""

import streamlit as st

from app.corpora import has_corpora
from app.resources import store
from app.web import administration, markup, problems
from app.web.job_list import job_list
from app.web.signing_in import is_administrator
from db.jobs import recent_jobs


def corpora_offer(reason: str) -> None:
    if not has_corpora(store()):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.notice(reason, "quiet")
            download = problems.callback(administration.download_corpora)
            st.button("Download the corpora", disabled=not is_administrator(), on_click=download)
    if any(job.state != "done" for job in recent_jobs(store(), ["download"], 1)):
        job_list("download")
