"""JSON values, compared as JSON Schema does. No function changes its arguments."""

import json
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NoReturn, TypeAlias, TypeGuard, cast

Json: TypeAlias = (
    "bool | int | float | Decimal | str | list[Json] | dict[str, Json] | None"
)
Number: TypeAlias = int | float | Decimal
Steps: TypeAlias = Sequence[str]
"""The way into a value: field names, and in a list indexes from 0."""


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def parse(source: str) -> Json:
    """Reads JSON, keeping all digits of its numbers. Raises ValueError."""
    try:
        return cast(
            "Json",
            json.loads(source, parse_float=Decimal, parse_constant=_refuse_constant),
        )
    except (ArithmeticError, RecursionError) as error:
        raise ValueError("a number is too large, or the nesting too deep") from error


def scalar_of(source: str) -> Json:
    """Gives the number that a text spells, or else the text."""
    try:
        value = parse(source)
    except ValueError:
        return source
    return value if is_number(value) else source


def is_number(value: Json) -> TypeGuard[Number]:
    return isinstance(value, Number) and not isinstance(value, bool)


def is_scalar(value: Json) -> bool:
    return isinstance(value, str | Number)


def kind(value: Json) -> str:
    """Gives the type's name in JSON Schema."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, str):
        return "string"
    if isinstance(value, list):
        return "array"
    return "object" if isinstance(value, dict) else "number"


def exact(number: Number) -> Decimal:
    """Gives a number as it was written, which for a float is its shortest spelling."""
    return Decimal(repr(number) if isinstance(number, float) else number)


def as_float(value: Json) -> float:
    """Gives the nearest float to a number or to the text of one, and otherwise 0."""
    number = scalar_of(value) if isinstance(value, str) else value
    return float(exact(number)) if is_number(number) else 0.0


def text(value: Json) -> str:
    """Gives a scalar without quotes, and nothing for any other value."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if not is_number(value):
        return ""
    number = exact(value)
    exponent = number.as_tuple().exponent
    return (
        f"{number:f}"
        if isinstance(exponent, int) and -400 < exponent <= 0
        else str(number)
    )


def plain(value: Json) -> str:
    """Gives a scalar without quotes, and any other value as JSON."""
    return text(value) if is_scalar(value) else dump(value, space="")


def _visible(character: str) -> str:
    code = ord(character)
    return character if character.isprintable() or code > 0xFFFF else f"\\u{code:04x}"


def dump(value: Json, space: str = " ") -> str:
    """Gives JSON on one line."""
    if isinstance(value, str):
        quoted = json.dumps(value, ensure_ascii=False)
        return quoted if quoted.isprintable() else "".join(map(_visible, quoted))
    if isinstance(value, list):
        return "[" + f",{space}".join(dump(item, space) for item in value) + "]"
    if isinstance(value, dict):
        pairs = (
            f"{dump(name)}:{space}{dump(item, space)}" for name, item in value.items()
        )
        return "{" + f",{space}".join(pairs) + "}"
    if value is not None and not text(value):
        raise TypeError(f"a {type(value).__name__} is no JSON value")
    return text(value) or "null"


def equal(a: Json, b: Json) -> bool:
    """1.0 is 1, true is not, and the order of fields is free."""
    if is_number(a) and is_number(b):
        return exact(a) == exact(b)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(equal(a[name], b[name]) for name in a)
    return type(a) is type(b) and a == b


def fields(value: Json) -> dict[str, Json]:
    """Gives the fields of an object. Any other value has none."""
    return value if isinstance(value, dict) else {}


def items(value: Json) -> list[Json]:
    """Gives the items of a list. Any other value has none."""
    return value if isinstance(value, list) else []


def _find(value: Json, path: Steps) -> tuple[Json, bool]:
    for step in path:
        if isinstance(value, dict) and step in value:
            value = value[step]
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return None, False
    return value, True


def get(value: Json, *path: str) -> Json:
    """Gives what a path leads to, or None."""
    return _find(value, path)[0]


def has(value: Json, *path: str) -> bool:
    return _find(value, path)[1]


def put(value: Json, path: Steps, new: Json) -> Json:
    """What is missing on the way becomes an object. An index past the end appends."""
    if not path:
        return new
    inner = put(get(value, path[0]), path[1:], new)
    if isinstance(value, list) and path[0].isdecimal():
        index = int(path[0])
        return [*value[:index], inner, *value[index + 1 :]]
    return {**fields(value), path[0]: inner}


def drop(value: Json, path: Steps) -> Json:
    """Removes what a path leads to, if anything."""
    if not path or not has(value, *path):
        return value
    if len(path) > 1:
        return put(value, path[:1], drop(get(value, path[0]), path[1:]))
    if isinstance(value, list):
        return [item for index, item in enumerate(value) if index != int(path[0])]
    return {name: item for name, item in fields(value).items() if name != path[0]}


def map_strings(value: Json, change: Callable[[str], Json]) -> Json:
    if isinstance(value, list):
        return [map_strings(item, change) for item in value]
    if isinstance(value, dict):
        return {name: map_strings(item, change) for name, item in value.items()}
    return change(value) if isinstance(value, str) else value


def join_path(path: Steps) -> str:
    """Spells a path with dots. A dot or a backslash in a name gets a backslash."""
    return ".".join(re.sub(r"[.\\]", r"\\\g<0>", step) for step in path)


def split_path(spelled: str) -> list[str]:
    """Undoes `join_path`."""
    path = [""] if spelled else []
    for piece in re.findall(r"\\.|[^.\\]+|.", spelled, re.DOTALL):
        if piece == ".":
            path.append("")
        else:
            path[-1] += piece.removeprefix("\\") or piece
    return path
