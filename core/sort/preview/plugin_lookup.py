"""Finding and checking the looks and layouts of plug-ins, and describing their errors."""

from collections.abc import Sequence
from typing import Any

from ...runtime.plugins import PLUGINS, Offer, describe_failure


def plugin_classes(kind: type) -> dict[str, Offer]:
    return PLUGINS.offers(lambda thing: isinstance(thing, type) and issubclass(thing, kind) and "name" in vars(thing))


def label_of(name: str, offer: Offer) -> str:
    return (offer.thing and vars(offer.thing).get("label")) or name


def describe_plugin_error(owner: type, method: str, error: BaseException) -> str:
    """Describe an error, located at the plug-in's last line in its traceback, or else at the method."""
    defined: list[Any] = [vars(each).get(method) for each in owner.__mro__]
    code = next((each.__code__ for each in defined if hasattr(each, "__code__")), None)
    if code is None:
        return describe_failure(error)
    words, file = describe_failure(error, code.co_filename), code.co_filename
    if words.startswith(f"{file}: "):  # it has no line yet
        return f"{file}, line {code.co_firstlineno}{words.removeprefix(file)}"
    return words


def check_names(cls: Any, noun: str, taken: Sequence[str]) -> None:
    if "name" not in vars(cls):
        if cls.__name__.startswith("_"):  # only a base for others
            return
        raise TypeError(f'{cls.__name__} needs a name of its own, like name = "my-{noun}"')
    if not (isinstance(cls.name, str) and cls.name and cls.name == cls.name.strip()):
        raise ValueError(f"the name of {cls.__name__} must be text, with no space at either end, not {cls.name!r}")
    if cls.name in taken:
        raise ValueError(f'{cls.__name__} can\'t be named "{cls.name}", which is a built-in {noun}')
    if not isinstance(cls.label, str):
        raise ValueError(f"the label of {cls.__name__} must be text, not {cls.label!r}")
