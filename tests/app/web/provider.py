"""An OpenID Connect provider on loopback: discovery, the code flow with PKCE, signed ID tokens, and signing out."""

import json
import secrets
import time
from base64 import b64encode, urlsafe_b64encode
from contextlib import contextmanager
from hashlib import sha256
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT, SECRET = "ppi", "the-client-secret"


@contextmanager
def provider(users):
    """Yields its issuer. `users` maps each name on its sign-in page to that account's claims."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.issuer, server.users, server.grants = f"http://localhost:{server.server_port}", users, {}
        server.key = RSAKey.generate_key(auto_kid=True)
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.issuer
        server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer, url = self.server.issuer, urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        match url.path:
            case "/.well-known/openid-configuration":
                routes = {f"{name}_endpoint": f"{issuer}/{name}" for name in ("authorization", "token", "end_session")}
                pkce = {"code_challenge_methods_supported": ["S256"]}
                self._answer(json.dumps({"issuer": issuer, "jwks_uri": f"{issuer}/keys", **routes, **pkce}))
            case "/keys":
                self._answer(json.dumps({"keys": [self.server.key.as_dict(private=False)]}))
            case "/authorization":
                self._answer("<br>".join(self._link(user, query) for user in self.server.users), "text/html")
            case "/end_session":
                self._answer(f'<a href="{escape(query["post_logout_redirect_uri"])}">End session</a>', "text/html")
            case _:
                self.send_error(404)

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        user, asked = self.server.grants.pop(form["code"])
        challenge = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
        credentials = f"Basic {b64encode(f'{CLIENT}:{SECRET}'.encode()).decode()}"
        expected = credentials, asked["redirect_uri"], asked["code_challenge"]
        if (self.headers["Authorization"], form["redirect_uri"], challenge) != expected:
            return self.send_error(401)
        now, key = int(time.time()), self.server.key
        claims = {"iss": self.server.issuer, "aud": CLIENT, "sub": user, "iat": now, "exp": now + 600}
        claims |= {"nonce": asked["nonce"], **self.server.users[user]}
        token = jwt.encode({"alg": "RS256", "kid": key.kid}, claims, key)
        self._answer(json.dumps({"token_type": "Bearer", "access_token": secrets.token_hex(), "id_token": token}))

    def _link(self, user, asked):
        self.server.grants[code := secrets.token_hex()] = user, asked
        back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
        return f'<a href="{escape(back)}">{user}</a>'

    def _answer(self, text, kind="application/json"):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
