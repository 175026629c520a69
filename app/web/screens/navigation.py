"""The pages, by their addresses."""

from pathlib import Path

import streamlit as st

_PAGES = {
    "paste": ("Paste text", "content_paste"),
    "import_papers": ("Import", "upload_file"),
    "papers": ("Papers", "article"),
    "review": ("Review", "checklist"),
    "conflicts": ("Conflicts", "balance"),
    "history": ("History", "history"),
    "network": ("Network", "hub"),
    "dashboard": ("Dashboard", "monitoring"),
    "train": ("Train", "model_training"),
    "evaluation": ("Evaluation", "fact_check"),
    "export": ("Export", "download"),
    "settings": ("Settings", "settings"),
}


def pages() -> dict[str, st.Page]:
    return {
        name: st.Page(_script(name), title=title, icon=f":material/{icon}:", url_path=name.partition("_")[0])
        for name, (title, icon) in _PAGES.items()
    }


def link(name: str) -> None:
    title, icon = _PAGES[name]
    st.page_link(_script(name), label=f"Go to {title}", icon=f":material/{icon}:")


def open_paper(paper_id: int, pair_id: int | None = None) -> None:
    position = {"paper": str(paper_id)} | ({"pair": str(pair_id)} if pair_id else {})
    st.switch_page(_script("papers"), query_params=position)


def _script(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.py")
