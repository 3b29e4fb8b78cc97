"""Reading a game's files again, as the start of writing them back."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from ...formats.containers.level_file import LevelFile
from ...formats.containers.level_writer import Json, LevelWriter
from ...pack.model import Pack
from ...runtime.cancelling import cancellable
from ..importers.colours import Colours
from ..importers.findings import Findings
from ..importers.game_format import GameFormat, decode_format
from ..importers.inference import open_document
from ..importers.reading import levels_in, read_boards
from ..importers.text_file import TextFile
from ..importers.tree_file import TreeFile
from .text_writer import TextWriter
from .tree_writer import TreeWriter
from .vocabulary import Vocabulary


def writers(files: Sequence[LevelFile], formats: Sequence[Json], pack: Pack) -> list[LevelWriter]:
    """Raises FileError."""
    colours, found = Colours(), dict[LevelFile, LevelWriter]()
    for saved in {id(each): each for each in formats}.values():
        own = [file for file, each in zip(files, formats, strict=True) if each is saved]
        found |= zip(own, _writers(decode_format(saved, "The game format"), colours, pack, own), strict=True)
    return [found[file] for file in files]


def _writers(form: GameFormat, colours: Colours, pack: Pack, files: Sequence[LevelFile]) -> list[LevelWriter]:
    documents = [open_document(file, form) for file in cancellable(files)]
    boards = read_boards(documents, form, colours)
    findings = Findings(documents, boards)
    findings.refuse_faults()
    levels, vocabulary, every = levels_in(documents, boards, findings), Vocabulary(boards, pack), iter(boards.all)
    found: list[LevelWriter] = []
    for document in documents:
        parts = vocabulary, list(islice(every, len(document.levels))), levels[document]
        assert isinstance(document, TreeFile | TextFile)
        writer = TreeWriter(document, *parts) if isinstance(document, TreeFile) else TextWriter(document, *parts)
        writer.reader = partial(_writer, form, colours, pack)
        found.append(writer)
    return found


def _writer(form: GameFormat, colours: Colours, pack: Pack, file: LevelFile) -> LevelWriter:
    return _writers(form, colours, pack, [file])[0]
