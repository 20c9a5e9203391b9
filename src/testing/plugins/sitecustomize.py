"""Python runs this as it starts. It follows unittest, then runs the file that it hides."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from types import ModuleType

_here = os.path.dirname(__file__)

# Code with no file is left out of the project's coverage.
_report = sys.modules["overseer_report"] = ModuleType("overseer_report")
vars(_report)["RUN"] = os.path.dirname(_here)
with open(os.path.join(_here, "overseer_report.py"), "rb") as _source:
    exec(compile(_source.read(), "<overseer>", "exec"), vars(_report))
_report.follow_unittest()

_hidden = PathFinder.find_spec("sitecustomize", sys.path[sys.path.index(_here) + 1 :])
if _hidden and _hidden.loader:
    _hidden.loader.exec_module(module_from_spec(_hidden))
