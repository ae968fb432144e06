"""A pytest plug-in that selects tests, and tells qagen of each as it starts and ends."""

from __future__ import annotations

import importlib.util
import os
import re
import traceback
from collections.abc import Generator
from typing import TYPE_CHECKING

import pytest
from qagen_shared import SETTINGS, Case, Event, Failure, Frame, Step, emit

if TYPE_CHECKING:
    from pluggy import Result
    from qagen_browser import Watcher

OWN_MARKS = {"parametrize", "skip", "skipif", "xfail", "usefixtures", "filterwarnings", "timeout"}
STEP = re.compile(r"^(?:Given|When|Then|And|But) .*", re.MULTILINE)

_watcher: Watcher | None = None
# The event that the running test will end with.
_ending: Event = {}


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> None:
    """Take over what other plug-ins would do: workers, traces, pictures and reports."""
    replaced: dict[str, str | int | bool | None] = {
        "numprocesses": 0, "dist": "no", "xmlpath": None, "htmlpath": None,
        "tracing": "off", "screenshot": "off", "video": "off",
        "output": os.path.join(os.path.dirname(__file__), "output"),
    }  # fmt: skip
    if SETTINGS["baseUrl"]:
        replaced["base_url"] = SETTINGS["baseUrl"]
    of_playwright = hasattr(config.option, "tracing")
    for name, value in replaced.items():
        if hasattr(config.option, name) and (of_playwright or name not in ("output", "screenshot", "video")):
            setattr(config.option, name, value)


def pytest_configure(config: pytest.Config) -> None:
    global _watcher
    if not config.option.collectonly and importlib.util.find_spec("playwright"):
        from qagen_browser import Watcher

        _watcher = Watcher()


def case_of(item: pytest.Item) -> Case:
    tags = []
    for mark in reversed(list(item.iter_markers())):
        label = mark.kwargs.get({"criterion": "id", "tag": "name"}.get(mark.name, ""))
        if mark.name not in OWN_MARKS:
            tags.append("@" + str(label or mark.name).lstrip("@"))
    owner = item.getparent(pytest.Class)
    return {
        "file": str(item.path),
        "name": item.nodeid.partition("::")[2] or item.name,
        "line": (item.location[1] or 0) + 1,
        "group": owner.name if owner else "",
        "tags": list(dict.fromkeys(tags)),
    }


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if SETTINGS["only"] is not None:
        wanted = {(file, name) for file, name in SETTINGS["only"]}
        items[:] = [item for item in items if (str(item.path), case_of(item)["name"]) in wanted]
    own = set(sorted({item.path for item in items})[SETTINGS["shard"] :: SETTINGS["shards"]])
    items[:] = [item for item in items if item.path in own]


def pytest_collection_finish(session: pytest.Session) -> None:
    for item in session.items:
        emit({"type": "listed", "test": case_of(item)})


def failures_of(error: BaseException) -> list[Failure]:
    """Give one failure, or one for each soft assertion."""
    parts: tuple[BaseException, ...] = getattr(error, "exceptions", ())
    if parts:
        return [failure for part in parts for failure in failures_of(part)]
    stack: list[Frame] = [
        {"file": os.path.abspath(frame.f_code.co_filename), "line": line}
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith("<")
    ]
    if isinstance(error, SyntaxError) and error.filename:
        stack.append({"file": os.path.abspath(error.filename), "line": error.lineno or 1})
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, pytest.FixtureLookupError):
        message = error.formatrepr().errorstring.partition("\n")[0]
    return [{"message": message, "stack": stack[::-1]}]


def pytest_exception_interact(node: pytest.Item | pytest.Collector, call: pytest.CallInfo[object]) -> None:
    if isinstance(node, pytest.Collector) and call.excinfo:
        error = call.excinfo.value
        failure = failures_of(error.__cause__ or error)[0]
        if all(frame["file"] != str(node.path) for frame in failure["stack"]) and node.path.is_file():
            failure["stack"].append({"file": str(node.path), "line": 1})
        emit({"type": "broken", "errors": [failure]})


def pytest_collectreport(report: pytest.CollectReport) -> None:
    """Count a module that skips itself whole, since its tests are never listed."""
    if report.skipped and isinstance(report.longrepr, tuple) and SETTINGS["only"] is None:
        file, line, reason = report.longrepr
        case: Case = {"file": os.path.abspath(file), "name": "(all tests)", "line": line, "group": "", "tags": []}
        if SETTINGS["shard"] == 0:
            emit({"type": "ended", "test": case, "status": "skipped", "reason": reason.removeprefix("Skipped: ")})


def pytest_keyboard_interrupt(excinfo: pytest.ExceptionInfo[BaseException]) -> None:
    emit({"type": "interrupted", "errors": failures_of(excinfo.value)})


def limit_of(item: pytest.Item) -> float:
    """Give the seconds that pytest-timeout allows, or 0."""
    if not SETTINGS["ownTimeouts"]:
        return 0
    mark = item.get_closest_marker("timeout")
    try:
        if mark:
            return float(mark.args[0] if mark.args else mark.kwargs["timeout"])
        return float(item.config.getoption("timeout") or item.config.getini("timeout"))
    except (KeyError, TypeError, ValueError):
        return 0


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, object, None]:
    global _ending
    if _ending:
        finish(retried=_ending["status"] != "passed")  # A plug-in runs it again.
    _ending = {"type": "ended", "test": case_of(item), "status": "passed", "durationMs": 0, "errors": []}
    emit({"type": "started", "test": _ending["test"], "limitMs": limit_of(item) * 1000})
    if _watcher:
        _watcher.begin_test()
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Result[pytest.TestReport], None]:
    report = (yield).get_result()
    if not _ending:
        return
    _ending["durationMs"] += report.duration * 1000
    if report.failed:
        _ending["errors"] += failures_of(call.excinfo.value) if call.excinfo else [{"message": report.longreprtext, "stack": []}]
        _ending["reason"] = ""
        if _ending["status"] != "blocked":
            _ending["status"] = "blocked" if call.when == "setup" else "failed"
    elif report.skipped and _ending["status"] == "passed":
        _ending["status"], _ending["reason"] = "skipped", skip_reason(report)
    if call.when == "call" and hasattr(getattr(item, "module", None), "step"):
        titles = STEP.findall(report.capstdout)
        _ending["steps"] = [Step(title=title, failed=report.failed and n == len(titles)) for n, title in enumerate(titles, 1)]
    if _watcher and (call.when == "call" or not report.passed):
        _watcher.save_all(failed=report.failed)
    if call.when == "teardown" and _watcher:
        _ending["attachments"] = _watcher.end_test()


def skip_reason(report: pytest.TestReport) -> str:
    if hasattr(report, "wasxfail"):
        return ": ".join(filter(None, ["it is expected to fail", report.wasxfail.removeprefix("reason: ")]))
    return str(report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr).removeprefix("Skipped: ")


def pytest_runtest_logfinish() -> None:
    if _ending:
        finish(retried=False)


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if str(report.outcome) == "rerun" and _ending:  # As pytest-rerunfailures has it.
        finish(retried=True)


def finish(retried: bool) -> None:
    global _ending
    _ending["retried"] = retried
    emit(_ending)
    _ending = {}
