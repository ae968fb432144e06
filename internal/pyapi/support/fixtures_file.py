"""Reads fixtures.yaml, which needs PyYAML only once a person has edited it."""

from __future__ import annotations

import hashlib
import importlib
import importlib.util
from pathlib import Path
from typing import Protocol, cast

from . import values
from .values import Json

_MOST_NODES = 2_000_000


class _Node(Protocol):
    """Is PyYAML's, whose types need not be installed."""

    id: str
    value: object
    style: str | None


def read_fixtures(path: Path, copy: Path) -> Json:
    """The copy has the file as it was generated, in JSON, and a digest of it."""
    source = path.read_text(encoding="utf-8-sig")
    generated = values.parse(copy.read_text(encoding="utf-8"))
    if hashlib.sha256(source.encode()).hexdigest() == values.get(generated, "sha256"):
        return values.get(generated, "fixtures")
    if importlib.util.find_spec("yaml") is None:
        raise ValueError(
            "it has been edited, and reading it needs PyYAML: pip install pyyaml"
        )
    yaml = importlib.import_module("yaml")
    try:
        root = yaml.compose(source, Loader=yaml.BaseLoader)
        return None if root is None else _Converter().file(root)
    except yaml.MarkedYAMLError as error:
        # Its own text would quote the line, which may hold a secret.
        raise ValueError(
            f"line {error.problem_mark.line + 1} is not valid YAML: {error.problem}"
        ) from None
    except yaml.YAMLError as error:
        raise ValueError(f"it is not valid YAML: {error}") from None
    except RecursionError:
        raise ValueError("its aliases make a value too large") from None


class _Converter:
    """Reads scalars as YAML 1.2 does, so that "no", a date and 12:30 stay text."""

    def __init__(self) -> None:
        self._nodes = 0

    def file(self, root: _Node) -> Json:
        """Joins a section that is written twice, as `qagen run` does."""
        if root.id != "mapping":
            return self.value(root)
        sections: dict[str, Json] = {}
        for key, node in cast("list[tuple[_Node, _Node]]", root.value):
            name, section = str(key.value), self.value(node)
            earlier = sections.get(name)
            if isinstance(earlier, dict) and isinstance(section, dict | None):
                section = earlier | (section or {})
            sections[name] = section
        return sections

    def value(self, node: _Node) -> Json:
        self._nodes += 1
        if self._nodes > _MOST_NODES:
            raise RecursionError
        if node.id == "sequence":
            return [self.value(item) for item in cast("list[_Node]", node.value)]
        if node.id == "mapping":
            return {
                str(name.value): self.value(item)
                for name, item in cast("list[tuple[_Node, _Node]]", node.value)
            }
        text = str(node.value)
        if node.style:
            return text
        words: dict[str, Json] = {
            "": None,
            "~": None,
            "null": None,
            "true": True,
            "false": False,
        }
        return words.get(text.lower(), values.scalar_of(text))
