"""Who may use the app: anyone at this machine, or those on a list who sign in with an OpenID Connect provider."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from pydantic import HttpUrl, ValidationError

from ppi_core.errors import PPIError, SetupError

REQUIRED = ("PPI_URL", "PPI_OIDC_ISSUER", "PPI_OIDC_CLIENT_ID", "PPI_OIDC_CLIENT_SECRET", "PPI_COOKIE_SECRET")
VARIABLES = (*REQUIRED, "PPI_CURATORS", "PPI_ADMINS", "PPI_OIDC_TRUST_EMAILS")
_SHORTEST_SECRET = 32
_ASCII_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)  # str.lower would also turn the Kelvin sign into k.


class AccessError(PPIError):
    """This person may not come in, or may not do this."""


@dataclass(frozen=True)
class SignIn:
    """`url` is the app's origin, as a browser writes it. `curators` and `administrators` are e-mail addresses."""

    url: str
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    cookie_secret: str = field(repr=False)
    curators: frozenset[str]
    administrators: frozenset[str]
    trusts_emails: bool

    def admit(self, claims: Mapping[str, Any]) -> str:
        """The listed address that these claims prove, which is the name that decisions are saved under."""
        if not isinstance(email := claims.get("email"), str) or not email:
            raise AccessError("Your provider gave no e-mail address for this account. Sign in with another.")
        if claims.get("email_verified", self.trusts_emails) not in (True, "true"):  # Cognito sends a string.
            raise AccessError(f"Your provider has not verified {email}. Verify it there, and sign in again.")
        if (name := email.translate(_ASCII_LOWER)) not in self.curators | self.administrators:
            raise AccessError(f"{email} is not on the list of curators. Ask an administrator to add it.")
        return name


def configured_sign_in() -> SignIn | None:
    """Any one of the variables turns sign-in on, so that a half-made setup never leaves the app open."""
    if not any(name in os.environ for name in VARIABLES):
        return None
    values = {name: os.environ.get(name, "").strip() for name in VARIABLES}
    if missing := [name for name in REQUIRED if not values[name]]:
        raise SetupError(f"Sign-in is only partly set up. Also set {', '.join(missing)}.")
    if len(values["PPI_COOKIE_SECRET"]) < _SHORTEST_SECRET:
        raise SetupError(f"PPI_COOKIE_SECRET is under {_SHORTEST_SECRET} characters. Use `openssl rand -hex 32`.")
    if (url := _secure_url("PPI_URL", values)).path != "/":
        raise SetupError("PPI_URL has a path. Give the app a host name of its own, as in https://ppi.example.org.")
    if values["PPI_OIDC_TRUST_EMAILS"] not in ("", "0", "1"):
        raise SetupError("PPI_OIDC_TRUST_EMAILS is neither 0 nor 1. Set it to one of them.")
    return SignIn(
        url=str(url).rstrip("/"),
        issuer=str(_secure_url("PPI_OIDC_ISSUER", values)).rstrip("/"),
        client_id=values["PPI_OIDC_CLIENT_ID"],
        client_secret=values["PPI_OIDC_CLIENT_SECRET"],
        cookie_secret=values["PPI_COOKIE_SECRET"],
        curators=_addresses("PPI_CURATORS", values),
        administrators=_addresses("PPI_ADMINS", values),
        trusts_emails=values["PPI_OIDC_TRUST_EMAILS"] == "1",
    )


def sign_in_for(host: str) -> SignIn | None:
    """The sign-in of a server that is about to listen on `host`."""
    if (sign_in := configured_sign_in()) is None and not is_loopback(host):
        raise SetupError(
            f"Other machines could reach the app on {host or 'every address'}, so it needs sign-in. "
            f"Set {', '.join(REQUIRED)} and PPI_ADMINS, or listen on 127.0.0.1."
        )
    return sign_in


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address((host or "").strip("[]")).is_loopback
    except ValueError:
        return False


def _secure_url(name: str, values: Mapping[str, str]) -> HttpUrl:
    """The message never repeats the value, which may hold a password."""
    refusal = SetupError(f"{name} is not a plain https:// address. Only one on loopback may start with http://.")
    try:
        url = HttpUrl(values[name])
    except ValidationError:
        raise refusal from None
    if (
        url.username
        or url.password
        or url.query
        or url.fragment
        or not (url.scheme == "https" or is_loopback(url.host))
    ):
        raise refusal
    return url


def _addresses(name: str, values: Mapping[str, str]) -> frozenset[str]:
    addresses = frozenset(values[name].translate(_ASCII_LOWER).replace(",", " ").split())
    if not all(re.fullmatch(r"[^@*;<>]+@[^@*;<>]+", address) for address in addresses):
        raise SetupError(f"{name} is not a list of whole e-mail addresses. Separate them by commas, with no wildcard.")
    return addresses
