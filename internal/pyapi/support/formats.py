"""The formats of text on whose meaning all implementations agree. Any other is a note."""

import ipaddress
import re
from collections.abc import Callable
from datetime import datetime, timedelta, timezone
from fractions import Fraction

UTC = timezone(timedelta(0))  # Python 3.10 has no datetime.UTC.

_INSTANT = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(\.\d{1,100})?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
_LABEL = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"


def instant(text: str) -> Fraction | None:
    """Gives the Unix time of a text in RFC 3339, with all of its digits."""
    found = _INSTANT.fullmatch(text)
    if not found:
        return None
    year, month, day, hour, minute, second = map(int, found.groups()[:6])
    try:
        seconds = int(
            datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
        )
    except ValueError:
        return None
    offset = (
        int(found[8] + "60") * (60 * int(found[9]) + int(found[10])) if found[8] else 0
    )
    return seconds - offset + Fraction(found[7] or 0)


def _matches(pattern: str) -> Callable[[str], bool]:
    compiled = re.compile(pattern, re.ASCII | re.IGNORECASE)
    return lambda text: compiled.fullmatch(text) is not None


def _ip_version(text: str) -> int:
    try:
        return ipaddress.ip_address(text).version
    except ValueError:
        return 0


def _is_base64(text: str) -> bool:
    digits = re.sub(r"[\r\n]", "", text).rstrip("=")
    return (
        len(digits) % 4 != 1 and re.fullmatch(r"[\w+/-]*", digits, re.ASCII) is not None
    )


_is_uri = _matches(r"[a-z][a-z0-9+.-]*:[^\x00-\x20\x7f]*")

FORMATS: dict[str, Callable[[str], bool]] = {
    "date": lambda text: instant(text + "T00:00:00Z") is not None,
    "date-time": lambda text: instant(text.upper()) is not None,
    "email": _matches(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)*"),
    "uuid": _matches(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
    "hostname": _matches(rf"{_LABEL}(\.{_LABEL})*\.?"),
    "uri": _is_uri,
    "url": _is_uri,
    "ipv4": lambda text: _ip_version(text) == 4,
    "ipv6": lambda text: _ip_version(text) == 6,
    "byte": _is_base64,
}
