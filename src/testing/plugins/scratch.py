"""Python runs this as it starts in a scratch copy. It leads editable installs from the original into the copy."""

from __future__ import annotations

import atexit
import os
import sys
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location

TYPE_CHECKING = False  # Importing `typing` would slow every Python that the tests start.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

HERE = os.path.dirname(__file__)
with open(os.path.join(HERE, "places"), "rb") as _places:
    ORIGINAL, COPY, ESCAPES = os.fsdecode(_places.read()).split("\0")


def moved(path: str) -> str | None:
    """Where the copy has a path of the original. Installed packages are used where they are."""
    folder, name = os.path.split(path)
    real = os.path.realpath(path) if os.path.isdir(path) else os.path.join(os.path.realpath(folder), name)
    if not (real + os.sep).startswith(ORIGINAL + os.sep) or "site-packages" in real.split(os.sep):
        return None
    in_copy = COPY + real[len(ORIGINAL) :]
    return None if os.path.realpath(in_copy) == real else in_copy


class Moving:
    """A finder that an editable install has added, with what it finds moved into the copy."""

    def __init__(self, finder: object) -> None:
        self.finder = finder

    def __getattr__(self, name: str) -> object:
        return getattr(self.finder, name)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec: ModuleSpec | None = getattr(self.finder, "find_spec", lambda *_: None)(name, path, target)
        origin = spec and spec.origin and moved(spec.origin)
        if not origin:
            return spec
        return spec_from_file_location(name, origin) if os.path.exists(origin) else None


def note_escapes() -> None:
    files = [getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())]
    escaped = [file for file in files if isinstance(file, str) and file.startswith(ORIGINAL) and moved(file)]
    if escaped:
        with open(ESCAPES, "a") as notes:
            notes.write(os.path.relpath(escaped[0], ORIGINAL) + "\n")


sys.path[:] = [moved(entry) or entry for entry in sys.path]
_standard: tuple[object, ...] = (BuiltinImporter, FrozenImporter, PathFinder)
sys.meta_path[:] = [finder if finder in _standard else Moving(finder) for finder in sys.meta_path]
atexit.register(note_escapes)

_hidden = PathFinder.find_spec("sitecustomize", sys.path[sys.path.index(HERE) + 1 :])
if _hidden and _hidden.loader:
    _hidden.loader.exec_module(module_from_spec(_hidden))
