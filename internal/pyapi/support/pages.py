"""Reads a list from page to page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import parse_qsl

from . import names, shapes, values
from .exchange import Exchange
from .request import Request
from .schemas import Schemas
from .values import Json
from .verdicts import Skip

_MOST_PAGES = 500
_LARGEST_PAGE = 1000
_NEXT_LINK = re.compile(r'<([^>]*)>[^,]*;\s*rel="?next"?')
_MORE = names.vocabulary("hasmore hasnext hasnextpage")
_NEXT = names.vocabulary(
    "next nextcursor nextpagetoken nexttoken cursor continuationtoken nextpage "
    "nextpageuri nextpageurl nexturl nextlink endcursor after nextmarker"
)


class LongList(Skip):
    def __init__(self) -> None:
        super().__init__("the list is too long to be read to its end")


class NoWayOn(LongList):
    """The description has no way to ask for another page, so a client sees no more."""


def walk(page: Exchange) -> Iterator[Json]:
    """Gives each item from a first page on. Raises LongList where it cannot reach the end."""
    for _ in range(_MOST_PAGES):
        items = page.items()
        yield from items
        following = _next_request(page, items)
        if following is None:
            return
        page = page.service.exchange(following)
        # Some frameworks answer 404 past the last page, and some repeat it.
        if page.status == 404 or (page.succeeded and values.equal(page.items(), items)):
            return
        page.require_success()
    raise LongList


def with_largest_page(schemas: Schemas, request: Request) -> Request:
    """Asks for as many items at a time as the description allows, if it says."""
    size = shapes.paging_of(schemas, request.operation).size
    if (
        size
        and (most := schemas.flat(size.get("schema")).maximum)
        and not most.get("exclusive")
    ):
        return request.put(
            ["query", size["name"]], int(min(float(most["value"]), _LARGEST_PAGE))
        )
    return request


def from_start(page: Exchange) -> Exchange:
    """Asks for the same list from its first item."""
    request, paging = page.request, shapes.paging_of(page.schemas, page.operation)
    for parameter in filter(None, paging):
        address = ["query", parameter["name"]]
        if not parameter.get("required"):
            request = request.drop(address)
        elif parameter is paging.page:
            request = request.put(address, shapes.first_page(page.schemas, parameter))
        elif parameter is paging.offset:
            request = request.put(address, 0)
    start = page.service.exchange(with_largest_page(page.schemas, request))
    start.require_success()
    return start


def _next_request(page: Exchange, items: list[Json]) -> Request | None:
    request, schemas = page.request, page.schemas
    paging, query = (
        shapes.paging_of(schemas, page.operation),
        values.fields(values.get(request.inputs, "query")),
    )
    link = _NEXT_LINK.search(page.headers.get("Link", ""))
    lead = link[1] if link else _lead_in(page.json, 2)
    # Only the query of a link is taken, so that it cannot lead elsewhere.
    if linked := values.text(lead).partition("#")[0].partition("?")[2]:
        return _linked_request(page, paging, linked)
    size, larger = 0.0, request
    if paging.size:
        size = values.as_float(
            query.get(
                paging.size["name"], schemas.flat(paging.size.get("schema")).default
            )
        )
        larger = (
            request
            if paging.size["name"] in query
            else with_largest_page(schemas, request)
        )
    if paging.cursor and values.text(lead):
        return larger.put(["query", paging.cursor["name"]], lead)
    # A page that a link led to, and that has none, is the last.
    if not items or len(items) < size or request.linked is not None:
        return None
    if paging.offset:
        name = paging.offset["name"]
        return larger.put(
            ["query", name], int(values.as_float(query.get(name))) + len(items)
        )
    if paging.page:
        name = paging.page["name"]
        number = query.get(name, shapes.first_page(schemas, paging.page))
        return request.put(["query", name], int(values.as_float(number)) + 1)
    if (
        paging.cursor
        and "after" in names.key(paging.cursor["name"])
        and values.has(items[-1], "id")
    ):
        return request.put(
            ["query", paging.cursor["name"]], values.get(items[-1], "id")
        )
    if paging.size and not paging.cursor:
        raise NoWayOn
    return None


def _linked_request(page: Exchange, paging: shapes.Paging, query: str) -> Request:
    keys = {scheme.get("parameter") for scheme in page.service.description.schemes}
    paged = {parameter["name"] for parameter in paging if parameter}
    pairs = [
        (name, value)
        for name, value in parse_qsl(query, keep_blank_values=True)
        if name not in keys
    ]
    request = page.request.put(
        ["query"],
        {name: values.scalar_of(value) for name, value in pairs if name in paged},
    )
    return replace(
        request, linked=[(name, value) for name, value in pairs if name not in paged]
    )


def _lead_in(value: Json, depth: int) -> Json:
    """Finds the cursor or the link to the next page in a response."""
    fields = [(names.key(name), item) for name, item in values.fields(value).items()]
    if any(key in _MORE and values.text(item) == "false" for key, item in fields):
        return None
    names_next = any(key.startswith("next") for key, _ in fields)
    for key, item in fields:
        if (
            key in _NEXT
            and not isinstance(item, dict | bool)
            and (key.startswith("next") or not names_next)
        ):
            return item
    inner = (_lead_in(item, depth - 1) for _, item in fields if depth > 0)
    return next((lead for lead in inner if values.text(lead)), None)
