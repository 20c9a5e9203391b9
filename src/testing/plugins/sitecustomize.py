"""Python runs this as it starts. It follows unittest, then runs the file that it hides."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

import overseer_report

overseer_report.follow_unittest()

_here = os.path.dirname(__file__)
_hidden = PathFinder.find_spec("sitecustomize", sys.path[sys.path.index(_here) + 1 :])
if _hidden and _hidden.loader:
    _hidden.loader.exec_module(module_from_spec(_hidden))
