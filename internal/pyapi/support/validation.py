"""Checks a value in a response against its schema."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from . import patterns, values
from .description import Count
from .formats import FORMATS
from .schemas import Flat, Schemas
from .values import Json
from .verdicts import some

Path = tuple[str, ...]

# These end the check of choices within choices, and of an endless chain of "not".
_MOST_STEPS = 500_000
_MOST_NEGATIONS = 7


@dataclass(frozen=True)
class Violation:
    path: Path
    rule: str
    wanted: str
    """Ends the sentence "It must be ..."."""
    found: Json = None


class Validator:
    """Serves one value. What it could not check is in `unchecked` afterwards."""

    def __init__(self, schemas: Schemas) -> None:
        self._schemas = schemas
        self._steps = 0
        self._negations = 0
        self.unchecked: set[str] = set()

    def check(self, flat: Flat, value: Json, path: Path = ()) -> list[Violation]:
        """In a choice that no option meets, it gives the faults against the nearest one."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            self.unchecked.add("the rest of a very large response")
            return []
        if value is None and flat.nullable:
            return []
        if value is None or not _has_type(flat, value):
            return [Violation(path, "type", _type_words(flat.type), value)]
        if flat.impossible:
            return [
                Violation(
                    path, "type", "absent, since its rules contradict each other", value
                )
            ]
        if flat.choices:
            return self._choice(flat, value, path)
        if flat.allowed is not None and not any(
            values.equal(value, other) for other in flat.allowed
        ):
            return [
                Violation(
                    path,
                    "enum",
                    "one of " + some([values.dump(other) for other in flat.allowed], 8),
                    value,
                )
            ]
        found = [
            Violation(path, rule, wanted, value)
            for rule, wanted in self._own_faults(flat, value)
        ]
        for index, item in enumerate(values.items(value)):
            found += self.check(
                self._schemas.flat(flat.items), item, (*path, str(index))
            )
        if isinstance(value, dict):
            found += self._fields(flat, value, path)
        self._negations += 1
        for negated in flat.nots if self._negations <= _MOST_NEGATIONS else ():
            if (
                not self.check(self._schemas.flat(negated), value, path)
                and self._steps <= _MOST_STEPS
            ):
                found.append(
                    Violation(path, "not", 'other than what "not" describes', value)
                )
        self._negations -= 1
        return found

    def check_text(self, flat: Flat, text: str) -> list[Violation]:
        """Checks a header, in which 5 and "5" are the same."""
        as_text = self.check(flat, text)
        if not as_text or flat.kind == "string":
            return as_text
        typed = text == "true" if text in {"true", "false"} else values.scalar_of(text)
        return self.check(flat, typed)

    def _choice(self, flat: Flat, value: Json, path: Path) -> list[Violation]:
        outcomes = []
        for branch in self._schemas.branches(flat):
            outcomes.append(self.check(branch, value, path))
            if not outcomes[-1] and not flat.choices[0].exclusive:
                return []
        matches = outcomes.count([])
        if matches > 1 and self._steps <= _MOST_STEPS:
            return [
                Violation(
                    path,
                    "oneOf",
                    f"of exactly one of its forms, and it fits {matches}",
                    value,
                )
            ]
        return min(outcomes, key=lambda found: _distance(found, len(path)))

    def _own_faults(self, flat: Flat, value: Json) -> Iterator[tuple[str, str]]:
        if isinstance(value, str):
            yield from _count_faults(flat.length, len(value), "character")
            for pattern in flat.patterns:
                compiled = patterns.compiled(pattern)
                if compiled is None:
                    self.unchecked.add(
                        f"the pattern {pattern}, which Python cannot run"
                    )
                elif not compiled.search(value):
                    yield "pattern", f"a match of {pattern}"
            if flat.format in FORMATS and not FORMATS[flat.format](value):
                yield "format", f"a valid {flat.format}"
        elif isinstance(value, list):
            yield from _count_faults(flat.item_count, len(value), "item")
            if flat.unique_items and len({values.dump(item) for item in value}) < len(
                value
            ):
                yield "uniqueItems", "free of repeated items"
        elif isinstance(value, dict):
            yield from _count_faults(flat.property_count, len(value), "field")
        elif values.is_number(value):
            yield from _number_faults(flat, values.as_float(value))

    def _fields(
        self, flat: Flat, value: dict[str, Json], path: Path
    ) -> Iterator[Violation]:
        for name in flat.required:
            if name not in value and not (
                (own := self._schemas.at(flat, name)) and own.write_only
            ):
                yield Violation((*path, name), "required", "present")
        for name, item in value.items():
            own, within = self._schemas.at(flat, name), (*path, name)
            if own and own.write_only and item is not None:
                yield Violation(
                    within, "writeOnly", "absent, since it is write-only", "(not shown)"
                )
            elif own:
                yield from self.check(own, item, within)
            elif flat.closed:
                yield Violation(
                    within,
                    "additionalProperties",
                    "absent, since the description does not list it",
                    item,
                )
            elif flat.additional is not None:
                yield from self.check(self._schemas.flat(flat.additional), item, within)


def _has_type(flat: Flat, value: Json) -> bool:
    if values.is_number(value) and (
        flat.type == "integer" or flat.format == "graphql-id"
    ):
        return isinstance(value, int) or values.as_float(value).is_integer()
    return flat.type in {"", values.kind(value)}


def _type_words(name: str) -> str:
    if name in {"", "null"}:
        return name or "other than null"
    return f"an {name}" if name in {"integer", "array", "object"} else f"a {name}"


def _distance(found: list[Violation], depth: int) -> int:
    """The wrong type or the wrong constant marks another option altogether."""
    distance = 4 * len(found)
    for violation in found:
        match violation.rule, len(violation.path) - depth:
            case ("type", 0) | ("enum", 0 | 1):
                distance += 2
            case ("required", 1):
                distance += 1
    return distance


def _count_faults(limits: Count, count: int, noun: str) -> Iterator[tuple[str, str]]:
    for words, limit, broken in (
        ("at least", limits.get("min"), count < limits.get("min", 0)),
        ("at most", limits.get("max"), count > limits.get("max", count)),
    ):
        if broken:
            yield "count", f"{words} {limit} {noun}{'' if limit == 1 else 's'} long"


def _number_faults(flat: Flat, number: float) -> Iterator[tuple[str, str]]:
    for bound, sign, inclusive, exclusive in (
        (flat.minimum, 1, "at least", "more than"),
        (flat.maximum, -1, "at most", "less than"),
    ):
        if bound:
            room, is_open = (
                sign * (number - float(bound["value"])),
                bound.get("exclusive"),
            )
            if room < 0 or (is_open and room == 0):
                yield (
                    "bound",
                    f"{exclusive if is_open else inclusive} {values.text(bound['value'])}",
                )
    if flat.multiple_of > 0 and math.isfinite(times := number / flat.multiple_of):
        # A server that computes in floats may be off in the last digits.
        slack = 1e-9 + abs(times) * 1e-14
        if abs(times - round(times)) > slack:
            yield (
                "multipleOf",
                f"a multiple of {values.text(flat.multiple_of).removesuffix('.0')}",
            )
    overflows = (number >= 2**31 and not flat.maximum) or (
        number < -(2**31) and not flat.minimum
    )
    if overflows and (flat.type, flat.format) == ("integer", "int32"):
        yield "format", "a 32-bit integer"
