"""Fills in the "${...}" parts of values."""

import calendar
import random
import re
import string
import uuid
from collections.abc import Callable
from datetime import datetime, timedelta, timezone

from .formats import UTC
from .values import Json, map_strings, plain, split_path, text
from .verdicts import Misuse

Lookup = Callable[[str, list[str]], Json]
"""Gives a field of a resource, for "${author.id}"."""

_MOST_REPEATS = 1_000_000
_ALPHABETS = {
    "letters": string.ascii_lowercase,
    "capitals": string.ascii_uppercase,
    "digits": string.digits,
    "hex": "0123456789abcdef",
    "accents": "àáâäåçèéêëìíîïñòóôöøùúûü",
    "emoji": "😀😎🙂🌍🌲🍋🎈🐙📚🚲",
}
_PLACEHOLDER = re.compile(r"\$\$\{|\$\{([^}]+)\}")
_CALL = re.compile(r"([a-z]+)\((-?\d+)(?:, *(-?\d+))?\)")
_MOMENT = re.compile(
    r"(now|today|epoch|leap)((?:[+-]\d{1,6}[smhdy])*)(?:@([+-]\d\d:\d\d))?"
)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}

# Plug-ins seed the module's own generator alike for each test, and values would repeat.
_chance = random.Random()


def escape(literal: str) -> str:
    """Makes a text that is sent as it stands."""
    return literal.replace("${", "$${")


def _names(value: Json) -> list[str]:
    found: list[str] = []
    map_strings(value, lambda template: found.extend(_PLACEHOLDER.findall(template)))
    return found


def resources(value: Json) -> list[str]:
    """Lists the resources that a value refers to, in order."""
    return [name.partition(".")[0] for name in _names(value) if "." in name]


def is_random(value: Json) -> bool:
    """Tells whether a value differs from one request to the next."""
    drawn = {"unique", "uuid", "isbn", "number", *_ALPHABETS}
    return any(name.partition("(")[0] in drawn for name in _names(value))


def _draw(alphabet: str, count: int) -> str:
    return "".join(_chance.choices(_ALPHABETS[alphabet], k=count))


class Filler:
    """Holds the values that stay the same throughout one test."""

    def __init__(self) -> None:
        self._now = datetime.now(UTC).replace(microsecond=0)
        self._word = _draw("letters", 8)
        self._password = (
            f"{_draw('capitals', 2)}{_draw('letters', 8)}{_draw('digits', 3)}!"
        )

    def fill(self, value: Json, lookup: Lookup, index: int = 0) -> Json:
        """What is filled in is not read again, so a server's text stays text."""
        if isinstance(value, dict):
            return {
                name: self.fill(item, lookup, index) for name, item in value.items()
            }
        if isinstance(value, list):
            times = len(value) == 2 and re.fullmatch(
                r"\$\{times\((\d+)\)\}", text(value[0])
            )
            if times and int(times[1]) <= _MOST_REPEATS:
                return [self.fill(value[1], lookup, i) for i in range(int(times[1]))]
            return [self.fill(item, lookup, index) for item in value]
        if not isinstance(value, str):
            return value
        if (whole := _PLACEHOLDER.fullmatch(value)) and whole[1]:
            return self._value(whole[1], lookup, index)
        return _PLACEHOLDER.sub(
            lambda found: (
                plain(self._value(found[1], lookup, index)) if found[1] else "${"
            ),
            value,
        )

    def _value(self, name: str, lookup: Lookup, index: int) -> Json:
        resource, dot, field = name.partition(".")
        if dot:
            return lookup(resource, split_path(field))
        if call := _CALL.fullmatch(name):
            function, n = call[1], int(call[2])
            if function in _ALPHABETS and 0 <= n <= _MOST_REPEATS:
                return _draw(function, n)
            if function == "number" and call[3] and n <= int(call[3]):
                return _chance.randint(n, int(call[3]))
            if function == "count":
                return n + index
        if moment := _MOMENT.fullmatch(name):
            return self._moment(*moment.groups(""))
        match name:
            case "unique":
                return _draw("letters", 8)
            case "word":
                return self._word
            case "password":
                return self._password
            case "uuid":
                return str(uuid.uuid4())
            case "isbn":
                digits = "978" + _draw("digits", 9)
                weighted = sum(
                    int(digit) * (1 + i % 2 * 2) for i, digit in enumerate(digits)
                )
                return digits + str(-weighted % 10)
        raise Misuse(f"${{{name}}} is no placeholder; write $${{ for a plain ${{")

    def _moment(self, start: str, shifts: str, zone: str) -> Json:
        at = self._now
        if start == "leap":
            at += timedelta(days=1)
            while (at.month, at.day) != (2, 29):
                at += timedelta(days=1)
        if zone:
            offset = timedelta(hours=int(zone[:3]), minutes=int(zone[0] + zone[4:]))
            at = at.astimezone(timezone(offset))
        for count, unit in re.findall(r"([+-]\d+)(.)", shifts):
            if unit != "y":
                at += timedelta(seconds=int(count) * _SECONDS[unit])
                continue
            year = at.year + int(count)
            if (at.month, at.day) == (2, 29) and not calendar.isleap(year):
                at += timedelta(days=1)
            at = at.replace(year=year)
        if start == "epoch":
            return int(at.timestamp())
        return (
            at.isoformat().replace("+00:00", "Z")
            if start == "now"
            else at.date().isoformat()
        )
