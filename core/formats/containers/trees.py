"""A text of nested lists and objects, in which one value can be changed while all else keeps its bytes."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...runtime.errors import FileError
from ..json.json_text import parse_json
from .splicing import Item, in_place, joined_like, spliced


class Node(NamedTuple):
    """Where a value stands."""

    lead: int  # where its key begins; `start` if it has none
    start: int
    end: int
    value: Any
    inner: Sequence["Node"] | None = None  # if they are known already


class Tree:
    """The part that all syntaxes share."""

    text: str
    root: Node

    def children(self, node: Node) -> Sequence[Node]:
        raise NotImplementedError

    def fresh(self, value: Any, node: Node) -> str:
        """The text of a value that takes a node's place."""
        raise NotImplementedError

    def member(self, key: str, value: Any) -> str:
        raise NotImplementedError

    def gap(self, node: Node) -> str:
        """What would stand between the node's first child and a second."""
        raise NotImplementedError

    def rewritten(self, node: Node, new: Any, model: Node | None = None) -> str:
        """The node's text with a new value. Where an empty list is filled, `model` shows how its neighbours look."""
        old = node.value
        if old == new:
            return self.text[node.start : node.end]
        if not old and new and model and model.value and type(model.value) is type(new):
            return self.rewritten(model, new)
        if not (old and new and isinstance(new, list | dict) and type(old) is type(new)):
            return self.fresh(new, node)
        children = self.children(node)
        models = self.children(model) if model and type(model.value) is type(old) else ()
        if isinstance(new, list):
            longest = max((*children, *models), key=lambda child: child.end - child.start)
            patterns = [*children, *[children[-1]] * len(new)]
            texts = (self.rewritten(child, item, longest) for child, item in zip(patterns, new, strict=False))
            items = in_place(texts, len(children))
        else:
            items = self._members(node, new, dict(zip(model.value, models, strict=True)) if model and models else {})
        start, end, text = joined_like(
            self.text, [(child.lead, child.end) for child in children], items, self.gap(node)
        )
        return spliced(self.text[node.start : node.end], [(start - node.start, end - node.start, text)])

    def _members(self, node: Node, new: dict[str, Any], models: dict[str, Node]) -> list[Item]:
        items: list[Item] = [
            (index, self.text[child.lead : child.start] + self.rewritten(child, new[key], models.get(key)))
            for index, (key, child) in enumerate(zip(node.value, self.children(node), strict=True))
            if key in new
        ]
        return items + [(None, self.member(key, value)) for key, value in new.items() if key not in node.value]


_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")


class JsonTree(Tree):
    """One JSON value, or several in a row, which make a list."""

    def __init__(self, text: str, root: Node) -> None:
        self.text, self.root = text, root

    @classmethod
    def of_one(cls, text: str, value: Any) -> "JsonTree":
        start = len(text) - len(text.lstrip())
        return cls(text, Node(start, start, len(text.rstrip()), value))

    @classmethod
    def of_several(cls, text: str, file: object) -> "JsonTree | None":
        """None unless the text starts with a value and goes on. Raises FileError for a fault in a later one."""
        nodes, at = list[Node](), _skip(text, 0)
        while at < len(text):
            try:
                end = _DECODER.raw_decode(text, at)[1]
            except json.JSONDecodeError as error:
                if not nodes:
                    return None
                place = f"line {error.lineno}, column {error.colno}"
                raise FileError(file, f"not valid JSON: {error.msg.lower()}", place) from None
            except (ValueError, RecursionError):
                return None
            nodes.append(Node(at, at, end, parse_json(text[at:end], file)))
            at = _skip(text, end)
        if len(nodes) < 2:
            return None
        return cls(text, Node(nodes[0].start, nodes[0].start, nodes[-1].end, [node.value for node in nodes], nodes))

    def children(self, node: Node) -> Sequence[Node]:
        if node.inner is not None:
            return node.inner
        text, found, end = self.text, [], node.start + 1
        for value in node.value.values() if isinstance(node.value, dict) else node.value:
            lead = start = _skip(text, end)
            if isinstance(node.value, dict):
                start = _skip(text, _DECODER.raw_decode(text, lead)[1])
            end = _DECODER.raw_decode(text, start)[1]
            found.append(Node(lead, start, end, value))
        return found

    @property
    def _spaced(self) -> bool:
        return bool(re.search(r"[,:] ", self.text[:2000]))

    def fresh(self, value: Any, node: Node | None = None) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(", ", ": ") if self._spaced else (",", ":"))

    def member(self, key: str, value: Any) -> str:
        return self.fresh({key: value})[1:-1]

    def gap(self, node: Node) -> str:
        indent = self.text[node.start + 1 : self.children(node)[0].lead]
        return "," + (indent or (" " if self._spaced else ""))


def _skip(text: str, at: int) -> int:
    found = _BETWEEN.match(text, at)
    return found.end() if found else at
