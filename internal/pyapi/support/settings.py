"""The QAGEN_* variables of a run."""

import ipaddress
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx

from .verdicts import Abort, Skip

_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


@dataclass(frozen=True)
class Credential:
    role: str
    scheme: str
    """Is empty where the secret serves each scheme that has none of its own."""
    secret: str = field(repr=False)


class Settings:
    def __init__(self, variables: Mapping[str, str]) -> None:
        """Raises Skip where nothing is to be sent, and Abort for a wrong value."""
        if not variables.get("QAGEN_BASE_URL"):
            raise Skip(
                "set QAGEN_BASE_URL to the server under test, such as http://localhost:8080"
            )
        if _switch(variables, "QAGEN_DRY_RUN"):
            raise Skip("QAGEN_DRY_RUN is set, so nothing is sent")
        url = _base_url(variables["QAGEN_BASE_URL"])
        self.origin = f"{url.scheme}://{url.netloc.decode()}"
        self.base_path = url.raw_path.decode()
        self.may_write = _switch(variables, "QAGEN_ALLOW_WRITES") or _is_loopback(
            url.host
        )
        self.keep_failed = _switch(variables, "QAGEN_KEEP_FAILED")
        listed = variables.get("QAGEN_ALLOW_DESTRUCTIVE", "").split(",")
        self.allow_destructive = [name.strip() for name in listed if name.strip()]
        self.environment = variables.get("QAGEN_ENVIRONMENT") or variables.get(
            "QAGEN_PROFILE", ""
        )
        self.credentials = _credentials(variables)
        self.timeout = _timeout(variables.get("QAGEN_TIMEOUT") or "10s")
        self.rate = _rate(variables.get("QAGEN_RATE") or "0")


def _switch(variables: Mapping[str, str], name: str) -> bool:
    value = variables.get(name, "").lower()
    if value not in {"", "0", "f", "false", "1", "t", "true"}:
        raise Abort(f"{name} must be true or false")
    return value in {"1", "t", "true"}


def _base_url(text: str) -> httpx.URL:
    malformed = Abort(
        "QAGEN_BASE_URL must be like http://localhost:8080 or https://api.example.com/v1, with no query"
    )
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        raise malformed from None
    if url.userinfo:
        raise Abort(
            "QAGEN_BASE_URL holds a user name; give credentials as QAGEN_TOKEN, so that they stay out of reports"
        )
    if (
        url.scheme not in {"http", "https"}
        or not url.host
        or "?" in text
        or "#" in text
        or not 0 <= (url.port or 0) < 2**16
    ):
        raise malformed
    return url


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _credentials(variables: Mapping[str, str]) -> list[Credential]:
    tokens = {
        "": variables.get("QAGEN_TOKEN"),
        "other": variables.get("QAGEN_OTHER_TOKEN"),
    }
    credentials = [
        Credential(role, "", secret) for role, secret in tokens.items() if secret
    ]
    for line in variables.get("QAGEN_CREDENTIAL", "").strip().splitlines():
        name, _, secret = line.strip().partition("=")
        if not name or not secret.strip("="):
            # The line is not shown, since it may be a bare secret.
            raise Abort(
                "write each line of QAGEN_CREDENTIAL as SCHEME=SECRET or ROLE/SCHEME=SECRET"
            )
        role, scheme = name.split("/", 1) if "/" in name else ("", name)
        credentials.append(Credential(role, scheme, secret))
    return credentials


def _timeout(text: str) -> float:
    part = r"(\d*\.?\d+)(ms|s|m|h)"
    seconds = sum(
        float(count) * _SECONDS[unit] for count, unit in re.findall(part, text)
    )
    if not re.fullmatch(f"(?:{part})+", text) or seconds <= 0:
        raise Abort(
            "QAGEN_TIMEOUT must be a positive time with its unit, such as 30s or 500ms"
        )
    return seconds


def _rate(text: str) -> float:
    try:
        rate = float(text)
    except ValueError:
        rate = -1
    if not 0 <= rate < math.inf:
        raise Abort(
            "QAGEN_RATE must be a number of requests in a second, such as 20 or 0.5, or 0 for no limit"
        )
    return rate
