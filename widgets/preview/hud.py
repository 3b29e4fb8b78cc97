"""The game's own interface around the board: title, status, buttons and the win card, which takes the title's place."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...core.colour.palette import DEFAULT_PALETTE
from ...core.game.parts import Gauge
from ...core.pack.stars import StarMoves
from ...core.pack.style import Style, rgb
from ...core.preview import eases
from ...core.preview.camera import Box
from ...core.preview.timeline import Timeline, tween
from ...core.runtime.rng import seed_from
from .backdrops.canvas import blend
from .hud_art import Art, ButtonFace, GaugeArt, GoalsArt, StatusChip, Title
from .win_art import GO, WinButton, WinRibbon, WinStar

_BUTTON = 112.0, 114.0  # sizes are points
_METER = 250, 38
_NEXT = 222, 86  # the button that a win brings
_AFTER_A_WIN = "undo", "restart"  # the buttons that stay beside it
_CARD = 480, 232
_LOW_CARD = 1130, 104  # with its parts side by side
_CHOSEN, _DISABLED = "#ffc533", "#6c6b82"
_CONFETTI = 2.4  # seconds


class Button(NamedTuple):
    key: str
    icon: str
    label: str
    enabled: bool
    badge: str = ""
    chosen: bool = False


class Win(NamedTuple):
    detail: str
    stars: int
    offer: str  # on the button whose key is "next"


class Goals(NamedTuple):
    """What earns the stars."""

    within: StarMoves | None  # None until par is known. Its room is kept, so that the board stays put
    reachable: int


class HudState(NamedTuple):
    title: str
    words: str
    buttons: tuple[Button, ...]
    win: Win | None = None
    gauges: tuple[Gauge, ...] = ()
    goals: Goals | None = None


class Sprite(NamedTuple):
    art: Art
    x: float  # its middle, in pixels
    y: float
    scale: float = 1.0
    tint: tuple[float, ...] = (1, 1, 1, 1)  # multiplied by its opacity
    angle: float = 0.0


@dataclass
class _Scales:
    """The scales of one part of the HUD: as it pops in, and under the pointer."""

    shown: float = 1.0
    pressed: float = 1.0


class Hud:
    def __init__(self) -> None:
        self.size: tuple[int, int] = 540, 960
        self.status = HudState("", "", ())
        self._scales: defaultdict[str, _Scales] = defaultdict(_Scales)
        self._timelines: dict[tuple[str, str], Timeline] = {}
        self._confetti_left = 0.0  # seconds

    @property
    def point(self) -> float:
        """Pixels to a point of the HUD's art."""
        width, height = self.size
        return min(width / 540, height / (760 if self._wide else 900))

    @property
    def _wide(self) -> bool:
        return self.size[0] > 1.2 * self.size[1]

    @property
    def _gauge_room(self) -> float:
        return 42 if self.status.gauges or self.status.goals else 0

    @property
    def board_area(self) -> Box:
        top, bottom, side = (part * self.point for part in ((104, 10, 124) if self._wide else (126, 144, 0)))
        top += self._gauge_room * self.point
        return Box(side, top, self.size[0] - 2 * side, self.size[1] - top - bottom)

    @property
    def animating(self) -> bool:
        return bool(self._timelines or self._confetti_left)

    def show(self, status: HudState) -> None:
        if status.win and not self.status.win:
            for key, delay in (("card", 0.2), ("star-0", 0.4), ("star-1", 0.55), ("star-2", 0.7), ("next", 0.2)):
                self._pop_in(key, delay)
            self._confetti_left = _CONFETTI
        elif not status.win:
            self._confetti_left = 0.0
        self.status = status

    def enter(self) -> None:
        """The title and the buttons pop in, one after another."""
        for order, key in enumerate(("title", *(button.key for button in self.status.buttons))):
            self._pop_in(key, 0.06 * order)

    def scale_button(self, key: str, scale: float) -> None:
        """A button grows under the pointer and gives under a press."""
        swell = tween(self._scales[key], "pressed", scale)
        self._timelines[key, "pressed"] = Timeline().append(0.14, eases.out_back, swell)

    def point_out(self, key: str) -> None:
        """A button pulses."""
        swell = tween(self._scales[key], "pressed", 1.2, start=1)
        self._timelines[key, "pressed"] = Timeline().append(0.8, eases.pulse, swell)

    def advance(self, seconds: float) -> None:
        self._confetti_left = max(self._confetti_left - seconds, 0.0)
        for timeline in self._timelines.values():
            timeline.advance(seconds)
        self._timelines = {key: timeline for key, timeline in self._timelines.items() if not timeline.done}

    def finish(self) -> None:
        """Jump to the end of every animation."""
        self.advance(math.inf)

    def places(self) -> dict[str, Box]:
        """The boxes of the buttons that can be pressed, by key."""
        return {button.key: box for button, box in self._buttons() if button.enabled}

    def sprites(self, style: Style, clear: float = 0) -> Iterator[Sprite]:
        """The board leaves this many pixels clear at the top, and a win card grows into them."""
        win = self.status.win
        if win:
            yield from self._confetti()
        yield from self._card(win, style, max(clear, self.board_area.y)) if win else self._heading(style)
        for button, box in self._buttons():
            accent = GO if button.key == "next" else _CHOSEN if button.chosen else style["accentColor"]
            accent = accent if button.enabled else blend(accent, _DISABLED, 0.7).name()
            art: Art = ButtonFace(_BUTTON, button.icon, button.label, button.badge, accent, style["outlineColor"])
            if button.key == "next" and not self._wide:
                art = WinButton(_NEXT, button.label)
            yield self._sprite(button.key, art, *box.middle, 1 if button.enabled else 0.85)

    def _heading(self, style: Style) -> Iterator[Sprite]:
        status, point, middle = self.status, self.point, self.size[0] / 2
        title = Title((500, 72), status.title, style["titleColor"], style["outlineColor"])
        yield self._sprite("title", title, middle, (48 if self._wide else 72) * point)
        below = 96 if self._wide else 124
        meters: list[Art] = [GaugeArt(_METER, gauge) for gauge in status.gauges]
        if status.goals and status.goals.within:
            meters.append(GoalsArt(_METER, status.goals.within, status.goals.reachable))
        pitch = min(256, (self.size[0] / point - 20) / max(len(meters), 1))
        for place, meter in enumerate(meters):
            across = (place - (len(meters) - 1) / 2) * pitch
            sprite = self._sprite("title", meter, middle + across * point, below * point)
            yield sprite._replace(scale=sprite.scale * pitch / 256)
        if status.words:
            chip = StatusChip((510, 76), status.words)
            yield self._sprite("title", chip, middle, (below + self._gauge_room + 20) * point)

    def _card(self, win: Win, style: Style, room: float) -> Iterator[Sprite]:
        """Stars, a ribbon and the result: stacked or side by side, whichever is larger in the room above the board."""
        stacked, low = (min(self.size[0] / wide, room / high, self.point) for wide, high in (_CARD, _LOW_CARD))
        if stacked >= low:
            size, stars, ribbon, result = stacked, (0, -56), (0, 36), (0, 114)
        else:
            size, stars, ribbon, result = low, (-400, -4), (0, 4), (400, 16)
        parts: list[tuple[str, Art, float, float, float]] = [
            ("card", WinRibbon((480, 88), "Level complete!", style["accentColor"], style["outlineColor"]), *ribbon, 0),
            ("card", StatusChip((470 if stacked >= low else 320, 76), win.detail), *result, 0),
        ]
        for star in (0, 2, 1):
            side = star - 1
            art = WinStar((104, 104) if side else (124, 124) if stacked >= low else (108, 108), star < win.stars)
            parts.append((f"star-{star}", art, stars[0] + 96 * side, stars[1] + (10 if side else 2), 0.22 * side))
        for key, art, x, y, angle in parts:
            sprite = self._sprite(key, art, self.size[0] / 2 + x * size, room / 2 + y * size)
            yield sprite._replace(scale=sprite.scale * size / self.point, angle=angle)

    def _confetti(self) -> Iterator[Sprite]:
        """It is shot from both sides, and falls over the whole scene."""
        (width, height), age = self.size, _CONFETTI - self._confetti_left
        flight, fade = 1 - math.exp(-3.5 * age), min(self._confetti_left * 2, 1)
        for piece in range(56 if self._confetti_left else 0):
            across, up, spin = ((seed_from(piece) >> shift & 255) / 255 for shift in (0, 8, 16))
            x = (0.05 + 0.6 * across) * width * flight + 14 * math.sin(age * 5 + piece) * self.point
            y = height * (0.62 - (0.12 + 0.52 * up) * flight + (0.05 + 0.06 * spin) * age * age)
            tint = (*(part * fade for part in rgb(DEFAULT_PALETTE[1 + piece % 9].colour)), fade)
            turn = piece + age * (14 * spin - 7)
            yield Sprite(Art((18, 9)), width - x if piece % 2 else x, y, min(age * 8, 1), tint, turn)

    def _sprite(self, key: str, art: Art, x: float, y: float, opacity: float = 1) -> Sprite:
        piece = self._scales[key]
        return Sprite(art, x, y, piece.shown * piece.pressed, (opacity * min(piece.shown, 1),) * 4)

    def _pop_in(self, key: str, delay: float) -> None:
        self._scales[key].shown = 0
        grow = tween(self._scales[key], "shown", 1)
        self._timelines[key, "shown"] = Timeline().insert(delay, 0.3, eases.out_back, grow)

    def _buttons(self) -> Iterator[tuple[Button, Box]]:
        """In a row under the board, or a column beside it. A win's button takes the place of those that make moves."""
        buttons, win, (width, height), point = self.status.buttons, self.status.win, self.size, self.point
        if win:
            onward = Button("next", "arrow-right-bold", win.offer, True)
            buttons = (*(button for button in buttons if button.key in _AFTER_A_WIN), onward)
        for place, button in enumerate(buttons):
            along, (wide, high) = place - (len(buttons) - 1) / 2, _BUTTON
            if self._wide:
                x, y = width - 68 * point, height / 2 + 130 * along * point
            elif button.key == "next":
                x, y, (wide, high) = width / 2 + 110 * point, height - 97 * point, _NEXT
            else:
                across = 118 * (place - 1.5) if win else min(118, 520 / len(buttons)) * along
                x, y = width / 2 + across * point, height - 87 * point
            yield button, Box(x - wide * point / 2, y - high * point / 2, wide * point, high * point)
