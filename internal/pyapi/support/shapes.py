"""The conventions of REST that a description leaves unsaid: envelopes, lists and pages."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from .description import Body, Operation, Parameter
from .names import key, vocabulary
from .schemas import Flat, Schemas

_WRAPPERS = vocabulary("data result item payload resource record entity")
_WRAPPING = vocabulary(
    "meta links included status ok success message code errors error usererrors time "
    "usage clientmutationid requestid warnings typename"
)
_LISTS = vocabulary(
    "data items results result content records rows list entries values value elements nodes"
)
_SIZES = vocabulary(
    "limit perpage pagesize size take maxresults top pagelimit maxitems itemsperpage "
    "maxpagesize count first max"
)
_OFFSETS = vocabulary("offset skip start startindex startat pageoffset")
_PAGES = vocabulary("page pagenumber pagenum pageno pageindex")
_CURSORS = vocabulary(
    "cursor after pagetoken nexttoken nextpagetoken startingafter continuationtoken "
    "marker next nextcursor pagecursor pageafter startcursor afterid continue"
)


class Writing(IntEnum):
    """The ways to write a body, the most telling first."""

    JSON = 0
    FORM = 1
    MULTIPART = 2
    RAW = 3
    UNSUPPORTED = 4


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def is_json(media_type: str) -> bool:
    return essence(media_type).endswith(("/json", "+json"))


def writing_of(schemas: Schemas, body: Body) -> Writing:
    kind, media_type = schemas.flat(body.get("schema")).kind, essence(body["mediaType"])
    if is_json(media_type) or (media_type == "*/*" and kind != "string"):
        return Writing.JSON
    if media_type == "application/x-www-form-urlencoded":
        return Writing.FORM
    if media_type == "multipart/form-data":
        return Writing.MULTIPART
    return Writing.RAW if kind in {"string", ""} else Writing.UNSUPPORTED


def body_of(schemas: Schemas, operation: Operation, content_type: str) -> Body:
    """Describes a request's body in the given media type, or else in the best one."""

    def rank(body: Body) -> tuple[Writing, bool]:
        media_type = essence(body["mediaType"])
        return writing_of(
            schemas, body
        ), "*" in media_type or "json-patch" in media_type

    for body in operation.bodies:
        if body["mediaType"] == content_type:
            return body
    main = min(operation.bodies or [Body(mediaType="application/json")], key=rank)
    return main | {"mediaType": content_type or main["mediaType"]}


def answer_of(schemas: Schemas, operation: Operation) -> Flat | None:
    """Gives the schema of the first successful response in JSON."""
    for response in operation.responses:
        for body in response.get("bodies", []):
            if (
                response["status"].startswith("2")
                and "schema" in body
                and writing_of(schemas, body) is Writing.JSON
            ):
                return schemas.flat(body["schema"])
    return None


def entity_in(schemas: Schemas, flat: Flat | None) -> tuple[list[str], Flat | None]:
    """Finds the thing that a body is about, inside any envelope such as {"data": ...}."""
    if flat is None:
        return [], None
    if (
        inner := schemas.flat(flat.properties.get("input"))
    ).properties:  # GraphQL's custom.
        return ["input"], inner
    others = [name for name in flat.properties if key(name) not in _WRAPPING]
    if len(others) == 1:
        inner = schemas.flat(flat.properties[others[0]])
        is_object = inner.kind == "object" or (not inner.kind and inner.choices)
        if is_object and (key(others[0]) in _WRAPPERS or inner.properties):
            return others, inner
    return [], flat


def list_in(
    schemas: Schemas, flat: Flat | None, depth: int = 2
) -> tuple[list[str], Flat | None]:
    """Finds the list of objects in a response, and the schema of an item."""
    if flat and flat.kind == "array":
        own = schemas.flat(flat.items)
        return [], own if own.kind in {"object", ""} else None
    # An object with an ID of its own is one thing that happens to hold a list.
    if flat is None or depth == 0 or schemas.at(flat, "id"):
        return [], None
    path: list[str] = []
    item = None
    for name, schema in flat.properties.items():
        inner, found = list_in(schemas, schemas.flat(schema), depth - 1)
        if (
            found
            and key(name) not in _WRAPPING
            and (item is None or key(name) in _LISTS)
        ):
            path, item = [name, *inner], found
    return path, item


class Paging(NamedTuple):
    """The query parameters by which a list is read in parts."""

    size: Parameter | None
    offset: Parameter | None
    page: Parameter | None
    cursor: Parameter | None


def paging_of(schemas: Schemas, operation: Operation) -> Paging:
    def find(known: frozenset[str], fits: Callable[[Flat], bool]) -> Parameter | None:
        named = (
            p
            for p in operation.parameters
            if p["in"] == "query" and key(p["name"]) in known
        )
        return next((p for p in named if fits(schemas.flat(p.get("schema")))), None)

    def counts(flat: Flat) -> bool:
        return flat.kind in {"integer", "number"} and (
            not flat.maximum or flat.maximum["value"] > 1
        )

    cursor = find(_CURSORS, lambda flat: flat.format not in {"date", "date-time"})
    return Paging(
        find(_SIZES, counts), find(_OFFSETS, counts), find(_PAGES, counts), cursor
    )


def first_page(schemas: Schemas, page: Parameter) -> int:
    """Gives the number of the first page, which is 0 in some frameworks."""
    flat = schemas.flat(page.get("schema"))
    if flat.default is not None:
        return 0 if flat.default in (0, "0") else 1
    return 0 if flat.minimum == {"value": 0} else 1
