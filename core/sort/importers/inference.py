"""Finding the format of files that have none saved: each proposal is tried, and judged by the levels that come out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from ...colour.palette import MAX_COLOUR
from ...formats.containers.level_file import LevelFile
from ...formats.importers.questions import Answers
from ...formats.json.models import BadValue
from ...runtime.cancelling import cancellable
from ...runtime.errors import FileError
from .boards import Board, Boards, words_of
from .cells import cell, colour_in, is_number
from .colours import Colours
from .game_format import GameFormat, encode_format
from .mapping import MARKERS, as_answered
from .raw_level import Document, RawLevel
from .text_file import TextFile
from .text_proposals import refined_text_formats, text_formats
from .tree_file import TreeFile
from .tree_proposals import Shapes, names_levels, names_tubes

# Proposals are first tried on this much, and only the best on the whole.
_FILES, _CHARACTERS, _LEVELS = 12, 4000, 24
_FINALISTS = 4
_PUNCTUATION = re.compile(r"^(?!rgb\().*([\[\](){},;|:/=\t]|\d \d)")
_LIKELY = 0.45  # the least likeness of a draft that is taken for a level


class Marks(NamedTuple):
    """What speaks for the reading of a valid level, the weightiest first. In a `Merit`, each is summed over levels."""

    exact: int = 0  # each colour fills one tube
    even: int = 0  # or would, at a higher capacity
    full: int = 0  # a tube shows the capacity, and most hold more than one unit
    regular: int = 0  # padding makes all tubes alike
    mixed: int = 0  # it is not won already
    room: int = 0  # there is a free slot


class Merit(NamedTuple):
    """The earlier counts for more. Amounts are of the file, in the measure of `RawLevel.size`."""

    named: int  # how many of "levels" and "bottles", or keys like them, lead to its valid levels
    valid: int
    likeness: float  # of the other levels to valid ones
    marks: Marks
    plain: int  # minus the number of rare settings
    sound: int  # minus the number of levels that could not be read


class Trial:
    """Some files in one format."""

    def __init__(self, form: GameFormat, documents: Sequence[Document], levels: Sequence[RawLevel]) -> None:
        """Raises BadValue."""
        self.form, self.documents = form, documents
        self.boards = Boards(levels, form, Colours())
        rare = (form.row in ("tubes", "unit"), form.flat, form.line_end, form.label_columns, form.count_line)
        rare += (form.tube_separator and not form.is_tree,)
        rare += (form.headers != "words", form.empty_lines == "nothing", form.hidden_marker, form.case_matters)
        self._rare = sum(map(bool, rare))
        self._blanks = any(document.blanks for document in documents)
        self._junk = {colour for colour, text in self.boards.colours.texts.items() if _PUNCTUATION.search(text)}
        judged = [(board, self._marks(board)) for board in cancellable(self.boards.all)]
        valid = [(board.raw.size, marks) for board, marks in judged if marks]
        total = Marks(*(sum(size for size, marks in valid if marks[n]) for n in range(len(Marks._fields))))
        likeness = round(sum((board.raw.size or 1) * self._likeness(board) for board, marks in judged if not marks), 3)
        named = 2 * names_levels(form) + names_tubes(form) if total.mixed else 0
        faults = sum(bool(level.fault) for level in levels)
        self.merit = Merit(named, sum(size for size, _ in valid), likeness, total, -self._rare, -faults)

    def _has_junk(self, board: Board) -> bool:
        """Whether some of its colours are punctuation, or several words that were not cut apart."""
        return bool(self._junk) and any(not self._junk.isdisjoint(stack.units) for stack in board.stacks)

    def _marks(self, board: Board) -> Marks | None:
        """None if it is invalid, or if a misread level could well be as valid by chance."""
        if not self.boards.is_valid(board) or self._has_junk(board):
            return None
        capacity, ends = self.boards.capacity(board), board.ends
        even = len(set(board.counts)) == 1 and board.counts[0] in (capacity, *board.capacities)
        exact = even and board.counts[0] == capacity
        filled = len(board.heights) - board.heights.count(0)
        full = capacity in (board.fullest, board.slots) and 2 * board.heights.count(1) <= filled
        if self.form.first_color == 0 and not even and any(set(stack.units) == {1} for stack in board.stacks):
            return None  # a tube of noughts is an empty one
        convincing = exact and full and capacity == board.fullest if self._rare else even or capacity > 2
        if not convincing and "capacity" not in board.raw.fields:
            return None
        room = sum(board.counts) < capacity * len(board.stacks)
        hanging = "bottom" in ends and self.form.setting("layout", board.raw.fields) == "columns"
        padded = (stack.slots for stack in board.stacks if stack.units or (self.form.padding and not self._blanks))
        alike = not (room and (ends or self.form.padding)) or set(padded) <= {capacity}
        mixed = filled > len(board.counts) or any(len(set(stack.units)) > 1 for stack in board.stacks)
        return Marks(exact, even, full, alike and len(ends) < 2 and not hanging, mixed, room)

    def _likeness(self, board: Board) -> float:
        """From 0 to 1. Where the file itself says what is what, any draft may be a level."""
        fields, total = board.raw.fields, sum(board.counts)
        stated = names_tubes(self.form) if self.form.is_tree else "capacity" in fields or board.raw.headed
        least = 0.5 if stated and not self.form.flat and (len(board.stacks) != 1 or self.form.is_ours) else 0
        if self._has_junk(board):
            return 0
        if board.raw.certain:  # no other reading may hide its fault
            return 0.9
        if len(board.stacks) < 2 or board.fullest < 2:
            return least * 0.98 ** (self._rare + 1)
        capacity, lengths = self.boards.capacity(board) or 1, Counter(s.slots for s in board.stacks if s.units)
        repeated = sum(number for number in board.counts if number > 1) / total
        balanced = sum(number for number in board.counts if number % capacity == 0) / total
        likeness = (least or 0.6 * repeated * max(lengths.values()) / lengths.total()) + 0.4 * balanced
        return likeness * (0.5 if 2 * lengths[1] > lengths.total() and not least else 1) * 0.98**self._rare

    @property
    def is_perfect(self) -> bool:
        return 0 < self.merit.marks.exact == self.merit.marks.full == sum(each.size for each in self.documents)

    @property
    def is_likely(self) -> bool:
        size = sum(board.raw.size or 1 for board in self.boards.all)
        return bool(self.merit.valid) or self.merit.likeness >= _LIKELY * size > 0

    def puzzles(self) -> Iterator[object]:
        for board in self.boards.all:
            names: dict[int, int] = {}
            yield [([names.setdefault(u, len(names)) for u in each.units], each.marked) for each in board.stacks]


def open_document(file: LevelFile, form: GameFormat, *, sample: bool = False) -> Document:
    """Raises FileError."""
    if file.container != form.container and (form.container != "text" or file.container == "xlsx"):
        raise FileError(file.shown, f"the format is for {form.container} files, but this is {file.container}")
    if form.is_tree:
        return TreeFile(file, form, _LEVELS if sample else None)
    return TextFile(file, form, _CHARACTERS if sample else None)


class Inference:
    """For files of one kind of container. `trials` are those on the whole, the best first."""

    def __init__(self, files: Sequence[LevelFile], answers: Answers) -> None:
        """Raises FileError."""
        self._files, self._answers = files, answers
        self.failures: list[FileError] = []
        self.shapes = Shapes(files) if files[0].container in ("json", "unity-yaml") else None
        proposed = self.shapes.formats(answers.get("units", "")) if self.shapes else text_formats(files)
        self.sampled = self._sampled(proposed)
        self.trials: list[Trial] = []
        finalists = {id(t.documents): t for t in reversed(self.sampled) if t.merit[:2] == self.sampled[0].merit[:2]}
        likely = sorted((each for each in finalists.values() if each.is_likely), key=self.sampled.index)
        for trial in likely[:_FINALISTS]:
            settled = self.trials and (self.trials[0].is_perfect or not trial.merit.valid)
            if not settled or (trial.merit == self.sampled[0].merit and differ(trial, self.sampled[0])):
                self.trials = _best_first([*self.trials, *self._on_the_whole(trial)])

    def _sampled(self, proposed: Iterable[GameFormat]) -> list[Trial]:
        """Rare settings are tried only while no format is perfect, and on the most promising."""
        files = self._files[:: -(-len(self._files) // _FILES)]
        seen, trials = set[str](), list[Trial]()
        for promising in (24, 4, 4, 0):
            for form in (as_answered(form, self._answers) for form in proposed):
                if (key := repr(encode_format(form))) not in seen:
                    seen.add(key)
                    trials += self._trials(form, self._documents(files, partial(open_document, form=form, sample=True)))
            trials = _best_first(trials)
            if not trials or trials[0].is_perfect:
                break
            proposed = [form for trial in trials[:promising] for form in _refined(trial)]
        return trials

    def _documents(self, files: Sequence[LevelFile], read: Callable[[LevelFile], Document]) -> list[Document]:
        documents = []
        for file in cancellable(files):
            try:
                documents.append(read(file))
            except FileError as error:
                self.failures.append(error)
        return documents

    def _trials(self, form: GameFormat, documents: list[Document]) -> list[Trial]:
        """One for each thing that the words could mean. In a large file, only for those that do best on a part."""
        levels = [level for document in documents for level in document.levels]
        if form.columns and not any(level.headed for level in levels):  # it is not cut where the mapped headings are
            return []
        try:
            forms = [as_answered(each, self._answers) for each in _wordings(form, levels, self._answers)]
            if len(forms) > 1 and len(levels) > 400:
                parts = _best_first([Trial(each, documents, levels[:: len(levels) // 200]) for each in forms])
                forms = [each.form for each in parts if each.merit == parts[0].merit]
            return [Trial(each, documents, levels) for each in forms if documents]
        except BadValue as error:
            self.failures.append(error.in_file(self._files[0].shown))
            return []

    def _on_the_whole(self, trial: Trial) -> list[Trial]:
        if len(trial.documents) == len(self._files) and all(each.is_whole for each in trial.documents):
            return [each for each in self.sampled if each.documents is trial.documents]
        form = trial.documents[0].form
        return self._trials(form, self._documents(self._files, partial(open_document, form=form)))


def differ(one: Trial, other: Trial) -> bool:
    return any(a != b for a, b in zip_longest(one.puzzles(), other.puzzles()))


def _best_first(trials: list[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: trial.merit, reverse=True)


def _refined(trial: Trial) -> Iterator[GameFormat]:
    document, words = trial.documents[0], list(map(str, trial.boards.meanings))
    form = document.form
    if isinstance(document, TextFile):
        yield from refined_text_formats(document)
    elif not form.unit_separator:
        yield form.but(layout="columns")
    if any(len(word) == 1 and word != word.swapcase() and word.swapcase() in words for word in words[:200]):
        yield form.but(case_matters=True)
    for marker in MARKERS:
        if any(marker.strip("{}")[0] in word and (len(word) > 1 or not word.isalpha()) for word in words[:200]):
            yield form.but(hidden_marker=marker)


def _wordings(form: GameFormat, levels: Sequence[RawLevel], answers: Answers) -> Iterator[GameFormat]:
    """0 may be padding or a colour. So may X and E, where they fill a tube."""
    words = words_of(levels)
    large = [word for word in words if is_number(text := cell(str(word))) and abs(int(text)) > MAX_COLOUR]
    form = form.but(rgb=form.rgb or any(not isinstance(word, str) or len(word.strip()) != 6 for word in large))
    colours = {word: colour_in(word, form)[0] for word in words}
    filler = "0" if "0" in colours.values() else next((each for each in "xXeE" if each in colours.values()), "")
    if filler.isalpha() and not any(
        {colours[word] for word in tube} == {filler} for each in levels for tube in each.tubes
    ):
        filler = ""
    forms = {"empty": form.but(padding=filler), "colour": form.but(first_color=0 if filler == "0" else 1)}
    for each in [forms[answers["zero"]]] if "zero" in answers else forms.values() if filler else [form]:
        pads = {word for word, colour in colours.items() if colour in ("", each.padding)}
        yield each.but(slots_are_capacity=True) if pads and each.is_tree and _have_own_sizes(levels, pads) else each


def _have_own_sizes(levels: Sequence[RawLevel], pads: set[object]) -> bool:
    ragged = [level.tubes for level in levels if len(sizes := set(map(len, level.tubes))) > 1 and 0 not in sizes]
    return any(len(tube) > 1 and pads.issuperset(tube) for tubes in ragged for tube in tubes)


def has_runs(trial: Trial) -> str:
    """A word such as "red x2", if there is one."""
    words = list(trial.boards.colours.texts.values())
    runs = [word for word in words if re.fullmatch(r"(.+ )?x ?\d+|.*× ?\d+", word)]
    return runs[0] if runs and not all(word[0] in "xX" for word in words) else ""
