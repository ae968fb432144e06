"""The operations and the schemas in api.json."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypedDict, cast

from . import names, values
from .values import Json, Number
from .verdicts import Abort, Misuse, unknown

VERSION = 1
"""Is that of api.json and of fixtures.yaml."""


class Bound(TypedDict, total=False):
    value: Number
    exclusive: bool


class Count(TypedDict, total=False):
    min: int
    max: int


class Property(TypedDict, total=False):
    name: str
    schema: Schema


class Discriminator(TypedDict, total=False):
    property: str
    mapping: dict[str, str]


# These keys are keywords of Python.
_Negation = TypedDict("_Negation", {"not": "Schema"}, total=False)
_Placed = TypedDict("_Placed", {"in": str}, total=False)


class Schema(_Negation, total=False):
    ref: str
    type: str
    nullable: bool
    format: str
    readOnly: bool
    writeOnly: bool
    enum: list[Json]
    default: Json
    minimum: Bound
    maximum: Bound
    multipleOf: Number
    length: Count
    pattern: str
    items: Schema
    itemCount: Count
    uniqueItems: bool
    properties: list[Property]
    required: list[str]
    propertyCount: Count
    closed: bool
    additional: Schema
    allOf: list[Schema | None]
    oneOf: list[Schema | None]
    anyOf: list[Schema | None]
    discriminator: Discriminator


class Parameter(_Placed, total=False):
    name: str
    required: bool
    style: str
    explode: bool
    schema: Schema


class Encoding(TypedDict, total=False):
    name: str
    contentType: str
    style: str
    explode: bool


class Body(TypedDict, total=False):
    mediaType: str
    schema: Schema
    encodings: list[Encoding]


class Response(TypedDict, total=False):
    status: str
    headers: list[Parameter]
    bodies: list[Body]


class Scheme(_Placed, total=False):
    name: str
    kind: str
    parameter: str


class _Operation(TypedDict, total=False):
    method: str
    path: str
    name: str
    parameters: list[Parameter]
    bodies: list[Body]
    responses: list[Response]
    security: list[list[str] | None]
    query: str


class _File(TypedDict):
    basePath: str
    schemes: list[Scheme]
    operations: list[_Operation]
    schemas: dict[str, Schema | None]


_HARMFUL_VERBS = names.vocabulary(
    "delete remove reset purge clear flush revoke destroy wipe truncate drop restart "
    "shutdown logout signout recover restore uninstall unsubscribe"
)


@dataclass(eq=False)
class Operation:
    """In GraphQL the method is query, mutation or subscription, and the path a field."""

    method: str
    path: str
    name: str = ""
    parameters: list[Parameter] = field(default_factory=list)
    bodies: list[Body] = field(default_factory=list)
    responses: list[Response] = field(default_factory=list)
    security: list[list[str] | None] = field(default_factory=list)
    query: str = ""

    def __str__(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def is_graphql(self) -> bool:
        return not self.method.isupper()

    @cached_property
    def path_parameters(self) -> list[str]:
        return re.findall(r"\{([^{}]*)\}", self.path)

    @cached_property
    def is_safe(self) -> bool:
        """It only reads, unless its path says otherwise, as "GET /auth.revoke" does."""
        if self.method not in {"GET", "HEAD", "OPTIONS", "TRACE"}:
            return self.method in {"query", "subscription"}
        segments = [
            part for part in self.path.split("/") if part and not part.endswith("}")
        ]
        words = names.words(segments[-1]) if segments else []
        if not words:
            return True
        # A plural makes the verb a noun's attribute: "restore-points".
        opens_with_verb = words[0] in _HARMFUL_VERBS and not words[-1].endswith("s")
        return words[-1] not in _HARMFUL_VERBS and not opens_with_verb

    def parameter(self, place: str, name: str) -> Parameter | None:
        return next(
            (p for p in self.parameters if (p["in"], p["name"]) == (place, name)), None
        )

    def declares(self, status: str) -> bool:
        return any(response["status"] == status for response in self.responses)


class Description:
    def __init__(self, path: Path) -> None:
        try:
            content = values.parse(path.read_text(encoding="utf-8"))
        except (OSError, ValueError) as error:
            raise Abort(f"cannot read {path}: {error}; generate it again") from None
        if (values.get(content, "kind"), values.get(content, "version")) != (
            "qagen-api",
            VERSION,
        ):
            raise Abort(
                f"{path} is not from the qagen that wrote these tests; generate both again"
            )
        file = cast("_File", content)
        self.base_path = file["basePath"]
        self.from_source = "fromSource" in file
        self.schemes = file["schemes"]
        self.schemas = file["schemas"]
        self.operations = [
            Operation(
                o["method"],
                o["path"],
                o.get("name", ""),
                o.get("parameters", []),
                o.get("bodies", []),
                o.get("responses", []),
                o.get("security", []),
                o.get("query", ""),
            )
            for o in file["operations"]
        ]
        self.by_name = {
            name: o for o in self.operations for name in (o.name, str(o)) if name
        }

    def operation(self, name: str) -> Operation:
        """Also takes a method and a path that the description lacks, as a login's often is."""
        if name in self.by_name:
            return self.by_name[name]
        if not re.match(r"(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE) /", name):
            raise Misuse(unknown("operation", name, self.by_name))
        method, _, path = name.partition(" ")
        operation = Operation(
            method, path, security=[[scheme["name"]] for scheme in self.schemes]
        )
        operation.parameters = [
            {"name": own, "in": "path", "required": True}
            for own in operation.path_parameters
        ]
        return operation
