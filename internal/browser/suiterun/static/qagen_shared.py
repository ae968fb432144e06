"""What qagen's modules for pytest share: the settings, and the way to report."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Literal, TypedDict

SCRATCH = Path(__file__).parent


class Settings(TypedDict):
    baseUrl: str
    headed: bool
    chromiumNamed: bool
    only: list[list[str]] | None
    shard: int
    shards: int
    ownTimeouts: bool


class Frame(TypedDict):
    file: str
    line: int


class Failure(TypedDict):
    message: str
    stack: list[Frame]


class Case(TypedDict):
    file: str
    name: str
    line: int
    group: str
    tags: list[str]


class Step(TypedDict):
    title: str
    failed: bool


class Attachment(TypedDict):
    kind: Literal["trace", "screenshot"]
    name: str
    path: str


class Event(TypedDict, total=False):
    type: Literal["listed", "started", "ended", "interrupted", "broken", "warned"]
    test: Case
    limitMs: float
    durationMs: float
    status: Literal["passed", "failed", "blocked", "skipped"]
    reason: str
    retried: bool
    errors: list[Failure]
    steps: list[Step]
    attachments: list[Attachment]


SETTINGS: Settings = json.loads((SCRATCH / "settings.json").read_text(encoding="utf-8"))

# pytest imports a -p plug-in before it captures the output.
_events = os.fdopen(os.dup(1), "w", encoding="ascii")


def emit(event: Event) -> None:
    _events.write(f"@@qagen-event {json.dumps(event)}\n")
    _events.flush()
