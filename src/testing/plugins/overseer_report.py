"""Has pytest and unittest append their events to a journal. `src/testing/journal.rs` describes them."""

from __future__ import annotations

import os
import sys
from time import time_ns

TYPE_CHECKING = False  # Importing `typing` would slow every Python that the tests start.
if TYPE_CHECKING:
    import unittest
    from collections.abc import Callable
    from typing import Any

    import pytest

RUN: str = globals().get("RUN") or os.path.dirname(os.path.dirname(__file__))
GRAVITY = ("skipped", "passed", "failed")


def is_nested() -> bool:
    """Whether a runner started this process, whose tests are then some other test's sample data."""
    return RUN in os.environ.get("OVERSEER_INSIDE", "")


class Journal:
    def __init__(self, runner: str) -> None:
        from json import dumps

        os.environ["OVERSEER_INSIDE"] = f"{os.environ.get('OVERSEER_INSIDE', '')} {RUN}"
        # Taken now, since tests replace `open`, `json` and the whole file system.
        path = os.path.join(RUN, "journals", f"{time_ns() // 10**6}-{os.getpid()}.jsonl")
        self.dumps, self.file = dumps, os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.write = os.write
        self.outcomes: dict[str, tuple[str, str]] = {}
        self.record("launch", runner=runner, cwd=os.getcwd())

    def record(self, event: str, **fields: object) -> None:
        self.write(self.file, f"{self.dumps({'event': event, **fields})}\n".encode())

    def note(self, test: str, status: str, message: str = "") -> None:
        """A test's stages and subtests report one by one, and the gravest of them is its outcome."""
        earlier = self.outcomes.setdefault(test, (status, message))
        if GRAVITY.index(status) > GRAVITY.index(earlier[0]):
            self.outcomes[test] = (status, message)

    def conclude(self, test: str, place: dict[str, object]) -> None:
        status, message = self.outcomes.pop(test, ("skipped", ""))
        self.record("case", **place, status=status, message=message)


class PytestReporter(Journal):
    def __init__(self, root: str) -> None:
        super().__init__("pytest")
        self.root = root
        self.record("start", name=[])

    def place(self, node_id: str) -> dict[str, object]:
        file, _, rest = node_id.partition("::")
        # Only parameters can hold a `::` that separates nothing.
        name = rest.split("::", rest.partition("[")[0].count("::")) if rest else []
        return {"file": os.path.join(self.root, file), "name": name}

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.record("case", **self.place(report.nodeid), status=report.outcome, message=cause(report))

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.record("start", **self.place(nodeid))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed or (report.passed and report.when == "call"):
            self.note(report.nodeid, report.outcome, cause(report))
        if report.when not in ("setup", "call"):
            self.conclude(report.nodeid, self.place(report.nodeid))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        no_tests = 5
        self.record("exit", code=0 if exitstatus == no_tests else int(exitstatus))

    def pytest_unconfigure(self) -> None:
        self.record("finish", name=[])


def cause(report: pytest.CollectReport | pytest.TestReport) -> str:
    lines = report.longreprtext.splitlines() if report.failed else []
    return "\n".join([line[1:].strip() for line in lines if line.startswith("E ")] or lines)


def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    # The JUnit report was asked for in case this plug-in did not load.
    args[:] = [word for word in args if RUN not in str(word)]
    if not is_nested() and not early_config.known_args_namespace.version:
        early_config.pluginmanager.register(PytestReporter(str(early_config.rootpath)))


def unittest_place(test: Any) -> dict[str, object]:
    """What is no method of a test class, such as a module that does not load, is known by its id."""
    module = type(test).__module__
    if module.partition(".")[0] in ("unittest", "doctest"):
        return {"name": [test.id()]}
    name = [type(test).__qualname__, test.id().rpartition(".")[2]]
    return {"file": getattr(sys.modules.get(module), "__file__", None), "name": name}


def follow_result(result: unittest.TestResult) -> None:
    journal = Journal("unittest")
    running: set[str] = set()

    def start(test: Any) -> None:
        running.add(test.id())
        journal.record("start", **unittest_place(test))

    def stop(test: Any) -> None:
        if test.id() in running:
            running.remove(test.id())
            journal.conclude(test.id(), unittest_place(test))

    def add(status: str, test: Any, error: Any = None) -> None:
        test = getattr(test, "test_case", test)
        journal.note(test.id(), status, f"{error[0].__name__}: {error[1]}" if error else "")
        if test.id() not in running:
            journal.conclude(test.id(), unittest_place(test))

    def follow(method: str, listener: Callable[..., None]) -> None:
        original = getattr(result, method)

        def followed(*given: Any, **named: Any) -> None:
            listener(*given, *named.values())
            original(*given, **named)

        setattr(result, method, followed)

    follow("startTest", start)
    follow("stopTest", stop)
    follow("addSuccess", lambda test: add("passed", test))
    follow("addSubTest", lambda test, _, error: add("failed" if error else "passed", test, error))
    for method in ("addSkip", "addExpectedFailure"):
        follow(method, lambda test, _: add("skipped", test))
    for method in ("addError", "addFailure", "addUnexpectedSuccess"):
        follow(method, lambda *arguments: add("failed", *arguments))


def follow_unittest() -> None:
    if is_nested():
        return
    import unittest

    def start_test_run(self: unittest.TestResult) -> None:
        if not is_nested():
            follow_result(self)

    unittest.TestResult.startTestRun = start_test_run  # type: ignore[method-assign]
