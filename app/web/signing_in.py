"""Who is signed in, and the only page that anyone else sees."""

from functools import cache

import streamlit as st

from app.access import AccessError, configured_sign_in
from app.web import markup
from app.web.markup import tag

sign_in = cache(configured_sign_in)


def signed_in_name() -> str | None:
    """None if the app has no sign-in. It raises for anyone who is not admitted."""
    if (rules := sign_in()) is None:
        return None
    if not st.user.get("is_logged_in"):
        raise AccessError("Sign in first.")
    return rules.admit(st.user)


def is_admitted() -> bool:
    try:
        signed_in_name()
    except AccessError:
        return False
    return True


def is_administrator() -> bool:
    """Without sign-in, whoever is at the machine is one."""
    return (rules := sign_in()) is None or signed_in_name() in rules.administrators


def sign_in_page() -> None:
    with st.container(horizontal_alignment="center"), st.container(key="sign-in", border=True, width=440):
        st.header("PPI Curator", anchor=False)
        st.caption("Find protein-protein interactions in the literature, see why, and correct them.")
        rules = sign_in()
        if rules and not f"{st.context.url}/".startswith(f"{rules.url}/"):
            link = tag("a", rules.url, href=rules.url, target="_self")
            markup.notice(tag("span", "Signing in works only at ", link, "."))
        elif st.user.get("is_logged_in"):
            try:
                signed_in_name()
            except AccessError as error:
                markup.notice(str(error), "problem")
            st.button("Sign out", on_click=st.logout)
        else:
            st.button("Sign in", type="primary", on_click=st.login)
