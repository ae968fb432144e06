"""A request before it is encoded."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from . import placeholders, values
from .description import Operation
from .values import Json, Steps

Flaw = Literal[
    "no",
    "wrong",
    "empty",
    "shortened",
    "lengthened",
    "recased",
    "misnamed",
    "mislabelled",
]
"""What is wrong with the credentials of a request."""

_PLACES = ("path", "query", "header", "cookie", "body")


@dataclass(frozen=True, repr=False)
class Request:
    operation: Operation
    inputs: Json = field(default_factory=dict)
    """An object by place: path, query, header, cookie and body."""
    left_out: tuple[Steps, ...] = ()
    """The inputs that a test took out, which the fixtures do not put back."""
    content_type: str = ""
    """Chooses how the body is written, while `label` is only what it is called."""
    label: str = ""
    document: str = ""
    """Replaces the GraphQL query of the operation."""
    raw: str | None = None
    linked: list[tuple[str, str]] | None = None
    """The rest of the query, where the link to a next page gave it."""
    authorized: bool = True
    role: str = ""
    flaw: Flaw | None = None
    login: bool = False

    def address(self, name: str) -> Steps:
        """Finds an input: "limit", "address.city", "query:id" or "the body"."""
        if name == "the body":
            return ["body"]
        place, colon, rest = name.partition(":")
        if colon and place in _PLACES:
            name = rest
        else:
            place = ""
        for path in [name], values.split_path(name):
            for candidate in [place] if place else _PLACES:
                if path and self.operation.parameter(candidate, path[0]):
                    return [candidate, *path]
        return (
            ["body", *values.split_path(name)]
            if place in {"", "body"}
            else [place, name]
        )

    def put(self, address: Steps, value: Json) -> Request:
        return replace(self, inputs=values.put(self.inputs, address, value))

    def drop(self, address: Steps) -> Request:
        return replace(self, inputs=values.drop(self.inputs, address))

    def changed(self, changes: Mapping[str, Json]) -> Request:
        request = self
        for name, value in changes.items():
            request = request.put(self.address(name), value)
        return request

    def without(self, name: str) -> Request:
        address = self.address(name)
        return replace(self.drop(address), left_out=(*self.left_out, address))

    def path_resources(self) -> list[str]:
        """Lists the resources that the placeholders in the path name, in order."""
        return placeholders.resources(
            [
                values.get(self.inputs, "path", name)
                for name in self.operation.path_parameters
            ]
        )
