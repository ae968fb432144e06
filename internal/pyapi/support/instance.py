"""One thing on the server."""

from __future__ import annotations

import posixpath
from dataclasses import dataclass, field
from typing import TypeAlias
from urllib.parse import unquote, urlsplit

from . import names, placeholders, values
from .exchange import Exchange
from .fixtures import Resource
from .request import Request
from .values import Json

Scope: TypeAlias = "dict[str, Instance | None]"
"""Holds instances by name. None marks one that is being made."""

FIXED_FIELDS = names.vocabulary("createdat createdon createtime")


@dataclass(eq=False, repr=False)
class Instance:
    resource: Resource
    record: Json
    """Its fields as they were sent and answered at first."""
    origin: Exchange | None = None
    """Its creation. One that was pinned or found in a list has none."""
    parents: dict[str, Instance] = field(default_factory=dict)
    """Those that its creation named. The containers are the ones in its path."""
    containers: list[Instance] = field(default_factory=list)
    owned: bool = False
    """This run created it, and if it is plain, did so just as the fixtures say."""
    plain: bool = False
    deleted: bool = False

    @classmethod
    def created(cls, resource: Resource, creation: Exchange, scope: Scope) -> Instance:
        """Records what a successful creation made."""
        (sent, _), (answered, _) = creation.sent_entity(), creation.entity()
        made = cls(resource, values.fields(sent) | values.fields(answered), creation)
        if resource.key and not values.has(answered, *resource.key):
            implied = _implied_id(creation, resource.key, sent)
            if implied is not None:
                made.record = values.put(made.record, resource.key, implied)
        # Where 201 says "created", a 200 that is declared too gives back an earlier thing.
        operation = creation.operation
        earlier = (
            creation.status == 200
            and operation.declares("200")
            and operation.declares("201")
        )
        made.owned = not earlier and not made._has_given_id(creation)
        made.adopt(scope, creation.written)
        return made

    def _has_given_id(self, creation: Exchange) -> bool:
        """An ID that a person wrote into the fixtures is that of something which exists."""
        id_names = {
            names.key(before + own)
            for own in self.resource.key[:1]
            for before in ("", self.kind)
        }
        return any(
            names.key(name) in id_names and values.plain(value) == values.plain(self.id)
            for _, override in creation.service.fixtures.overrides_of(
                creation.operation
            )
            for name, value in override.changes.items()
        )

    @property
    def kind(self) -> str:
        return self.resource.name

    @property
    def id(self) -> Json:
        return values.get(self.record, *self.resource.key)

    @property
    def is_gone(self) -> bool:
        """What is deleted takes along all under its path."""
        return self.deleted or any(container.is_gone for container in self.containers)

    def scope(self) -> Scope:
        """Gives the names that its own calls may use."""
        inherited: Scope = {}
        for parent in self.parents.values():
            inherited |= parent.scope()
        return {**inherited, **self.parents, self.kind: self}

    def adopt(self, scope: Scope, request: Request) -> None:
        for name in placeholders.resources(request.inputs):
            if (parent := scope.get(name)) and parent.resource is not self.resource:
                self.parents[name] = parent
                if name in request.path_resources():
                    self.containers.append(parent)

    def id_in(self, item: Json) -> Json:
        """What a creation calls "silenceID" a list may call "id"."""
        key = self.resource.key
        return (
            values.get(item, *key) if values.has(item, *key) else values.get(item, "id")
        )

    def is_item(self, item: Json) -> bool:
        found = self.id_in(item)
        return values.is_scalar(found) and values.text(found) == values.text(self.id)

    def lasting_fields(self) -> dict[str, Json]:
        """Gives the fields that only a request may change, unlike a count or a time of change."""

        def lasts(name: str) -> bool:
            if name in self.resource.key[:1]:
                return True
            if self.origin is None:
                return False
            own = self.origin.schemas.at(writable, name)
            return (own is not None and not own.read_only) or names.key(
                name
            ) in FIXED_FIELDS

        writable = self.origin.sent_entity()[1] if self.origin else None
        return {
            name: value
            for name, value in values.fields(self.record).items()
            if lasts(name)
        }


def _implied_id(creation: Exchange, key: list[str], sent: Json) -> Json:
    """Finds the ID of a new thing whose fields do not show it."""
    if creation.operation.method == "PUT" and values.has(
        creation.request.inputs, "path", *key
    ):
        return values.get(creation.request.inputs, "path", *key)
    if values.has(sent, *key):
        return None
    if location := location_path(creation).rstrip("/"):
        return values.scalar_of(posixpath.basename(location))
    return creation.json if values.kind(creation.json) in {"string", "number"} else None


def location_path(exchange: Exchange) -> str:
    """Gives the path in the Location header, which may be relative, or nothing."""
    try:
        return unquote(urlsplit(exchange.headers.get("Location", "")).path)
    except ValueError:
        return ""
