"""The pages as a web application: its settings, its login and its gate."""

from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from app.access import SignIn
from app.web import problems
from app.web.frame import frame
from app.web.gate import Gate
from app.web.uploads import UPLOAD_MB

_SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "type",
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # With torch loaded, a full collection after each click takes longer than the click.
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": UPLOAD_MB,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#0b66b2",
    "theme.dark.primaryColor": "#2b7bc4",
}


def run(host: str, port: int, sign_in: SignIn | None) -> None:
    """Serve until stopped. The secrets stay in memory."""
    app = st.App(
        frame,
        secrets={"auth": _login(sign_in)} if sign_in else None,
        middleware=[Middleware(Gate, sign_in)],
        on_script_error=problems.show_uncaught,
    )
    origins = [sign_in.url] if sign_in else []  # A proxy may pass on another host name than the browser used.
    app.run(config=_SETTINGS | {"server.address": host, "server.port": port, "server.corsAllowedOrigins": origins})


def _login(sign_in: SignIn) -> dict[str, Any]:
    return {
        "redirect_uri": f"{sign_in.url}/oauth2callback",
        "server_metadata_url": f"{sign_in.issuer}/.well-known/openid-configuration",
        "client_id": sign_in.client_id,
        "client_secret": sign_in.client_secret,
        "cookie_secret": sign_in.cookie_secret,
    }
