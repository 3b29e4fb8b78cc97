"""A registry whose entries are imported on first use, so that work on one game does not load the others."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any, TypeVar

T = TypeVar("T")


class LazyRegistry(Mapping[str, T]):
    def __init__(self, names: dict[str, str], make: Callable[[Any], T] = lambda found: found) -> None:
        """Each name is `module:attribute`, and `make` turns that attribute into the entry."""
        self._keys = list(names)
        self._load = cache(lambda key: make(resolve_name(names[key])))

    def __getitem__(self, key: str) -> T:
        return self._load(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
