"""Finding plug-ins: Python that the user has installed, put in their folder, or named. A pack never brings any.

A plug-in offers whatever it has at its top level. Those who ask pick out what is theirs, by type.
"""

import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..storage.folders import plugin_folder
from .errors import FileError, cause_of
from .watchdog import DidNotReturn, Watchdog

ENTRY_POINTS = "pourwright.plugins"
MAX_BYTES = 2**22

_numbers = count(1)


class Rank(IntEnum):
    """A name from a source of a higher rank hides the same name from a lower one."""

    INSTALLED = 0
    NAMED = 1
    ADDED = 2


class Source(NamedTuple):
    """One plug-in, and what it offers."""

    origin: str
    rank: Rank
    things: tuple[Any, ...] = ()
    fault: str = ""  # why it could not be loaded, naming it


class Offer(NamedTuple):
    """What a name stands for, and which plug-ins define it."""

    thing: Any  # None if the name is ambiguous, or its file no longer loads
    origins: tuple[str, ...]


class Plugins:
    def __init__(self) -> None:
        self.revision = 0  # rises whenever what is on offer may have changed
        self._installed: list[Source] | None = None
        self._named: dict[str, Source] = {}
        self._added: dict[tuple[type, str], Source] = {}
        self._running: list[list[Any]] = []  # for each file that is running, what it has added
        self.lock = threading.RLock()  # hold it to keep other threads from loading or adding anything

    @property
    def faults(self) -> list[str]:
        return [source.fault for source in self._sources() if source.fault]

    @property
    def named_files(self) -> list[str]:
        with self.lock:
            return list(self._named)

    def load(self, path: Path) -> None:
        """Run a file now, again if it has been run before. Raises FileError."""
        with self.lock:
            key = str(path.resolve())
            source = self._run(path, Rank.NAMED, self._named.get(key))
            if not source.fault or key in self._named:
                self._named[key] = source
                self.revision += 1
        if source.fault:
            raise FileError("", source.fault)

    def add(self, thing: Any) -> None:
        """Offer something that the program has made. If a plug-in's file is running, it counts as that file's."""
        with self.lock:
            if self._running:
                self._running[-1].append(thing)
            else:
                self._added[type(thing), thing.name] = Source("the program", Rank.ADDED, (thing,))
                self.revision += 1

    def reload(self) -> None:
        """Read the folder and the named files afresh. A named file that is gone is forgotten."""
        with self.lock:
            named = [(Path(key), source) for key, source in self._named.items()]
            self._installed = None
            self._named = {str(path): self._run(path, Rank.NAMED, old) for path, old in named if path.exists()}
            self.revision += 1

    def forget(self) -> None:
        with self.lock:
            self._named, self._added = {}, {}
            self.reload()

    def _run(self, path: Path, rank: Rank, before: Source | None = None) -> Source:
        """Run a plug-in's file. If it now fails, it keeps its old names, so that no other takes their place."""
        self._running.append(added := [])
        try:
            source = _from_file(path, rank)
        finally:
            self._running.pop()
        return source._replace(things=(before.things if before else ()) if source.fault else (*source.things, *added))

    def offers(self, wanted: Callable[[Any], bool]) -> dict[str, Offer]:
        """The plug-in objects that pass `wanted`, by their `name`."""
        found: dict[str, list[tuple[Source, Any]]] = {}
        for source in self._sources():
            for thing in filter(wanted, source.things):
                found.setdefault(thing.name, []).append((source, thing))
        return {name: _best(rivals) for name, rivals in sorted(found.items())}

    def why_missing(self, noun: str, name: str, offers: dict[str, Offer]) -> str:
        if name in offers and len(offers[name].origins) > 1:
            return f'the {noun} "{name}" is defined more than once, in {" and ".join(offers[name].origins)}'
        if self.faults:
            return f'the {noun} "{name}" is missing, and a plug-in did not load: {self.faults[0]}'
        known = f" (there {'is' if len(offers) == 1 else 'are'} {', '.join(offers)})" if offers else ""
        remedy = f"put its plug-in in {plugin_folder()}, or load it (--rules FILE)"
        return f'the {noun} "{name}" is not installed{known}; {remedy}'

    def _sources(self) -> list[Source]:
        with self.lock:
            if self._installed is None:
                self._installed = []  # a plug-in may itself ask what there is
                files = sorted(path for path in plugin_folder().glob("*.py") if not path.name.startswith((".", "_")))
                self._installed = [*_from_entry_points(), *(self._run(path, Rank.INSTALLED) for path in files)]
                self.revision += 1
            return [*self._installed, *self._named.values(), *self._added.values()]


def _best(rivals: list[tuple[Source, Any]]) -> Offer:
    top = max(source.rank for source, _ in rivals)
    distinct = {id(it): (source.origin, None if source.fault else it) for source, it in rivals if source.rank == top}
    origins, things = zip(*distinct.values(), strict=True)
    return Offer(things[0] if len(things) == 1 else None, origins)


def _from_entry_points() -> Iterable[Source]:
    from importlib.metadata import entry_points

    for point in entry_points(group=ENTRY_POINTS):
        origin = f"the entry point {point.name} ({point.value})"
        try:
            with Watchdog(None):
                loaded = point.load()
        except (Exception, SystemExit) as error:  # noqa: BLE001  # a plug-in's boundary: reported
            yield Source(origin, Rank.INSTALLED, fault=f"{origin}: {describe_failure(error)}")
        else:
            yield Source(origin, Rank.INSTALLED, _top_level(loaded))


def _from_file(path: Path, rank: Rank) -> Source:
    """Compiled here and not imported, since a cached compilation can miss an edit made within the second."""
    module = ModuleType(f"pourwright_plugin_{next(_numbers)}")
    module.__file__ = file = str(path.absolute())
    try:
        with path.open("rb") as stream:
            text = stream.read(MAX_BYTES + 1)
    except OSError as error:
        return Source(str(path), rank, fault=f"{path}: can't be read: {cause_of(error)}")
    if len(text) > MAX_BYTES:
        return Source(str(path), rank, fault=f"{path}: it is larger than the limit of {MAX_BYTES >> 20} MB")
    sys.modules[module.__name__] = module  # dataclasses and numba look a function's module up there
    try:
        utf_16 = text[:2] in (b"\xff\xfe", b"\xfe\xff")  # as Notepad and PowerShell may save it
        code = compile(text.decode("utf-16") if utf_16 else text, file, "exec", dont_inherit=True)
        with Watchdog(None):
            exec(code, vars(module))
    except (Exception, SystemExit) as error:  # noqa: BLE001  # a plug-in's boundary: reported
        return Source(str(path), rank, fault=describe_failure(error, file))
    return Source(str(path), rank, _top_level(module))


def _top_level(loaded: Any) -> tuple[Any, ...]:
    values = [v for k, v in vars(loaded).items() if not k.startswith("_")] if type(loaded) is ModuleType else [loaded]
    return tuple(item for value in values for item in (value if isinstance(value, list | tuple) else (value,)))


def describe_failure(error: BaseException, file: str = "") -> str:
    """Describe an error in one line, located at the last line of `file` in its traceback."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, text = [error.lineno], error.msg
    place = f"{file}, line {lines[-1]}: " if lines and lines[-1] else f"{file}: " if file else ""
    if isinstance(error, DidNotReturn):
        return f"{place}{text}"
    return f"{place}{type(error).__name__}{': ' if text else ''}{' '.join(text.split())[:300]}"


PLUGINS = Plugins()
