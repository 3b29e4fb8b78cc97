"""Finding the looks and layouts of plug-ins, and wording what goes wrong in them."""

from typing import Any

from ...runtime.plugins import PLUGINS, Offer, describe_failure


def plugin_classes(kind: type) -> dict[str, Offer]:
    return PLUGINS.offers(lambda thing: isinstance(thing, type) and issubclass(thing, kind) and "name" in vars(thing))


def label_of(name: str, offer: Offer) -> str:
    return (offer.thing and vars(offer.thing).get("label")) or name


def describe_plugin_error(owner: type, method: str, error: BaseException) -> str:
    """Words for an error, with the plug-in's last line that it came through, or else the method's first."""
    defined: list[Any] = [vars(each).get(method) for each in owner.__mro__]
    code = next((each.__code__ for each in defined if hasattr(each, "__code__")), None)
    if code is None:
        return describe_failure(error)
    words, file = describe_failure(error, code.co_filename), code.co_filename
    if words.startswith(f"{file}: "):  # it has no line yet
        return f"{file}, line {code.co_firstlineno}{words.removeprefix(file)}"
    return words
