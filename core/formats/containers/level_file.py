"""One of another program's level files: its bytes, and what kind of container they are."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import Any

from ...runtime.errors import FileError, Refusal
from ..json.json_text import FORMAT, TOO_DEEP, decode_text, encoded_like, parse_json, parse_pack, refuse_conflicts
from .trees import JsonTree, Tree

JSON, YAML, TEXT, WORKBOOK = "json", "unity-yaml", "text", "xlsx"
NEXT_SHEET = "\f\n"  # stands between the sheets in a workbook's text

_KEYED = re.compile(r"""[{,]\s*["'“][^"'”\n]{1,80}["'”]\s*:|\A\s*\{\s*(["'“][^,]*)?\Z""")  # only JSON has keys
_FENCE = re.compile(r"\A[\s\ufeff]*```\w*|```\s*\Z|\A\ufeff+")  # as chats and wikis hand JSON over
# JSON after comments, or as the value in a script
_SCRIPT = re.compile(r"(?:\s*+//.*+)*+\s*+(?:[\w. ]{1,60}=|export default)?\s*+(?=[\[{])")
_YAML = re.compile(r"^(%YAML |--- !u!|\w++:(?:\s*+#.*+)*+\s*\n *+- (\[|- |\w\w++:))", re.MULTILINE)
_NOT_LEVELS = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF", b"8BPS"): (
        "it is a picture, and no level file. Paint its board in the editor, or import the file that the game reads. "
        "In a Rinse pack, the Level menu makes a board of a picture"
    ),
    (b"\xd0\xcf\x11\xe0",): "it is an old Office file; save it as .xlsx or CSV",
    (b"UnityFS",): "it is a built Unity bundle; import the .asset or text files that it was made from",
}


class LevelFile:
    def __init__(self, name: str, content: bytes | str, shown: object = None) -> None:
        """`name` is its path within its folder, and `shown` stands for it in messages."""
        self.name, self.shown, self._content = name, name if shown is None else shown, content
        self.notices: tuple[str, ...] = ()

    @property
    def data(self) -> bytes:
        return self._content if isinstance(self._content, bytes) else self._content.encode("utf-8", "replace")

    @cached_property
    def text(self) -> str:
        """Raises FileError, as do the others."""
        if isinstance(self._content, str):
            return self._content
        for starts, advice in _NOT_LEVELS.items():
            if self._content.startswith(starts):
                raise FileError(self.shown, advice)
        text, self.notices = decode_text(self._content, self.shown)
        return text

    @cached_property
    def container(self) -> str:
        if isinstance(self._content, bytes) and self._content.startswith(b"PK\x03\x04"):
            return WORKBOOK
        return TEXT if self.tree is None else JSON if isinstance(self.tree, JsonTree) else YAML

    @property
    def value(self) -> Any:
        """Of JSON or YAML."""
        return self.tree and self.tree.root.value

    @cached_property
    def tree(self) -> Tree | None:
        text = self.text
        if "```" in text or text.startswith("\ufeff"):
            text = _FENCE.sub(lambda found: " " * len(found[0]), text)
        if FORMAT not in text[:4096] and (script := _SCRIPT.match(text)) and script[0].strip():
            body = text[script.end() :].rstrip().removesuffix(";")
            with suppress(FileError):
                return JsonTree.of_one(blanked := " " * script.end() + body, parse_json(blanked, self.shown))
        if re.match(r"\s*([\[{]|\Z)", text) or (_KEYED.search(text, 0, 4096) and not _YAML.search(text, 0, 4096)):
            return self._json(text)
        refuse_conflicts(text, self.shown)
        if _YAML.search(text, 0, 4096):
            from .unity_yaml import YamlTree  # its library is slow to load

            return YamlTree(text, self.shown)
        return None

    def _json(self, text: str) -> Tree | None:
        try:
            return JsonTree.of_one(text, parse_pack(text, self.shown))
        except FileError as error:
            refuse_conflicts(text, self.shown)
            keyed = _KEYED.search(text, 0, 2**16) or TOO_DEEP in str(error)
            try:
                several = JsonTree.of_several(text, self.shown) if re.match(r'\s*(\{\s*"|\[\s*[\[{])', text) else None
            except FileError:
                if keyed:
                    raise
                return None
            if several is None and (keyed or not text.strip()):
                raise
            return several

    @cached_property
    def sheets(self) -> dict[str, str]:
        from .workbook import sheets_of  # its library is slow to load

        return sheets_of(self.data, self.shown)

    def sheet_names(self, sheet: str) -> list[str]:
        """That one, or all if it is empty."""
        if sheet and sheet not in self.sheets:
            raise FileError(self.shown, f'it has no sheet "{sheet}"')
        return [sheet] if sheet else list(self.sheets)

    def lines(self, sheet: str = "") -> str:
        """The text of any container."""
        if self.container != WORKBOOK:
            return self.text
        return NEXT_SHEET.join(self.sheets[name] for name in self.sheet_names(sheet))

    def with_lines(self, text: str, sheet: str = "") -> bytes:
        """The reverse of `lines`. Raises Refusal."""
        if text == self.lines(sheet):
            return self.data
        if self.container == WORKBOOK:
            from .workbook import with_sheets

            texts = dict(zip(self.sheet_names(sheet), text.split(NEXT_SHEET), strict=True))
            return with_sheets(self.data, self.sheets, texts)
        try:
            return encoded_like(text, self.data)
        except UnicodeEncodeError as error:
            raise Refusal(f'the encoding of {self.name} has no "{text[error.start]}"') from None


def natural_path_key(path: PurePath) -> tuple[list[list[str | int]], str]:
    """Puts level 2 before level 10."""
    parts = (re.split(r"([0-9]+)", part.casefold()) for part in (*path.parent.parts, path.stem))
    return [[int(piece) if n % 2 else piece for n, piece in enumerate(pieces)] for pieces in parts], path.name
