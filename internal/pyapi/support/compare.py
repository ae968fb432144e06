"""Compares what a response shows with what it should.

It allows what servers commonly do to a value: add fields, reorder a list, respell a
time, withhold a secret, leave out what is empty.
"""

from dataclasses import dataclass, replace

from . import names, values
from .exchange import Exchange
from .formats import instant
from .instance import Instance
from .schemas import Flat, Schemas
from .values import Json, Steps

_CASE_FREE_FORMATS = names.vocabulary("email uuid hostname ipv6")


@dataclass(frozen=True)
class Difference:
    wanted: Json
    got: Json
    path: Steps = ()


def difference(
    schemas: Schemas, flat: Flat | None, wanted: Json, got: Json
) -> Difference | None:
    """Finds the first thing that is wanted and missing."""
    if wanted is None:
        same = not got or (flat is not None and values.equal(got, flat.default))
    elif got is None:
        same = not wanted and not (flat and flat.nullable and values.text(wanted))
    elif (
        flat
        and values.is_scalar(wanted) != values.is_scalar(got)
        and flat.kind == values.kind(got)
    ):
        same = True  # An ID went in, and the thing itself came out.
    elif isinstance(wanted, dict):
        return field_difference(schemas, flat, wanted, got)
    elif isinstance(wanted, list):
        same = isinstance(got, list) and _same_items(
            schemas, schemas.at(flat, "0"), wanted, got
        )
    else:
        same = same_scalar(flat, wanted, got)
    return None if same else Difference(wanted, got)


def _same_items(
    schemas: Schemas, flat: Flat | None, wanted: list[Json], got: list[Json]
) -> bool:
    rest = list(got)
    for item in wanted:
        at = next(
            (
                i
                for i, twin in enumerate(rest)
                if not difference(schemas, flat, item, twin)
            ),
            None,
        )
        if at is not None:
            del rest[at]
        elif not any(
            values.equal(item, twin) for twin in got
        ):  # A repeated item may be kept once.
            return False
    return not rest


def field_difference(
    schemas: Schemas, flat: Flat | None, wanted: dict[str, Json], got: Json
) -> Difference | None:
    for name, value in wanted.items():
        own = schemas.at(flat, name)
        # A field that the schema does not list is expected only in a map.
        unlisted = own is None and (flat is None or flat.additional is None)
        if not values.has(got, name) and (unlisted or not value):
            continue
        found = difference(schemas, own, value, values.get(got, name))
        if found and not (own and own.write_only) and not names.is_secret(name):
            return replace(found, path=(name, *found.path))
    return None


def same_scalar(flat: Flat | None, wanted: Json, got: Json) -> bool:
    a, b = values.text(wanted), values.text(got)
    if values.equal(wanted, got) or (a == b and values.is_scalar(got)):
        return True
    if instant(a) is not None:
        return instant(a) == instant(b)
    if flat is None:
        return False
    # A decimal may come back as text, or with further zeros, and a float with fewer digits.
    first, second = values.scalar_of(a), values.scalar_of(b)
    if values.is_number(first) and values.is_number(second):
        x, y = values.as_float(first), values.as_float(second)
        is_close = (
            abs(x - y) <= 1e-6 * abs(x)
            if flat.format == "float"
            else flat.kind == "number" and x == y
        )
        return is_close or values.equal(first, second)
    return flat.format in _CASE_FREE_FORMATS and a.lower() == b.lower()


def report(
    shown: Exchange, found: Difference | None, cause: str, culprit: Exchange
) -> None:
    """Fails for a difference. The cause follows the culprit's name, and has %s for the field."""
    if found is None:
        return
    field = values.dump(values.join_path(found.path))
    source = "" if culprit is shown else f", from {shown.operation}"
    failure = culprit.failure(
        f"{culprit.operation} {cause.replace('%s', field, 1)}",
        f"{field} to be {values.dump(names.masked(found.wanted))}",
        values.dump(names.masked(found.got)) + source,
    )
    if source:
        failure.repeat += "; " + shown.curl()
    raise failure


def holds(shown: Exchange, wanted: Json, cause: str, culprit: Exchange) -> None:
    """Checks that a response has the wanted fields, as far as its schema lists them."""
    if isinstance(wanted, dict) and (shown.is_json or shown.status != 204):
        got, flat = shown.entity()
        report(
            shown, field_difference(shown.schemas, flat, wanted, got), cause, culprit
        )


def has(
    shown: Exchange, field: str, wanted: Json, cause: str, culprit: Exchange
) -> None:
    """Checks one field that a test names, and so demands it even where no schema lists it."""
    path, (entity, flat) = values.split_path(field), shown.entity()
    got = values.get(entity if values.has(entity, *path) else shown.json, *path)
    if difference(shown.schemas, shown.schemas.at(flat, *path), wanted, got):
        report(shown, Difference(wanted, got, path), cause, culprit)


def withholds(
    shown: Exchange, instance: Instance, thing: Json, flat: Flat | None
) -> None:
    """Checks that a thing is shown without what its creation takes as write-only."""
    sent = instance.origin.sent_entity()[1] if instance.origin else None
    for name, value in values.fields(thing).items():
        own = shown.schemas.at(sent, name)
        if own and own.write_only and value and not shown.schemas.at(flat, name):
            raise shown.failure(
                f"{shown.operation} shows the write-only {values.dump(name)}",
                "no such field",
                "a value for it",
            )
