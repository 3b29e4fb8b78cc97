"""Aequor in motion: the queue of moves, and the tool under the pointer."""

import math
from dataclasses import replace

from ...game.editing import Spot
from ...game.session import Event, EventKind
from ...pack.style import Style
from ...preview import eases
from ...preview.move_queue import ReelShow, Showing
from ...preview.ramps import Glide
from .. import rules
from ..level import Chamber, Move
from .guides import Guide, guide, perch
from .layout import Layout
from .move_animation import USUAL, Reel
from .scene import Pose, Scene, at_rest


class AequorShow(ReelShow[Reel, Scene]):
    def __init__(self, style: Style) -> None:
        super().__init__(style, at_rest)
        self.chamber = Chamber(1, (0,), (0,), (), 0, 0)  # the session's
        self.layout = Layout(1, 1)
        self._aspect = 1.0
        self._aimed: Move | None = None
        self._held: Move | None = None  # the last that was aimed, while its tool fades
        self._hinted: Move | None = None
        self._x, self._y, self._seen = Glide(), Glide(), Glide()  # the aimed tool's place and opacity
        self._shake, self._pulse = Glide(), Glide()

    @property
    def extent(self) -> tuple[float, float]:
        return self.layout.extent

    @property
    def scene(self) -> Scene:
        scene = self._scene(self.chamber)
        return replace(scene, pose=None) if self._cues and self._cues[0].rewinds else scene

    @property
    def shake(self) -> float:
        """How far the whole chamber is to the right of its place."""
        return 0.2 * self.layout.tool * eases.shake(self._shake.share) if self._shake.moving else 0.0

    @property
    def guides(self) -> list[Guide]:
        """They speak of the session's chamber, and so wait until the picture has caught up."""
        guides: list[Guide] = []
        held, hinted = (None, None) if self._cues else (self._legal(self._held), self._legal(self._hinted))
        if held and self._seen.value and held != hinted:
            pose = Pose(held.tool, self._x.value, self._y.value, self._seen.value)
            guides.append(guide(self.chamber, held, pose, foresee=self.style["foresight"]))
        if hinted:
            height = perch(self.chamber, hinted, self.layout) + 0.5 / self.layout.tall * eases.pulse(self._pulse.share)
            pose = Pose(hinted.tool, hinted.column + 0.5, height, golden=True)
            foresee = self.style["foresight"] and self._aimed == hinted
            guides.append(guide(self.chamber, hinted, pose, foresee=foresee))
        return guides

    def caveat(self, position: Chamber) -> str:
        return ""

    def build(self, position: Chamber) -> None:
        rows = max(*position.tops, *(seed.row + 1 for seed in position.seeds), 1)
        if any(position.spent) and (position.width, position.seeds) == (self.chamber.width, self.chamber.seeds):
            rows = max(rows, self.layout.rows)  # or the picture would jump once the highest stone is cut
        self.chamber, self.layout, self._hinted = position, Layout(position.width, rows), None
        self.fit(self._aspect)
        self.finish()

    def fit(self, aspect: float) -> None:
        self._aspect, self.layout = aspect, self.layout.fitted(aspect, self.style["tallestCell"])

    def hear(self, event: Event, position: Chamber) -> None:
        match event.kind:
            case EventKind.RESTARTED:
                self.build(position)
            case EventKind.MOVED:
                self._make(event.move, position)
            case EventKind.UNDONE:
                self._take_back(lambda: Reel(position, event.move, self.chamber, self.layout))
                self._hinted = None
            case EventKind.REFUSED:
                self._shake.run(self.style["invalidDuration"])
        self.chamber = position
        self._move_on()

    def hint(self, move: Move) -> None:
        self._hinted = move
        self._pulse.run(self.style["hintDuration"])

    def aim(self, spot: Spot | None, move: Move | None = None) -> None:
        self._aimed = move
        self._move_on()

    def advance(self, seconds: float) -> None:
        """In pieces that end where the pace changes, so that slicing makes no difference."""
        while self._cues and seconds > 0:
            cue, hurry = self._cues[0], self._hurry()
            step = min(seconds, (cue.takes - cue.gone) / hurry)
            cue.gone += step * hurry
            seconds -= step
            self._advance_glides(step)
            self._move_on()
        self._advance_glides(max(seconds, 0))

    def finish(self) -> None:
        self._cues.clear()
        self._move_on()
        self._advance_glides(math.inf)

    def spot_at(self, x: float, y: float) -> Spot | None:
        spot = self.layout.spot_at(x, y)
        return spot and spot._replace(row=min(spot.row, self.chamber.height - 1))

    @property
    def _glides(self) -> tuple[Glide, ...]:
        return self._x, self._y, self._seen, self._shake, self._pulse

    def _legal(self, move: Move | None) -> Move | None:
        return None if move is None or rules.refusal(self.chamber, move) else move

    def _make(self, move: Move, after: Chamber) -> None:
        in_hand = any(each.move == move for each in self.guides)
        reel = Reel(self.chamber, move, after, self.layout, in_hand=in_hand)
        takes = reel.length * self.style[f"{move.tool.word}Duration"] / USUAL[move.tool]
        self._cues.append(Showing(reel, 0, reel.length, min(takes, self.style["longestMove"])))
        self._hinted = None

    def _move_on(self) -> None:
        """Drop the cues that are over, and send the tool where it is wanted now."""
        while self._cues and self._cues[0].over:
            self._cues.popleft()
        move, takes = None if self._cues else self._legal(self._aimed), self.style["toolGlideDuration"]
        if move:
            glides = self._held is not None and self._held.tool is move.tool and self._seen.value > 0
            self._x.head_for(move.column + 0.5, takes * glides)
            self._y.head_for(perch(self.chamber, move, self.layout), takes * glides)
            self._held = move
        self._seen.head_for(float(move is not None), 0 if self._cues else takes)
