"""All that a player's screen shows: a level in one look, under its HUD. It holds nothing of OpenGL's."""

from concurrent.futures import Executor
from functools import lru_cache

from ...core.game import Standing
from ...core.games import game_of
from ...core.motion.camera import Box, Camera, Orbit
from ...core.pack import Pack
from ...core.playback import Playback
from ...core.plugins import PLUGINS
from ...core.style import Style, full_style
from ...core.words import count, sentence
from .hud import Button, Hud, Status, Win
from .look import Look

_camera = lru_cache(maxsize=4)(Camera)


class Screen:
    def __init__(self, pack: Pack, row: int, look: Look, background: Executor | None = None) -> None:
        """Raises CannotShow for a board past the look's limits."""
        self.pack, self.row, self.look = pack, row, look
        self.orbit = Orbit()
        self.hud = Hud()
        self.words = ""  # in place of the count of moves
        self.playable = True
        self.tight = False  # the board takes the HUD's room too
        self._background = background
        self._plugins = PLUGINS.revision
        self.playback = Playback(game_of(pack), pack.levels[row].puzzle, look.show(self._style(), background))
        self._lay_out()

    @property
    def style(self) -> Style:
        return self.playback.show.style

    @property
    def camera(self) -> Camera:
        orbit = self.orbit if self.look.solid else None
        return _camera(self.playback.show.extent, self._area, self.hud.size, orbit)

    @property
    def restless(self) -> bool:
        return self.playback.restless or self.hud.restless

    @property
    def _area(self) -> Box:
        whole, free = Box(0, 0, self.hud.size[0], 0.92 * self.hud.size[1]), self.style["padding"]
        x, y, width, height = whole if self.tight else self.hud.board_area
        across, down = free * width, free * min(width, height)
        return Box(x + across, y + down, width - 2 * across, height - 2 * down)

    def _style(self) -> Style:
        return full_style(game_of(self.pack).style_groups, self.pack.preview)

    def change(self, pack: Pack, row: int, look: Look) -> None:
        """Play goes on where it is, unless the level or its board is another."""
        other_look, other_level = look is not self.look, pack.levels[row].id != self.pack.levels[self.row].id
        self.pack, self.row, self.look = pack, row, look
        style, puzzle = self._style(), pack.levels[row].puzzle
        show = look.show(style, self._background) if other_look else self.playback.show
        if other_level or (game_of(pack), puzzle) != (self.playback.session.game, self.playback.session.puzzle):
            show.style, self.words = style, ""
            self.playback = Playback(game_of(pack), puzzle, show)
        elif other_look or style != self.style or self._plugins != PLUGINS.revision:
            self.playback.restyle(style, show)
        self._plugins = PLUGINS.revision
        self._lay_out()

    def _lay_out(self) -> None:
        self.hud.show(self._status())  # first, because a game's gauges take room from the board
        self.resize(self.hud.size)

    def resize(self, size: tuple[int, int]) -> None:
        self.hud.size = size
        self.playback.fit(self._area.width / self._area.height)
        self.advance(0)

    def advance(self, seconds: float) -> None:
        self.playback.advance(seconds)
        self.hud.show(self._status())
        self.hud.advance(60 if self.playback.reduced else seconds)

    def _status(self) -> Status:
        session, playable = self.playback.session, self.playable
        game, standing, made = session.game, session.standing, len(session.moves)
        gauges = tuple(game.gauges(session.position))
        buttons = [
            Button("undo", "undo-variant", "Undo", session.can_undo),
            Button("restart", "restart", "Restart", session.can_undo),
            Button("hint", "lightbulb-on", "Hint", playable and standing is not Standing.WON),
        ]
        for hand, (label, icon, _) in enumerate(game.hands):
            usable = playable and standing is Standing.PLAYING and gauges[hand].left > 0
            buttons.append(Button(f"hand-{hand}", icon, label, usable, chosen=usable and hand == session.hand))
        if game.booster:
            left = min(max(game.boosters_left(session.position), 0), 99)
            buttons.append(
                Button("boost", "plus-thick", sentence(game.booster), playable and session.can_boost, str(left))
            )
        stuck = playable and standing is Standing.STUCK and self.playback.show.left is None
        usual = f"No {game.move_noun}s left" if stuck else count(made, game.move_noun) if made and not gauges else ""
        words = self.words or usual
        words = words if playable else "This level can't be played yet"
        title = self.pack.levels[self.row].name or f"Level {self.row + 1}"
        return Status(title, words, tuple(buttons), self._win(made) if made and self.playback.won else None, gauges)

    def _win(self, made: int) -> Win:
        best = len(self.playback.plan) or made
        stars = 3 if made <= best else 2 if made <= 1.5 * best else 1
        detail = count(made, self.playback.session.game.move_noun) + (
            f"; it can be done in {best:,}" if best < made else ""
        )
        if self.playback.by_hand and self.playback.session.game.timed:
            detail = f"{self.playback.session.points_if_won:,} points · {detail}"
        return Win(detail, stars, "Next level" if self.row + 1 < len(self.pack.levels) else "Play again")
