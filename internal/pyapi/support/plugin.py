"""Ties the API tests into a pytest session. It leaves all other tests alone."""

import os
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import pytest

from .api import Api
from .cleanup import clean_up
from .description import Description
from .instance import Instance
from .reporting import step
from .run import Run
from .scenario import Scenario
from .service import DESTRUCTIVE, Service
from .settings import Settings
from .verdicts import Abort, Skip, some, unknown

__tracebackhide__ = True

_MARKS = {
    "operation(name, id)": "the operation under test, and the ID of its criterion",
    "tag(name)": "a tag from the description",
    "needs_role(name)": "skipped without that role's credentials",
    "functional": "what the API must do",
    "negative": "what it must refuse",
    "boundary": "a value at a limit, or just past it",
    "edge_case": "an unusual request that it must survive",
    "smoke": "an operation's plain valid request",
    "assumed": "rests on a convention or on prose, and not on a schema",
    "coercion": "a wrong type that lenient frameworks convert",
    "list": "a check that other writes would disturb",
    "destructive": "may change what the run did not create",
}


class Plugin:
    def __init__(self) -> None:
        self._services: dict[Path, Service] = {}
        self._unusable: dict[Path, str] = {}
        """Has, by folder, what is wrong with its files or with the settings."""
        self._stopped: dict[str, list[str]] = {}
        """Has, by reason, the IDs of the tests that could not start."""
        self._running: Scenario | None = None
        self._outcome = ""
        # Most tests change nothing: they read, or their request is refused. What such a
        # test set up goes to the next one of its module.
        self._spares: tuple[Path, Service, list[Instance]] | None = None

    @cached_property
    def _run(self) -> Run:
        return Run(Settings(os.environ))

    @step
    def begin(self, item: pytest.Item, folder: Path, fixtures_copy: Path) -> Api:
        try:
            return self._begin(item, self._service(folder, fixtures_copy))
        except Abort as reason:
            self._stopped.setdefault(str(reason), []).append(item.nodeid)
            raise

    def _service(self, folder: Path, fixtures_copy: Path) -> Service:
        """Loads a folder once, whatever comes of it."""
        if folder not in self._services and folder not in self._unusable:
            try:
                service = Service(self._run, folder, fixtures_copy)
                _check_names(service, folder.parent)
                self._services[folder] = service
            except Abort as reason:
                self._unusable[folder] = str(reason)
        if folder in self._unusable:
            raise Abort(self._unusable[folder])
        return self._services[folder]

    def _begin(self, item: pytest.Item, service: Service) -> Api:
        marks = {mark.name for mark in item.iter_markers()}
        for mark in item.iter_markers("needs_role"):
            service.require_role(mark.args[0])
        operations = [
            service.description.by_name.get(mark.args[0])
            for mark in item.iter_markers("operation")
        ]
        if "destructive" in marks and not any(map(service.may_destroy, operations)):
            raise Skip(DESTRUCTIVE)
        service.require_server()
        scenario = Scenario(service, marks)
        # What a list shows must not depend on which test came before.
        if self._spares and self._spares[0] == item.path and "list" not in marks:
            scenario.supply.made = list(self._spares[2])
            scenario.supply.spares = list(self._spares[2])
            self._spares = None
        self._remove_spares()
        self._running, self._outcome = scenario, ""
        return Api(scenario)

    @step
    def end(self, item: pytest.Item) -> None:
        scenario, self._running = self._running, None
        if scenario is None:
            return
        made = scenario.supply.made
        if self._outcome == "failed" and self._run.settings.keep_failed:
            for instance in made:
                if not instance.deleted:
                    self._run.leave(instance.kind, "kept for a failed test")
        elif self._outcome == "passed" and scenario.is_untouched():
            self._spares = item.path, scenario.service, made
        else:
            clean_up(scenario.service, made)

    def _remove_spares(self) -> None:
        if self._spares:
            (_, service, instances), self._spares = self._spares, None
            clean_up(service, instances)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self) -> Generator[None, object, object]:
        result = yield
        if self._running:
            step(self._running.confirm_refusal)()
        return result

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> None:
        """Spares pytest its own frames, which it takes seconds to sift for many errors."""
        stopped = any(tests[-1] == item.nodeid for tests in self._stopped.values())
        if stopped and call.excinfo and call.when == "setup":
            # What stays is `serve`, the step and `pytest.fail`.
            call.excinfo.traceback = call.excinfo.traceback[-3:]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" or report.failed:
            self._outcome = report.outcome

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self) -> None:
        if not self._services:
            return
        self._remove_spares()
        for service in self._services.values():
            clean_up(service, service.lasting)
        self._run.client.close()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: "pytest.TerminalReporter"
    ) -> Generator[None, None, None]:
        """Shows one error for each reason that stopped tests. All of them still count."""
        stats = terminalreporter.stats
        errors = stats.get("error", [])
        repeats = {test for tests in self._stopped.values() for test in tests[1:]}
        if repeats:
            stats["error"] = [e for e in errors if e.nodeid not in repeats]
        try:
            yield
        finally:
            if repeats:
                stats["error"] = errors
        for line in self._run.summary() if self._services else []:
            terminalreporter.write_line(line)
        for reason, tests in self._stopped.items():
            count = "1 API test" if len(tests) == 1 else f"{len(tests)} API tests"
            terminalreporter.write_line(f"{count} could not run: {reason}", red=True)


def _check_names(service: Service, root: Path) -> None:
    """Refuses a mistyped name, which would otherwise change the run in silence."""
    settings, pinned = service.run.settings, service.fixtures.pinned
    # The name is often that of a profile, which need not pin anything.
    if settings.environment and pinned and settings.environment not in pinned:
        service.run.warnings.add(
            "nothing is pinned for an "
            + unknown("environment", settings.environment, pinned)
        )
    named_schemes = {credential.scheme for credential in settings.credentials} - {""}
    if not settings.allow_destructive and not named_schemes:
        return
    descriptions: list[Description] = []
    for path in root.glob("*/api.json"):
        # Another program's file, or one that its own tests report.
        with suppress(Abort):
            descriptions.append(Description(path))
    operations = {name for description in descriptions for name in description.by_name}
    for name in settings.allow_destructive:
        if name not in operations:
            raise Abort(
                "QAGEN_ALLOW_DESTRUCTIVE: " + unknown("operation", name, operations)
            )
    schemes = {
        scheme["name"] for description in descriptions for scheme in description.schemes
    }
    if named_schemes - schemes:
        # What stands there may be a piece of a secret, so it is not shown.
        known = some(sorted(schemes), 10) or "none"
        raise Abort(
            f"QAGEN_CREDENTIAL names a security scheme that no description has; known: {known}"
        )


_PLUGIN = pytest.StashKey[Plugin]()


def configure(config: pytest.Config) -> None:
    """Registers the marks and the hooks, once for all folders."""
    if _PLUGIN not in config.stash:
        config.stash[_PLUGIN] = Plugin()
        config.pluginmanager.register(config.stash[_PLUGIN])
        for name, meaning in _MARKS.items():
            config.addinivalue_line("markers", f"{name}: {meaning}")


def serve(
    request: pytest.FixtureRequest, folder: Path, fixtures_copy: Path
) -> Iterator[Api]:
    """Is the body of the `api` fixture. The folder has api.json and fixtures.yaml."""
    __tracebackhide__ = False  # pytest complains of an error with no frame to show.
    plugin = request.config.stash[_PLUGIN]
    yield plugin.begin(request.node, folder, fixtures_copy)
    plugin.end(request.node)
