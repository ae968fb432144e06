"""Writes a request as it travels, without its credentials."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote

from . import shapes, uploads, values
from .description import Body, Encoding, Operation, Parameter
from .request import Request
from .schemas import Schemas
from .shapes import Writing
from .values import Json

_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


@dataclass(repr=False)
class Message:
    """Its path and its query are escaped. It may hold secrets."""

    method: str
    path: str
    query: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes | None = None
    writes: bool = False

    @property
    def target(self) -> str:
        return f"{self.path}?{self.query}" if self.query else self.path

    def set_header(self, name: str, value: str) -> None:
        if not _HEADER_NAME.fullmatch(name) or _CONTROL.search(value):
            raise ValueError(
                f'the header "{name}" holds a character that HTTP does not allow there'
            )
        self.headers[name.title()] = value.strip(" \t")


def utf8(text: str) -> bytes:
    """Also takes half of a surrogate pair, which JSON can hold."""
    return text.encode(errors="replace")


def escape(text: str) -> str:
    return quote(utf8(text), safe="")


def join_path(prefix: str, route: str) -> str:
    if not route:
        return prefix or "/"
    return f"/{prefix.strip('/')}".removesuffix("/") + "/" + route.removeprefix("/")


def encode(schemas: Schemas, prefix: str, request: Request) -> Message:
    """Takes a request whose placeholders are filled in. Raises ValueError."""
    operation = request.operation
    message = (
        _graphql(prefix, request)
        if operation.is_graphql
        else _rest(schemas, prefix, request)
    )
    message.set_header("User-Agent", "qagen")
    if accepted := _accepted_types(operation):
        message.set_header("Accept", accepted)
    query = [
        message.query,
        *(f"{escape(name)}={escape(value)}" for name, value in request.linked or []),
    ]
    cookies: list[str] = []
    for place in "query", "header", "cookie":
        for name, value in values.fields(values.get(request.inputs, place)).items():
            parameter = operation.parameter(place, name) or Parameter(
                explode=place != "header"
            )
            style, explode = parameter.get("style", ""), parameter.get("explode", False)
            if place == "header":
                message.set_header(
                    name,
                    _listed(
                        _styled(value, style), _DELIMITERS.get(style, ","), explode, str
                    ),
                )
            else:
                (query if place == "query" else cookies).extend(
                    _pairs(name, value, style, explode)
                )
    message.query = "&".join(filter(None, query))
    if cookies:
        message.set_header("Cookie", "; ".join(cookies))
    return message


def _graphql(prefix: str, request: Request) -> Message:
    query = request.document or request.operation.query
    body: Json = {
        "query": query,
        "variables": values.fields(values.get(request.inputs, "body")),
    }
    return Message(
        "POST",
        join_path(prefix, ""),
        headers={"Content-Type": "application/json", "Accept": "application/json"},
        body=utf8(values.dump(body, space="")),
        writes=not request.operation.is_safe or query.lstrip().startswith("mutation"),
    )


def _rest(schemas: Schemas, prefix: str, request: Request) -> Message:
    operation = request.operation
    route, _, query = operation.path.partition("#")[0].partition("?")
    pieces = re.split(r"\{([^}]*)\}", route)
    path = "".join(
        _segment(request, piece) if i % 2 else quote(piece, safe="/$&+,:;=@")
        for i, piece in enumerate(pieces)
    )
    message = Message(
        operation.method,
        join_path(prefix, path or "/"),
        quote(query, safe="%/?$&+,:;=@"),
        writes=not operation.is_safe,
    )
    if {".", ".."} & set(message.path.split("/")):
        raise ValueError(f"the path {message.path} would lead to another one")
    if values.has(request.inputs, "body") or request.raw is not None:
        body = shapes.body_of(schemas, operation, request.content_type)
        content, content_type = _content(
            schemas, body, values.get(request.inputs, "body")
        )
        message.body = (
            content
            if request.raw is None
            else utf8(request.raw).replace(b"${body}", content)
        )
        message.set_header("Content-Type", request.label or content_type)
    return message


def _accepted_types(operation: Operation) -> str:
    """Asks for JSON where it is offered, since only that is checked against a schema."""
    for response in operation.responses:
        for body in response.get("bodies", []):
            media_type = body["mediaType"]
            if (
                response["status"].startswith("2")
                and shapes.is_json(media_type)
                and "*" not in media_type
            ):
                return f"{media_type}, */*;q=0.5"
    return ""


def _segment(request: Request, name: str) -> str:
    value = values.get(request.inputs, "path", name)
    parameter = request.operation.parameter("path", name) or Parameter()
    style, explode = parameter.get("style", ""), parameter.get("explode", False)
    if style == "matrix":
        segment = ";" + ";".join(_pairs(name, value, "form", explode))
    elif style == "label":
        segment = "." + _listed(value, "." if explode else ",", explode, escape)
    else:
        segment = _listed(
            _styled(value, style), _escaped_delimiter(style), explode, escape
        )
    # An empty value would turn the path of one thing into that of its whole collection.
    if value is None or value == "" or not segment:
        raise ValueError(f'{request.operation} has no value for "{name}" in its path')
    return segment


def _styled(value: Json, style: str) -> Json:
    return values.dump(value, space="") if style == "json" else value


def _escaped_delimiter(style: str) -> str:
    return escape(_DELIMITERS.get(style, "")) or ","


def _listed(
    value: Json, delimiter: str, explode: bool, write: Callable[[str], str]
) -> str:
    if values.is_scalar(value):
        return write(values.text(value))
    parts = [write(values.plain(item)) for item in values.items(value)]
    for name, item in values.fields(value).items():
        parts.append(
            write(name) + ("=" if explode else delimiter) + write(values.plain(item))
        )
    return delimiter.join(parts)


def _pairs(name: str, value: Json, style: str, explode: bool) -> list[str]:
    """Writes a value as the escaped "name=value" pairs of a query or a form."""
    value = _styled(value, style)
    if values.is_scalar(value) or not (explode or style == "deepObject"):
        return [
            f"{escape(name)}={_listed(value, _escaped_delimiter(style), False, escape)}"
        ]
    if style == "deepObject":
        parts = [*values.fields(value).items(), *enumerate(values.items(value))]
        return [
            pair
            for step, part in parts
            for pair in _pairs(f"{name}[{step}]", part, style, True)
        ]
    named = [
        *values.fields(value).items(),
        *((name, item) for item in values.items(value)),
    ]
    return [f"{escape(own)}={escape(values.plain(item))}" for own, item in named]


def _content(schemas: Schemas, body: Body, value: Json) -> tuple[bytes, str]:
    media_type = body["mediaType"]
    stated = "" if "*" in media_type else media_type
    match shapes.writing_of(schemas, body):
        case Writing.JSON:
            return utf8(values.dump(value, space="")), stated or "application/json"
        case Writing.FORM:
            return utf8(_form(body, value)), media_type
        case Writing.MULTIPART:
            return uploads.multipart(schemas, body, value)
        case _:
            return utf8(values.plain(value)), stated or "application/octet-stream"


def _form(body: Body, value: Json) -> str:
    encodings = {encoding["name"]: encoding for encoding in body.get("encodings", [])}
    pairs: list[str] = []
    for name, item in values.fields(value).items():
        how = encodings.get(name, Encoding(explode=True))
        as_json = shapes.is_json(how.get("contentType", "")) or (
            name not in encodings and isinstance(item, dict)
        )
        pairs += _pairs(
            name,
            item,
            "json" if as_json else how.get("style", ""),
            how.get("explode", False),
        )
    return "&".join(pairs)
