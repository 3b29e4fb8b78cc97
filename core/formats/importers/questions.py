"""What a game offers for levels that come from elsewhere, and how it asks about what a file can't say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn, Protocol, TypeVar

from ...game.editing import Knob
from ...pack.model import Level
from ...runtime.errors import FileError

P = TypeVar("P")

Answers = Mapping[str, Any]  # by the keys of questions' knobs
OVERRIDE = "override"  # among answers, when true: they hold even where the file says otherwise, as flags do


class Question(NamedTuple):
    """Something that the file can't say. The knob's default is what was assumed, or answered."""

    knob: Knob
    assumed: str  # as a clause, with the flag that says otherwise; empty once it is answered


class ImportOption(NamedTuple):
    """An option of `convert`, which answers the question with this key. It has flags, limits or choices."""

    key: str
    help: str
    flags: Mapping[str, str] = {}  # two opposite flags, each with its answer
    limits: tuple[int, int] | None = None
    choices: Mapping[str, str] = {}  # the words allowed, each with its answer


class ImportQuestions:
    """The reading of one file: the answers at hand, and the questions and notices that come up."""

    def __init__(self, file: object, answers: Answers) -> None:
        self.file = file
        self.asked: dict[str, Question] = {}
        self.notices: dict[str, None] = {}
        given = {key: answer for key, answer in answers.items() if key != OVERRIDE}
        self.overrides: Answers = given if answers.get(OVERRIDE) else {}  # the answers, if they overrule the file
        self.overrides_applied = False
        self._answers = answers

    def ask(self, knob: Knob, guess: Any, assumed: str) -> Any:
        """The answer if there is one, or else the guess. Either way the question is recorded, for the user to see."""
        answered = knob.key in self._answers
        value = self._answers[knob.key] if answered else guess
        if knob.key not in self.asked:
            self.asked[knob.key] = Question(replace(knob, default=value), "" if answered else assumed)
        return value

    def note(self, *sentences: str) -> None:
        self.notices |= dict.fromkeys(sentences)

    def fail(self, cause: str, place: str = "") -> NoReturn:
        raise FileError(self.file, cause, place)


class ForeignFormats(Protocol[P]):
    """Foreign levels are put in the shape of our own JSON, so that one decoder checks them all."""

    options: Sequence[ImportOption]

    def from_json(self, value: Any, questions: ImportQuestions) -> dict[str, Any] | None:
        """None if it holds nothing like a level."""
        ...

    def from_text(self, text: str, questions: ImportQuestions) -> dict[str, Any]: ...

    def to_text(self, levels: Sequence[Level]) -> str | None:
        """Text that reads back as the same boards, with no question. None if that can't be had."""
        ...

    def overridden(self, puzzle: P, overrides: Answers) -> P:
        """A level that left nothing open, changed as the overrides say."""
        ...
