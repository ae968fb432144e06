"""Runs the regular expressions of a description, which are not in Python's dialect."""

import re
import sys
import unicodedata
import warnings
from functools import cache
from itertools import groupby

_TOKEN = re.compile(
    r"\\p\{\w+\}|\\[xu]\{[0-9a-fA-F]+\}|\\.|\(\?<(?![=!])|\[:\^?[a-z]+:\]|.", re.DOTALL
)


@cache
def compiled(pattern: str) -> re.Pattern[str] | None:
    """Gives None for a pattern that Python cannot run."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            return re.compile(_translated(pattern), re.ASCII)
    except (re.error, ValueError, OverflowError):
        return None


def _translated(pattern: str) -> str:
    pieces: list[str] = []
    in_class = False
    for token in _TOKEN.findall(pattern):
        piece = token
        if token.startswith("\\p{"):
            piece = (
                _category(token[3:-1]) if in_class else f"[{_category(token[3:-1])}]"
            )
        elif token.startswith(("\\x{", "\\u{")):
            piece = f"\\U{int(token[3:-1], 16):08x}"
        elif token.startswith("[:"):
            raise ValueError("Python has no POSIX classes")
        elif token in {"[", "]"}:
            in_class = token == "["
        elif token in {"$", "\\z"} and not in_class:
            piece = "\\Z"  # Python's own "$" also matches before a closing line break.
        elif token == "(?<" and not in_class:
            piece = "(?P<"
        pieces.append(piece)
    return "".join(pieces)


@cache
def _category(name: str) -> str:
    """Spells out a general category of Unicode, such as L or Lu, as ranges."""
    ranges = ""
    for within, run in groupby(
        range(sys.maxunicode + 1),
        lambda code: unicodedata.category(chr(code)).startswith(name),
    ):
        if within:
            codes = list(run)
            ranges += f"\\U{codes[0]:08x}-\\U{codes[-1]:08x}"
    if not ranges:
        raise ValueError(f"{name} is no general category")
    return ranges
