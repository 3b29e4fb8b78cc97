"""Gates, and the everyday names that designers know them by."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ...pack.model import Kept
from ...runtime.words import count


class Blocks(StrEnum):
    IN = "in"
    OUT = "out"
    BOTH = "both"


class Trigger(StrEnum):
    COMPLETED = "completed"  # this many tubes are complete
    COLOUR = "color"  # a tube of this colour is complete
    KEY = "key"  # this key has been collected
    MOVES = "moves"  # this many moves have been made


@dataclass(frozen=True, slots=True)
class Gate:
    blocks: Blocks
    trigger: Trigger | None = None  # without one, it never opens
    number: int = 0  # the trigger's
    kept: Kept = field(default_factory=dict, hash=False)
    unknown: Kept = field(default_factory=dict, hash=False)  # further triggers, which rule out a verdict

    @property
    def blocks_in(self) -> bool:
        return self.blocks is not Blocks.OUT

    @property
    def blocks_out(self) -> bool:
        return self.blocks is not Blocks.IN

    @property
    def kind(self) -> "GateKind":
        """A file may pair a trigger with any direction. Such a gate goes by the last kind with its trigger."""
        alike = [kind for kind in GATE_KINDS if kind.trigger is self.trigger]
        return next((kind for kind in alike if kind.blocks is self.blocks), alike[-1])

    @property
    def words(self) -> str:
        """To follow "tube 3"."""
        match self.trigger:
            case None:
                return self.kind.state
            case Trigger.COMPLETED:
                until = f"{count(self.number, 'tube')} {'is' if self.number == 1 else 'are'} complete"
            case Trigger.COLOUR:
                until = f"a tube of colour {self.number} is complete"
            case Trigger.KEY:
                until = f"key {self.number} is collected"
            case Trigger.MOVES:
                return f"{self.kind.state} for {count(self.number, 'more move')}"
        return f"{self.kind.state} until {until}"


class GateKind(NamedTuple):
    label: str
    blocks: Blocks
    trigger: Trigger | None
    state: str
    icon: str
    hint: str

    @property
    def key(self) -> str:
        return self.label.lower().replace(" ", "-")

    def gate(self, number: int = 0) -> Gate:
        return Gate(self.blocks, self.trigger, number if self.trigger else 0)


_UNTIL_COMPLETE = "until enough tubes are complete."
_UNTIL_COLOUR = "until a tube of its colour is complete."

GATE_KINDS = (
    GateKind("Locked", Blocks.BOTH, None, "is locked", "lock", "Nothing goes in or out, ever."),
    GateKind("Pour-in only", Blocks.OUT, None, "is pour-in only", "tray-arrow-down", "Nothing comes out."),
    GateKind("Take-only", Blocks.IN, None, "is take-only", "tray-arrow-up", "Nothing goes in."),
    GateKind("Frozen", Blocks.OUT, Trigger.COMPLETED, "is frozen", "snowflake", f"Nothing comes out {_UNTIL_COMPLETE}"),
    GateKind("Counter lock", Blocks.BOTH, Trigger.COMPLETED, "is locked", "counter", f"Shut {_UNTIL_COMPLETE}"),
    GateKind("Curtain", Blocks.BOTH, Trigger.COLOUR, "is behind a curtain", "curtains", f"Shut {_UNTIL_COLOUR}"),
    GateKind("Key lock", Blocks.BOTH, Trigger.KEY, "is locked", "key-variant", "Shut until its key is uncovered."),
    GateKind("Cork", Blocks.BOTH, Trigger.MOVES, "is corked", "timer-sand", "Shut for a number of moves."),
)
