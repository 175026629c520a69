"""Errors on the page, as a sentence and never as a traceback."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec

import streamlit as st

from app.web import markup
from db.store import StoreError
from ppi_core.errors import PPIError, is_full_disk

Arguments = ParamSpec("Arguments")
UNEXPECTED = (
    "Something unexpected stopped this. Reload the page to see what was saved. The server's log has the details."
)
_FULL = "The server's disk is full, so this did not finish. Free some space there, and reload the page."


def callback(action: Callable[Arguments, object]) -> Callable[Arguments, None]:
    """A callback runs before the page is drawn, so its error is kept for `show_kept`."""

    @wraps(action)
    def guarded(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        try:
            action(*arguments, **options)
        except PPIError as error:
            st.session_state["problem"] = str(error)

    return guarded


def is_kept() -> bool:
    return "problem" in st.session_state


def show_kept() -> bool:
    """It takes one slot with or without a problem, so that what follows is not rebuilt. Returns if there was one."""
    with st.empty():
        if problem := st.session_state.pop("problem", None):
            markup.notice(problem, "problem")
    return bool(problem)


@contextmanager
def showing() -> Iterator[None]:
    """An error takes the place of what was left to draw. One that a callback kept comes first, since it says more."""
    try:
        yield
    except PPIError as error:
        if not show_kept():
            markup.notice(str(error), "problem")
        if isinstance(error, StoreError):
            st.html(markup.tag("a", "Reload the page", href="", target="_self"))


def show_uncaught(error: Exception) -> bool:
    """Streamlit has logged it, and True keeps its own display off the page."""
    cause = str(error) if isinstance(error, PPIError) else _FULL if is_full_disk(error) else UNEXPECTED
    markup.notice(cause, "problem")
    return True
