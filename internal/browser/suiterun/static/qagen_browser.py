"""Chooses the browser, and traces each test, with or without pytest-playwright."""

from __future__ import annotations

import contextlib
import functools
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from playwright import async_api
from playwright.sync_api import Browser, BrowserContext, BrowserType, Error, Page
from playwright.sync_api._context_manager import PlaywrightContextManager
from playwright.sync_api._generated import Tracing
from qagen_shared import SCRATCH, SETTINGS, Attachment

Owner = TypeVar("Owner")
Options = dict[str, object]


def intercept(
    owner: type[Owner],
    name: str,
    before: Callable[[Owner, Options], None] | None = None,
    after: Callable[[object], None] | None = None,
) -> None:
    """Let a function see or change a method's keyword arguments, and another see its result."""
    method = getattr(owner, name)

    @functools.wraps(method)
    def intercepted(self: Owner, *args: object, **options: object) -> object:
        if before:
            before(self, options)
        result = method(self, *args, **options)
        if after:
            after(result)
        return result

    setattr(owner, name, intercepted)


def choose_browser(kind: BrowserType | async_api.BrowserType, options: Options) -> None:
    options["headless"] = not SETTINGS["headed"]
    path, chromium = options.get("executable_path"), os.environ.get("QAGEN_CHROMIUM")
    has_own = os.path.exists(str(path)) if path else options.get("channel") not in (None, "chromium")
    if kind.name == "chromium" and chromium and (SETTINGS["chromiumNamed"] or not has_own):
        options.update(executable_path=chromium, channel=None)


def choose_server(_: object, options: Options) -> None:
    if SETTINGS["baseUrl"]:
        options["base_url"] = SETTINGS["baseUrl"]


class Watcher:
    """Traces the contexts of the synchronous API. One that outlives a test gets a trace for each."""

    def __init__(self) -> None:
        self._contexts: list[BrowserContext] = []
        # The contexts that record for the running test, and those whose suite has taken over.
        self._recording: list[BrowserContext] = []
        self._ceded: list[BrowserContext] = []
        self._attachments: list[Attachment] = []
        self._files = 0
        self._own_call = False
        self._suite_trace = ""
        # Closing a page from Browser.new_page closes its context.
        self._sole_pages: list[Page] = []
        for name in ("launch", "launch_persistent_context"):
            intercept(async_api.BrowserType, name, choose_browser)
            intercept(BrowserType, name, choose_browser)
        for name in ("new_context", "new_page"):
            intercept(async_api.Browser, name, choose_server)
            intercept(Browser, name, choose_server, self._adopt)
        intercept(async_api.BrowserType, "launch_persistent_context", choose_server)
        intercept(BrowserType, "launch_persistent_context", choose_server, self._adopt)
        intercept(Page, "close", lambda page, _: self._closing(lambda c: c is page.context and page in self._sole_pages))
        intercept(BrowserContext, "close", lambda context, _: self._closing(lambda c: c is context))
        intercept(Browser, "close", lambda browser, _: self._closing(lambda c: c.browser is browser))
        intercept(PlaywrightContextManager, "__exit__", lambda *_: self._closing(lambda c: True))
        intercept(Tracing, "start", self._cede)
        for name in ("stop", "stop_chunk"):
            intercept(Tracing, name, self._note_suite_trace, self._copy_suite_trace)

    def begin_test(self) -> None:
        self._attachments = []
        for context in self._contexts:
            self._record(context)

    def save_all(self, failed: bool) -> None:
        for context in self._contexts:
            self._save(context, failed)

    def end_test(self) -> list[Attachment]:
        return [file for file in self._attachments if os.path.exists(file["path"])]

    def _adopt(self, made: object) -> None:
        if isinstance(made, Page):
            self._sole_pages.append(made)
            made = made.context
        if isinstance(made, BrowserContext):
            self._contexts.append(made)
            self._record(made)

    def _record(self, context: BrowserContext) -> None:
        if context not in self._recording + self._ceded:
            with self._own():
                context.tracing.start(snapshots=True, sources=True)
                self._recording.append(context)

    def _save(self, context: BrowserContext, failed: bool) -> None:
        if context in self._recording:
            self._recording.remove(context)
            with self._own():
                context.tracing.stop(path=self._new_file("trace", "trace.zip"))
        for page in context.pages if failed else []:
            with self._own():
                page.screenshot(path=self._new_file("screenshot", "screenshot.png"), timeout=5000)

    def _closing(self, affects: Callable[[BrowserContext], bool]) -> None:
        for context in [c for c in self._contexts if affects(c)]:
            # An exception on its way out of the test is what closes a "with" block early.
            self._save(context, failed=sys.exc_info()[0] is not None)
            self._contexts.remove(context)

    def _cede(self, tracing: Tracing, _: Options) -> None:
        """A context has one trace at a time, so a suite's own replaces ours, and is copied."""
        for context in self._contexts:
            if not self._own_call and context.tracing is tracing:
                self._ceded.append(context)
                if context in self._recording:
                    self._recording.remove(context)
                    with self._own():
                        tracing.stop()

    def _note_suite_trace(self, _: Tracing, options: Options) -> None:
        self._suite_trace = "" if self._own_call else str(options.get("path") or "")

    def _copy_suite_trace(self, _: object) -> None:
        if self._suite_trace:
            shutil.copyfile(self._suite_trace, self._new_file("trace", "trace.zip"))

    def _new_file(self, kind: Literal["trace", "screenshot"], name: str) -> str:
        self._files += 1
        path = str(SCRATCH / f"{self._files}-{name}")
        self._attachments.append({"kind": kind, "name": name, "path": path})
        return path

    @contextlib.contextmanager
    def _own(self) -> Iterator[None]:
        """Make a call of qagen's own, which must not fail the test if its browser has gone."""
        self._own_call = True
        try:
            with contextlib.suppress(Error):
                yield
        finally:
            self._own_call = False
