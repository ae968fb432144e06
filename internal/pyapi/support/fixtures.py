"""What fixtures.yaml says: how to get each resource, and what the description omits."""

from dataclasses import dataclass, field
from pathlib import Path

from . import values
from .description import VERSION, Description, Operation
from .fixtures_file import read_fixtures
from .request import Request
from .values import Json
from .verdicts import Abort, Misuse, unknown

_CALLS = ("create", "read", "list", "delete", "cancel")
_CALL_KEYS = ("request", "set", "body", "contentType")


@dataclass(eq=False)
class Resource:
    name: str
    key: list[str]
    """Leads to the field that identifies one."""
    needs: list[str]
    calls: dict[str, Request]
    """Has any of create, read, list, delete and cancel."""


@dataclass(frozen=True)
class Override:
    """Changes each request to an operation."""

    changes: dict[str, Json] = field(default_factory=dict)
    without: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Login:
    request: Request
    token: str
    """Where the response holds it: a field, "header:Name" or "cookie:name"."""


class Fixtures:
    def __init__(self, path: Path, copy: Path, description: Description) -> None:
        self._description = description
        self.resources: dict[str, Resource] = {}
        self.pinned: dict[str, dict[str, Json]] = {}
        self.overrides: dict[str, Override] = {}
        self.logins: dict[str, Login] = {}
        try:
            self._read(read_fixtures(path, copy))
        except (OSError, ValueError, Misuse) as error:
            raise Abort(f"{path}: {error}") from None

    def created_by(self, operation: Operation) -> Resource | None:
        made = (
            r
            for r in self.resources.values()
            if "create" in r.calls and r.calls["create"].operation is operation
        )
        return min(made, key=lambda resource: resource.name, default=None)

    def overrides_of(self, operation: Operation) -> list[tuple[str, Override]]:
        return [
            (name, self.overrides[name])
            for name in ("*", str(operation))
            if name in self.overrides
        ]

    def _read(self, content: Json) -> None:
        version = _mapping(content, "the file").get("version", VERSION)
        if values.text(version) != str(VERSION):
            raise ValueError(
                f'version {values.dump(version)} is not supported; write "version: {VERSION}", or upgrade qagen'
            )
        file = _mapping(
            content, "the file", "version", "resources", "pinned", "operations", "login"
        )
        for name, entry in _mapping(file.get("resources"), "resources").items():
            self.resources[name] = self._resource(name, entry)
        for environment, entry in _mapping(file.get("pinned"), "pinned").items():
            pins = _mapping(entry, f"pinned.{environment}")
            self.pinned[environment] = {
                name: self._pin(name, pin) for name, pin in pins.items()
            }
        for name, entry in _mapping(file.get("operations"), "operations").items():
            where, known = f"operations.{name}", self._description.by_name
            if name != "*" and name not in known:
                raise ValueError("operations: " + unknown("operation", name, known))
            given = _mapping(entry, where, "set", "without")
            override = Override(
                _mapping(given.get("set"), f"{where}.set"), _names(given.get("without"))
            )
            self.overrides[str(known.get(name, name))] = override
        for role, entry in _mapping(file.get("login"), "login").items():
            login = Login(
                self._call(entry, f"login.{role}", "token"),
                values.text(values.get(entry, "token")),
            )
            self.logins["" if role == "default" else role] = login

    def _resource(self, name: str, entry: Json) -> Resource:
        given = _mapping(entry, f"resources.{name}", "key", "needs", *_CALLS)
        calls = {
            call: self._call(given[call], f"resources.{name}.{call}")
            for call in _CALLS
            if call in given
        }
        return Resource(
            name,
            values.split_path(values.text(given.get("key"))),
            _names(given.get("needs")),
            calls,
        )

    def _pin(self, name: str, pin: Json) -> Json:
        if name not in self.resources:
            raise ValueError("pinned: " + unknown("resource", name, self.resources))
        return (
            values.put({}, self.resources[name].key, pin)
            if values.is_scalar(pin)
            else pin
        )

    def _call(self, entry: Json, where: str, *more_keys: str) -> Request:
        given = _mapping(entry, where, *_CALL_KEYS, *more_keys)
        if not given.get("request"):
            raise ValueError(f'{where} needs a "request", such as "POST /books"')
        request = Request(
            self._description.operation(values.text(given["request"])),
            inputs={"body": given["body"]} if "body" in given else {},
            content_type=values.text(given.get("contentType")),
        )
        return request.changed(_mapping(given.get("set"), f"{where}.set"))


def _mapping(value: Json, where: str, *known: str) -> dict[str, Json]:
    if value is not None and not isinstance(value, dict):
        raise ValueError(f'{where} must have lines of the form "key: value"')
    for name in values.fields(value):
        if known and name not in known:
            raise ValueError(f"{where}: {unknown('key', name, known)}")
    return values.fields(value)


def _names(value: Json) -> list[str]:
    """Reads one name, or a list of them."""
    return [name for name in map(values.text, [*values.items(value), value]) if name]
