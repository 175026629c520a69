"""The gate, in this process and in front of an app that answers everything."""

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.access import SignIn
from app.web.gate import Gate

LOCAL, PUBLIC = "http://localhost:8501", "https://ppi.lab.example"
SIGN_IN = SignIn(PUBLIC, "https://id.lab.example", "ppi", "secret", "secret", frozenset(), frozenset(), False)


async def anything(scope, receive, send):
    if scope["type"] == "websocket":
        await (socket := WebSocket(scope, receive, send)).accept()
        return await socket.send_text("open")
    response = PlainTextResponse("open")
    response.set_cookie("one", "1")
    response.set_cookie("two", "2")
    await response(scope, receive, send)


def client(sign_in, address=LOCAL, coming_from="127.0.0.1"):
    return TestClient(Gate(anything, sign_in), address, client=(coming_from, 50000))


@pytest.mark.parametrize(
    ("address", "coming_from", "status"),
    [(LOCAL, "127.0.0.1", 200), (LOCAL, "::1", 200), (PUBLIC, "127.0.0.1", 403), (LOCAL, "192.0.2.7", 403)],
)
def test_without_sign_in_a_proxy_does_not_open_the_app_to_other_machines(address, coming_from, status):
    assert client(None, address, coming_from).get("/").status_code == status


@pytest.mark.parametrize(("sign_in", "origin"), [(None, LOCAL), (SIGN_IN, LOCAL), (SIGN_IN, PUBLIC)])
def test_the_socket_opens_to_the_apps_own_pages_even_if_a_proxy_renames_the_host(sign_in, origin):
    with client(sign_in).websocket_connect("ws://localhost:8501/_stcore/stream", headers={"origin": origin}) as socket:
        assert socket.receive_text() == "open"


@pytest.mark.parametrize("sign_in", [None, SIGN_IN])
@pytest.mark.parametrize("origin", ["http://localhost:8888", "https://other.example", "null"])
def test_the_socket_is_closed_to_any_other_page(sign_in, origin):
    with pytest.raises(WebSocketDisconnect) as closed:
        client(sign_in).websocket_connect("ws://localhost:8501/_stcore/stream", headers={"origin": origin}).__enter__()
    assert closed.value.code == 1008


@pytest.mark.parametrize(("sign_in", "secure"), [(None, False), (SIGN_IN, True)])
def test_no_other_site_frames_the_app_and_cookies_keep_to_https_where_it_is_used(sign_in, secure):
    headers = client(sign_in).get("/oauth2callback").headers
    assert headers["x-frame-options"] == "SAMEORIGIN"
    assert [cookie.endswith("; Secure") for cookie in headers.get_list("set-cookie")] == [secure, secure]
