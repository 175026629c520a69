"""The queue."""

from typing import Any

import streamlit as st

from app.resources import store
from app.web import session
from app.web.desk.desk import Manner, desk
from app.web.desk.pair_list import GROUP
from app.web.desk.routes import ThroughQueue, clear_desk
from db.queue import BLIND_STATUSES, ORDERS, STATUSES, Filters, curators


def _filter(key: str) -> dict[str, Any]:
    return {"key": key, "bind": "query-params", "label_visibility": "collapsed", "on_change": clear_desk}


blind = session.viewer().blind
with st.container(horizontal=True, gap="xsmall", wrap=False):
    orders = ["document"] if blind else list(ORDERS)
    order = st.selectbox("Order", orders, 0, ORDERS.__getitem__, width=160, **_filter("order"))
    statuses = list(BLIND_STATUSES if blind else STATUSES)
    status = st.selectbox("Status", statuses, 0, STATUSES.__getitem__, width=215, **_filter("status"))
    protein = st.text_input("Protein", placeholder="Protein", **_filter("protein"))
    paper = st.text_input("PMID or title", placeholder="PMID or title", **_filter("title"))
    section = st.text_input("Section", placeholder="Section", **_filter("section"))
    names = [] if blind else curators(store())
    curator = st.selectbox("Decided by", names, None, placeholder="Decided by", **_filter("by"))
    text = st.text_input("Search the text", placeholder="Search the text", **_filter("search"))

filters = Filters(order, status, protein, paper, section, curator or "", text)
desk(Manner(ThroughQueue(filters), GROUP, "Nothing is left in this queue. Change the filters, or import more papers."))
