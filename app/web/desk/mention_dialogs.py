"""Saying which protein a name means, and adding an interaction that has no pair to click."""

import streamlit as st

from app.resources import store
from app.web import markup, problems, session
from app.web.components.text import identity_text
from app.web.desk.routes import go
from db.decisions import add_interaction
from db.gene_names import gene_names
from db.mentions import identify_mention
from db.paper_view import PaperView
from ppi_core.document import Mention
from ppi_core.grounding.typed import SPECIES, identity_from

_MOST_CANDIDATES = 30


@st.dialog("Identify the protein", width="medium")
def identify_dialog(paper: PaperView, mention: Mention) -> None:
    hgnc, was = gene_names(store()), mention.identity
    markup.notice(f"{mention.text}: {identity_text(mention) or 'no identifier yet'}")
    identifier = (was.hgnc or was.uniprot or was.gene or "") if was else ""
    taxon = was.taxon if was else None
    if hgnc is None:
        st.caption("For candidates, load the HGNC set on the Settings page.")
    elif matches := hgnc.candidates(mention.text)[:_MOST_CANDIDATES]:
        labels = {m.identity.hgnc or "": f"{m.identity.name}: {m.description} ({m.reason})" for m in matches}
        family = ". This name is a family's, so choose only if the text means one member"
        label = "Human genes with this name" + (family if hgnc.look_up(mention.text).family else "")
        identifier = st.selectbox(label, list(labels), None, labels.__getitem__) or identifier
    hint = "A UniProt accession, an NCBI Gene id, an HGNC id or a symbol. Leave it empty for none."
    typed = st.text_input("Identifier", identifier, placeholder=hint)
    taxa = list(dict.fromkeys([*SPECIES, *filter(None, [taxon])]))
    species = st.selectbox(
        "Species",
        taxa,
        taxa.index(taxon) if taxon else None,
        lambda id: SPECIES.get(id, id),
        placeholder="Choose one, or type an NCBI Taxonomy id. A human gene needs none.",
        accept_new_options=True,
    )
    everywhere = st.checkbox("Wherever this name stands in the paper", True)
    if st.button("Save the identity", type="primary"):
        with problems.showing():
            identity = identity_from(typed, mention.text, species, hgnc)
            identify_mention(store(), session.curator(), paper.id, mention.id, identity, everywhere=everywhere)
            st.rerun()


@st.dialog("Add an interaction", width="medium")
def link_dialog(paper: PaperView, mention: Mention) -> None:
    markup.notice(f"{mention.text} interacts with:", "quiet")
    sentences = list(enumerate(paper.document.sentences, 1))
    own = next(number for number, sentence in sentences if mention in sentence.mentions)
    partners = {mention.id: "itself (a homodimer)"} | {
        other.id: f"{other.text}, in sentence {number}: …{sentence.text[max(0, start - 30) : start + 50]}…"
        for number, sentence in sorted(sentences, key=lambda numbered: abs(numbered[0] - own))
        for other in sentence.mentions
        if other.id != mention.id
        for start in [other.spans[0][0]]
    }
    partner = st.selectbox("Partner", list(partners), format_func=partners.__getitem__, label_visibility="collapsed")
    if st.button("Save the interaction", type="primary"):
        with problems.showing():
            go(paper.id, add_interaction(store(), session.curator(), paper.id, mention.id, partner))
            st.rerun()
