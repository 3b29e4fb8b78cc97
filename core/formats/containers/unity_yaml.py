"""Unity's YAML, read from the parser's events, so that no tag can construct an object."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from ...runtime.errors import FileError
from ..json.json_text import MAX_DEPTH, TOO_DEEP
from .splicing import line_at, line_break_of
from .trees import Node, Tree

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # only its parser is used
_UNITY = re.compile(r"^(%.*|(?<=^---) .*)|(?<=^---) !u!.*", re.MULTILINE)  # what other YAML parsers refuse
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")  # longer ones, and those with a leading zero, are hex arrays
_WORDS = {"true": True, "false": False, "null": None}
_PLAIN = re.compile(r"(?!true$|false$|null$)\w([\w .;|-]*[\w;|])?", re.IGNORECASE)


class YamlTree(Tree):
    """Several documents make a list. A value's node starts right after the colon of its key."""

    def __init__(self, text: str, file: object) -> None:
        self.text, self._file = text, file
        events = yaml.parse(_UNITY.sub(lambda found: " " * len(found[0]), text), _LOADER)
        try:
            nodes = [self._node(next(events), events, 0) for each in events if type(each) is yaml.DocumentStartEvent]
        except yaml.YAMLError as error:
            mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "it has control characters")
            raise FileError(file, f"not valid YAML: {cause}", f"line {mark.line + 1}" if mark else "") from None
        self.root = nodes[0] if len(nodes) == 1 else Node(0, 0, len(text), [node.value for node in nodes], nodes)

    def _fail(self, cause: str, offset: int) -> FileError:
        return FileError(self._file, cause, f"line {line_at(self.text, offset)}")

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        start, kind = event.start_mark.index, type(event)
        if kind is yaml.ScalarEvent:
            text, end = event.value, event.end_mark.index
            if start == end and self.text[end : end + 1] == " ":  # Unity writes a space before an empty value
                end += 1
            value = text if event.style else int(text) if _WHOLE.fullmatch(text) else _WORDS.get(text, text)
            return Node(start, start, end, value, ())
        if kind is yaml.AliasEvent:
            raise self._fail("it has a YAML alias, which is not read; write the value out", start)
        if depth > MAX_DEPTH:
            raise self._fail(TOO_DEEP, start)
        inner = []
        while not isinstance(last := next(events), yaml.CollectionEndEvent):
            inner.append(self._node(last, events, depth + 1))
        end = last.end_mark.index if event.flow_style else inner[-1].end
        if kind is yaml.SequenceStartEvent:
            return Node(start, start, end, [node.value for node in inner], inner)
        value, members = {}, []
        for key, node in zip(inner[::2], inner[1::2], strict=True):
            if str(key.value) in value:
                raise self._fail(f'"{key.value}" is given twice; keep the one that is meant', key.start)
            value[str(key.value)] = node.value
            members.append(Node(key.start, self.text.find(":", key.end) + 1, node.end, node.value, node.inner))
        return Node(start, start, end, value, members)

    def children(self, node: Node) -> Sequence[Node]:
        return node.inner or ()

    def fresh(self, value: Any, node: Node) -> str:
        text = "" if value == "" and node.lead < node.start else _flow(value)
        return f" {text}" if node.lead < node.start else text

    def member(self, key: str, value: Any) -> str:
        return f"{_flow(key)}: {_flow(value)}"

    def gap(self, node: Node) -> str:
        lead = self.children(node)[0].lead
        if self.text[node.start : lead].lstrip().startswith(("[", "{")):
            return ", "
        indent = lead - self.text.rfind("\n", 0, lead) - 1
        return line_break_of(self.text) + ("- " if isinstance(node.value, list) else "").rjust(indent)


def _flow(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    return value if isinstance(value, str) and _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
