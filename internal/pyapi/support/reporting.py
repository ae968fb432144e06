"""Hands verdicts to pytest."""

import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import FrameType
from typing import ParamSpec, TypeVar

import pytest

from .verdicts import Abort, Failure, Misuse, Skip

__tracebackhide__ = True

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def step(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Ends a failure's traceback in the test. The frames below it may hold secrets."""

    @wraps(function)
    def reported(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        verdict: Exception
        with _patience():
            try:
                return function(*args, **kwargs)
            except (Abort, Failure, Misuse, Skip) as error:
                verdict = error.with_traceback(None)
                verdict.__context__ = None
            except BaseException as error:
                _forget_locals(error)
                raise
        if isinstance(verdict, Skip):
            pytest.skip(str(verdict))
        if isinstance(verdict, Abort):
            pytest.fail(str(verdict), pytrace=False)
        raise verdict

    return reported


def _forget_locals(error: BaseException | None) -> None:
    """Keeps the traceback of an unforeseen error, without the values that pytest would print."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


@contextmanager
def _patience() -> Iterator[None]:
    """Lets a first Ctrl-C wait for the answers, which name what must be cleaned up."""
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield
        return
    interrupted = False

    def note(_number: int, _frame: FrameType | None) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if interrupted:
        raise KeyboardInterrupt
