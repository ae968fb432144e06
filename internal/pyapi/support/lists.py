"""Checks a list, on all of its pages where that matters."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from . import compare, names, pages, shapes, values
from .exchange import Exchange
from .formats import instant
from .instance import Instance
from .scenario import Scenario
from .values import Json
from .verdicts import Failure, Misuse, some

_PLAIN_TEXT = re.compile(r"[A-Za-z ._@-]*|[0-9-]*")


def _listing(page: Exchange) -> str:
    """Names the operation and its query parameters."""
    query = ", ".join(
        map(values.dump, values.fields(values.get(page.request.inputs, "query")))
    )
    return f"{page.operation} with {query}" if query else str(page.operation)


def _shown(item: Json) -> str:
    return values.dump(names.masked(item))


def steadily(scenario: Scenario, check: Callable[[Exchange], None]) -> None:
    """Repeats the request and a check that fails, since others may change a list meanwhile."""
    for _ in range(2 if scenario.last.operation.is_safe else 0):
        with suppress(Failure):
            check(scenario.last)
            return
        scenario.send_again()
    check(scenario.last)


def check_presence(
    scenario: Scenario, first: Exchange, name: str, wanted: bool
) -> None:
    instance = scenario.instance(name)
    key, kind = instance.resource.key, instance.kind
    scenario.supply.field_of(instance, key)
    subject = (
        f'the "{name}", whose {values.join_path(key)} is {values.dump(instance.id)},'
    )
    others = 0
    for item in pages.walk(first):
        if not instance.is_item(item):
            others += 1
            continue
        if not wanted:
            raise first.failure(
                f"{_listing(first)} shows a {kind} that does not belong in it",
                f"{subject} on no page",
                _shown(item),
            )
        _, flat = shapes.list_in(
            first.schemas, shapes.answer_of(first.schemas, first.operation)
        )
        found = compare.field_difference(
            first.schemas, flat, instance.lasting_fields(), item
        )
        compare.report(first, found, f"shows another %s than the {kind} has", first)
        compare.withholds(first, instance, item, flat)
        return
    if wanted:
        raise first.failure(
            f"{_listing(first)} leaves out a {kind} that belongs in it",
            f"{subject} in the list",
            f"only others: {others}",
        )


def check_every(first: Exchange, field: str, wanted: Json) -> None:
    with suppress(pages.NoWayOn):
        for item in pages.walk(first):
            got = values.get(item, *values.split_path(field))
            if (
                compare.difference(first.schemas, None, wanted, got)
                and values.plain(got).lower() != values.plain(wanted).lower()
            ):
                expected = f"{values.dump(field)} to be {values.dump(wanted)}"
                raise first.failure(
                    f"{_listing(first)} shows an item that does not match",
                    expected,
                    _shown(item),
                )


def check_size(page: Exchange, wanted: int) -> None:
    if (size := len(page.items())) != wanted:
        raise page.failure(
            f"{_listing(page)} gives a page of the wrong size",
            f"a page of {wanted}",
            f"a page of {size}",
        )


def check_order(first: Exchange, wanted: dict[str, Instance]) -> None:
    got: list[str] = []
    for item in pages.walk(first):
        got += [name for name, instance in wanted.items() if instance.is_item(item)][:1]
        if len(got) == len(wanted):
            break
    if got != list(wanted):
        raise first.failure(
            f"{_listing(first)} is in the wrong order",
            ", ".join(wanted),
            ", ".join(got) or "none of them",
        )


def check_sorted(page: Exchange, field: str, descending: bool) -> None:
    """Passes over items without the field, which may stand at either end."""
    found = (values.get(item, *values.split_path(field)) for item in page.items())
    for before, after in pairwise(filter(values.is_scalar, found)):
        if _is_less(before, after) if descending else _is_less(after, before):
            expected = f"{'descending' if descending else 'ascending'} order of {values.dump(field)}"
            raise page.failure(
                f"{_listing(page)} is in the wrong order",
                expected,
                f"{values.dump(before)} before {values.dump(after)}",
            )


def _is_less(first: Json, second: Json) -> bool:
    if values.is_number(first) or values.is_number(second):
        return values.as_float(first) < values.as_float(second)
    a, b = values.text(first), values.text(second)
    if (earlier := instant(a)) is not None and (later := instant(b)) is not None:
        return earlier < later
    # Text has many collations, so it counts only where a plain one and a dictionary's agree.
    return (
        a < b
        and names.key(a) < names.key(b)
        and _PLAIN_TEXT.fullmatch(a + b) is not None
    )


def check_start(page: Exchange, skipped: int) -> None:
    """Compares the page with the list as it reads from its start."""

    def identities(items: list[Json]) -> list[str]:
        return [_shown(values.fields(item).get("id", item)) for item in items]

    got = identities(page.items())
    wanted = identities(
        pages.from_start(page).items()[skipped : skipped + max(len(got), 1)]
    )
    if not got or got[: len(wanted)] != wanted:
        raise page.failure(
            f"{_listing(page)} starts at the wrong item",
            some(wanted, 5),
            some(got, 5) or "no items",
        )


def check_each_once(first: Exchange, made: list[Instance], kind: str) -> None:
    own = [
        instance for instance in made if instance.kind == kind and not instance.deleted
    ]
    if not own:
        raise Misuse(f'the test has made no "{kind}"')
    missing = {values.plain(instance.id) for instance in own}
    seen: set[str] = set()
    for item in pages.walk(first):
        found = values.plain(own[0].id_in(item))
        if found in seen:
            raise first.failure(
                f"the pages of {first.operation} repeat an item",
                "each item once",
                f"{found} twice",
            )
        seen.add(found)
        missing.discard(found)
        if not missing:
            return
    raise first.failure(
        f"the pages of {first.operation} leave out an item",
        "each item once",
        f"{min(missing)} on no page",
    )


def _count(page: Exchange) -> int:
    return sum(1 for _ in pages.walk(pages.from_start(page)))


def check_total(page: Exchange, field: str) -> None:
    total = values.get(page.json, *values.split_path(field))
    if field.startswith("header:"):
        total = page.headers.get(field.removeprefix("header:")) or None
    # Whether it may be missing is the schema's to say.
    if total is not None and values.text(total) != str(counted := _count(page)):
        cause = f"{values.dump(field)} of {_listing(page)} does not count the items"
        raise page.failure(
            cause, f"{counted}, the items on all pages", values.plain(total)
        )


def check_page_count(page: Exchange, field: str) -> None:
    stated, size = values.get(page.json, *values.split_path(field)), len(page.items())
    if stated is None or size == 0:
        return
    counted = _count(page)
    if values.text(stated) != str(wanted := math.ceil(counted / size)):
        cause = f"{values.dump(field)} of {_listing(page)} does not count the pages"
        raise page.failure(
            cause, f"{wanted}, for {counted} items", values.plain(stated)
        )
