"""Refuses requests before Streamlit sees them. Its own login guards no route: /media serves a download to anyone."""

import json
import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.web.server.starlette.starlette_auth_routes import _get_cookie_value_from_request
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

from app.access import AccessError, SignIn, is_loopback

# Streamlit's empty page under any page's name, its scripts, the login, and the socket that draws the sign-in page.
_PUBLIC = re.compile(r"/[^/]*/?|/static/.*|/auth/log(in|out)|/_stcore/(health|host-config|stream)")


class Gate:
    def __init__(self, app: ASGIApp, sign_in: SignIn | None) -> None:
        self._app = app
        self._sign_in = sign_in

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        public = bool(_PUBLIC.fullmatch(scope["path"]))
        try:
            self._check_origin(HTTPConnection(scope))
            if self._sign_in is None:
                _check_local(HTTPConnection(scope))
            elif not public:
                self._sign_in.admit(_claims(scope))
        except AccessError as error:
            refusal = PlainTextResponse(str(error), 403) if scope["type"] == "http" else WebSocketClose(1008)
            return await refusal(scope, receive, send)

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._guard(MutableHeaders(scope=message), public=public)
            await send(message)

        await self._app(scope, receive, guarded)

    def _check_origin(self, connection: HTTPConnection) -> None:
        """Streamlit opens its socket to a page on any local port, and asks the internet about any other origin."""
        if connection.scope["type"] != "websocket" or (origin := connection.headers.get("origin")) is None:
            return
        if origin.partition("://")[2] != connection.headers.get("host") and not (
            self._sign_in and origin == self._sign_in.url
        ):
            raise AccessError("Another site may not use the app.")

    def _guard(self, headers: MutableHeaders, *, public: bool) -> None:
        headers["X-Frame-Options"] = "SAMEORIGIN"
        if not public:  # A proxy's cache would otherwise hand a download to whoever asks next.
            headers["Cache-Control"] = "private, no-store"
        if self._sign_in and self._sign_in.url.startswith("https:"):  # Streamlit lets its login travel over HTTP too.
            cookies = headers.getlist("Set-Cookie")
            del headers["Set-Cookie"]
            for cookie in cookies:
                headers.append("Set-Cookie", f"{cookie}; Secure")


def _check_local(connection: HTTPConnection) -> None:
    """The host name gives away DNS rebinding. Behind a proxy, Uvicorn reports the client that the proxy names."""
    if not (connection.client and is_loopback(connection.client.host) and is_loopback(connection.url.hostname)):
        raise AccessError("Without sign-in, PPI Curator answers only on its own machine, as localhost or 127.0.0.1.")


def _claims(scope: Scope) -> dict[str, object]:
    """Streamlit has no public way to read its signed cookie outside a page, so its version is pinned."""
    if scope["type"] != "http" or not (cookie := _get_cookie_value_from_request(Request(scope), USER_COOKIE_NAME)):
        raise AccessError("Sign in first.")
    claims: dict[str, object] = json.loads(cookie)
    return claims
