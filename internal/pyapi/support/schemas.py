"""Merges each schema with those that it refers to."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from . import values
from .description import Bound, Count, Discriminator, Schema
from .values import Json


@dataclass(frozen=True)
class Choice:
    """One oneOf, which is exclusive, or one anyOf."""

    options: list[Schema | None]
    exclusive: bool
    discriminator: Discriminator | None


@dataclass(eq=False)
class Flat:
    """A schema with its reference and the parts of its allOf merged in.

    A branch shares the collections of its trunk, so merging replaces them.
    """

    name: str = ""
    type: str = ""
    format: str = ""
    nullable: bool = False
    read_only: bool = False
    write_only: bool = False
    impossible: bool = False
    default: Json = None
    allowed: list[Json] | None = None
    minimum: Bound | None = None
    maximum: Bound | None = None
    multiple_of: float = 0
    length: Count = field(default_factory=Count)
    patterns: tuple[str, ...] = ()
    items: Schema | None = None
    item_count: Count = field(default_factory=Count)
    unique_items: bool = False
    properties: dict[str, Schema | None] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    property_count: Count = field(default_factory=Count)
    closed: bool = False
    additional: Schema | None = None
    nots: tuple[Schema, ...] = ()
    choices: tuple[Choice, ...] = ()
    merged: tuple[str, ...] = ()
    branches: list[Flat] | None = None

    @property
    def kind(self) -> str:
        """The type, or where none is stated the one that the other rules are for."""
        if self.type:
            return self.type
        if self.properties or self.additional is not None:
            return "object"
        if self.items is not None:
            return "array"
        if self.allowed:
            return values.kind(self.allowed[0])
        if self.minimum or self.maximum:
            return "number"
        return "string" if self.format or self.patterns or self.length else ""


class Schemas:
    """The schemas of one description."""

    def __init__(self, named: dict[str, Schema | None]) -> None:
        self._named = named
        # Each entry holds on to its schema, so that no other gets that id.
        self._flats: dict[int, tuple[Schema | None, Flat]] = {}

    def flat(self, schema: Schema | None) -> Flat:
        if id(schema) not in self._flats:
            flat = Flat(nullable=self._allows_null(schema, ()))
            self._merge(flat, schema)
            self._flats[id(schema)] = schema, flat
        return self._flats[id(schema)][1]

    def at(self, flat: Flat | None, *path: str) -> Flat | None:
        """Follows properties and indexes. In a choice, the first option that has one counts."""
        if flat is None or not path:
            return flat
        if flat.kind == "array":
            return self.at(self.flat(flat.items), *path[1:])
        for holder in (flat, *self.branches(flat)):
            if path[0] in holder.properties:
                return self.at(self.flat(holder.properties[path[0]]), *path[1:])
        return None

    def branches(self, flat: Flat) -> list[Flat]:
        """Gives one schema for each option of the first choice, with all else merged in."""
        if flat.branches is None:
            flat.branches = [
                self._branch(flat, choice, option)
                for choice in flat.choices[:1]
                for option in choice.options
            ]
        return flat.branches

    def _branch(self, trunk: Flat, choice: Choice, option: Schema | None) -> Flat:
        branch = replace(trunk, choices=trunk.choices[1:], name="", branches=None)
        if option is None:
            return branch
        # A schema that offers itself as an option adds no value that way.
        branch.impossible |= "type" not in option and option.get("ref") in trunk.merged
        self._merge(branch, option)
        if choice.discriminator:
            name, mapping = (
                choice.discriminator["property"],
                choice.discriminator.get("mapping", {}),
            )
            tags: list[Json] = [
                tag for tag in sorted(mapping) if mapping[tag] == option.get("ref")
            ]
            rule: Schema = {"enum": tags} if tags else {}
            _merge_properties(
                branch,
                {"required": [name], "properties": [{"name": name, "schema": rule}]},
            )
        return branch

    def _allows_null(self, schema: Schema | None, through: tuple[str, ...]) -> bool:
        if schema is None or schema.get("nullable"):
            return True
        if (
            schema.get("type", "null") != "null"
            or None not in schema.get("enum", [None])
            or len(through) > 16
        ):
            return False
        ref = schema.get("ref")
        if ref and (
            ref in through
            or not self._allows_null(self._named.get(ref), (*through, ref))
        ):
            return False
        return all(
            self._allows_null(part, through) for part in schema.get("allOf", [])
        ) and all(
            any(self._allows_null(option, through) for option in options)
            for options in (schema.get("oneOf"), schema.get("anyOf"))
            if options
        )

    def _merge(self, flat: Flat, part: Schema | None) -> None:
        if part is None:
            return
        _merge_rules(flat, part)
        ref = part.get("ref")
        if ref and ref not in flat.merged:
            flat.merged += (ref,)
            flat.name = flat.name or ref
            self._merge(flat, self._named.get(ref))
        for inner in part.get("allOf", []):
            self._merge(flat, inner)
        _merge_properties(flat, part)
        discriminator = part.get("discriminator")
        for options, exclusive in (
            (part.get("oneOf", []), True),
            (part.get("anyOf", []), False),
        ):
            # A subtype that takes in its parent has already made the parent's choice.
            made = discriminator and any(
                option and option.get("ref") in flat.merged for option in options
            )
            if options and not made:
                flat.choices += (Choice(options, exclusive, discriminator),)


def _merge_rules(flat: Flat, part: Schema) -> None:
    types = {flat.type, part.get("type", "")} - {""}
    if types == {"integer", "number"}:
        flat.type = "integer"
    elif len(types) == 2:
        flat.impossible = True
    elif types:
        flat.type = types.pop()
    if "enum" in part:
        before = flat.allowed
        flat.allowed = [
            v
            for v in part["enum"]
            if before is None or any(values.equal(v, other) for other in before)
        ]
    if flat.default is None:
        flat.default = part.get("default")
    flat.format = flat.format or part.get("format", "")
    flat.read_only |= part.get("readOnly", False)
    flat.write_only |= part.get("writeOnly", False)
    flat.unique_items |= part.get("uniqueItems", False)
    flat.closed |= part.get("closed", False)
    flat.minimum = _tighter_bound(flat.minimum, part.get("minimum"), 1)
    flat.maximum = _tighter_bound(flat.maximum, part.get("maximum"), -1)
    flat.multiple_of = max(flat.multiple_of, float(part.get("multipleOf", 0)))
    flat.length = _tighter_count(flat.length, part.get("length", {}))
    flat.item_count = _tighter_count(flat.item_count, part.get("itemCount", {}))
    flat.property_count = _tighter_count(
        flat.property_count, part.get("propertyCount", {})
    )
    flat.items = _both(flat.items, part.get("items"))
    flat.additional = _both(flat.additional, part.get("additional"))
    if "pattern" in part and part["pattern"] not in flat.patterns:
        flat.patterns += (part["pattern"],)
    if "not" in part:
        flat.nots += (part["not"],)


def _merge_properties(flat: Flat, part: Schema) -> None:
    flat.required = tuple(dict.fromkeys([*flat.required, *part.get("required", [])]))
    flat.properties = dict(flat.properties)
    for own in part.get("properties", []):
        flat.properties[own["name"]] = _both(
            flat.properties.get(own["name"]), own.get("schema")
        )


def _both(a: Schema | None, b: Schema | None) -> Schema | None:
    if a is None or a is b:
        return b
    return a if b is None else {"allOf": [a, b]}


def _tighter_bound(a: Bound | None, b: Bound | None, sign: int) -> Bound | None:
    bounds = [bound for bound in (a, b) if bound]
    return max(
        bounds,
        key=lambda bound: (sign * float(bound["value"]), bound.get("exclusive", False)),
        default=None,
    )


def _tighter_count(a: Count, b: Count) -> Count:
    count = a | b
    if "min" in a and "min" in b:
        count["min"] = max(a["min"], b["min"])
    if "max" in a and "max" in b:
        count["max"] = min(a["max"], b["max"])
    return count
