"""Pairs on which curators disagree, for an adjudicator."""

import streamlit as st

from app.web import markup, session
from app.web.desk.desk import Manner, desk
from app.web.desk.pair_list import SENTENCE
from app.web.desk.routes import ThroughQueue
from db.queue import Filters

if session.begin_page("Conflicts").blind:
    markup.notice("Conflicts show your colleagues' decisions. Turn blind mode off to see them.")
else:
    st.caption("Your answer here is a ruling. It settles the pair, and each curator's own decision is kept.")
    queue = ThroughQueue(Filters(order="document", status="disputed"))
    nothing_left = "No conflict is waiting for a ruling. A pair comes here when two curators answer it differently."
    desk(Manner(queue, SENTENCE, nothing_left, "review", ruling=True))
