"""Users' text on a page. It goes through here as escaped HTML, because Streamlit reads its own labels as Markdown."""

from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from html import escape
from pathlib import Path
from typing import Literal

import streamlit as st

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


class Html(str):
    """Markup that is already escaped."""


def tag(element: str, *children: str, **attributes: str) -> Html:
    """`kind` is the element's class."""
    written = "".join(f' {name.replace("kind", "class")}="{escape(value)}"' for name, value in attributes.items())
    inner = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{element}{written}>{inner}</{element}>")


def stylesheet() -> None:
    st.html(_STYLE)


def notice(lines: str | Iterable[str], kind: Literal["problem", "note", "quiet"] = "note") -> None:
    rows = [tag("div", line) for line in ([lines] if isinstance(lines, str) else lines)]
    st.html(tag("div", *rows, kind=f"notice {kind}", role="alert" if kind == "problem" else "status"))


def when(moment: datetime) -> str:
    """In the browser's time zone."""
    return f"{moment.astimezone(timezone(-timedelta(minutes=st.context.timezone_offset or 0))):%Y-%m-%d %H:%M}"
