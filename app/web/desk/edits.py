"""What the text's menus do."""

import streamlit as st

from app.ingest import rescore
from app.resources import models, store
from app.web import problems, session
from app.web.components.mounting import Event
from app.web.desk import dialogs
from app.web.desk.routes import go
from db.mentions import add_mention, confirm_mentions, remove_mention
from db.paper_view import PaperView


@problems.callback
def apply(paper: PaperView, event: Event) -> None:
    curator, paper_id, sentence = session.curator(), event["paper"], event["sentence"]
    match event["action"]:
        case "open":
            go(paper_id, next((pair.id for pair in paper.pairs.values() if pair.sentence.id == sentence), None))
        case "confirm":
            confirm_mentions(store(), curator, paper_id, sentence)
        case "identify" | "link":
            dialogs.request(event["action"], event["mention"])
        case "mark":
            span, old = tuple(event["span"]), event.get("mention")
            add_mention(store(), curator, paper_id, sentence, span, replacing=old, everywhere=event["everywhere"])
        case "remove":
            remove_mention(store(), curator, paper_id, event["mention"], everywhere=event["everywhere"])
    if event["action"] in ("mark", "remove"):
        pair = paper.pairs.get(session.number_in_url("pair") or 0)
        st.session_state["before the edit"] = (pair.sentence.id, (pair.a, pair.b)) if pair else (sentence, ())
        rescore(store(), paper_id, models())
