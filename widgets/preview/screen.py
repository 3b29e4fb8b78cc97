"""All that a player's screen shows: a level in one look, under its HUD. It holds nothing of OpenGL's."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import lru_cache

from ...core.game.boosters import boosters_left
from ...core.game.limits import limit_of, stars_in_reach, stars_matter
from ...core.game.parts import Gauge
from ...core.game.playthrough import Playthrough
from ...core.game.registry import game_of
from ...core.game.rules import PlayState
from ...core.pack.model import Pack
from ...core.pack.stars import StarMoves
from ...core.pack.style import Style, full_style
from ...core.preview.camera import Box, Camera, Orbit
from ...core.preview.playback import Playback
from ...core.runtime.plugins import PLUGINS
from ...core.runtime.words import count, sentence
from .hud import Button, Goals, Hud, HudState, Win
from .look import PreviewLook

_camera = lru_cache(maxsize=4)(Camera)


class Screen:
    def __init__(
        self,
        pack: Pack,
        row: int,
        look: PreviewLook,
        background: Executor | None = None,
        playthrough: Playthrough | None = None,
    ) -> None:
        """With no playthrough of the level, it begins one. Raises CannotShow for a board past the look's limits."""
        self.pack, self.row, self.look = pack, row, look
        self.orbit = Orbit()
        self.hud = Hud()
        self.words = ""  # in place of the count of moves
        self.playable = True
        self.tight = False  # the board takes the HUD's room too
        self._background = background
        self._plugins = PLUGINS.revision
        playthrough = playthrough or Playthrough(game_of(pack), pack.levels[row].puzzle)
        self.playback = Playback(playthrough, look.show(self._style(), background))
        self._lay_out()

    @property
    def style(self) -> Style:
        return self.playback.show.style

    @property
    def camera(self) -> Camera:
        orbit = self.orbit if self.look.solid else None
        return _camera(self.playback.show.extent, self._area, self.hud.size, orbit)

    @property
    def animating(self) -> bool:
        return self.playback.animating or self.hud.animating

    @property
    def _area(self) -> Box:
        whole, free = Box(0, 0, self.hud.size[0], 0.92 * self.hud.size[1]), self.style["padding"]
        x, y, width, height = whole if self.tight else self.hud.board_area
        across, down = free * width, free * min(width, height)
        return Box(x + across, y + down, width - 2 * across, height - 2 * down)

    def _style(self) -> Style:
        return full_style(game_of(self.pack).style_groups, self.pack.preview)

    def change(self, pack: Pack, row: int, look: PreviewLook, playthrough: Playthrough) -> None:
        """Show another pack, look or playthrough, which must be of that level."""
        other_look = look is not self.look
        self.pack, self.row, self.look = pack, row, look
        style = self._style()
        show = look.show(style, self._background) if other_look else self.playback.show
        if playthrough is not self.playback.playthrough:
            show.style, self.words = style, ""
            before, self.playback = self.playback, Playback(playthrough, show)
            before.close()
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
        if self.playback.reduced:
            self.hud.finish()
        else:
            self.hud.advance(seconds)

    def _status(self) -> HudState:
        session = self.playback.session
        gauges = session.gauges
        title = self.pack.levels[self.row].name or f"Level {self.row + 1}"
        win = self._win() if session.moves and self.playback.won else None
        return HudState(title, self._words(), tuple(self._buttons(gauges)), win, gauges, self._goals())

    def _star_moves(self, par: int) -> StarMoves | None:
        session = self.playback.session
        return stars_in_reach(session.game.limits, session.puzzle, self.pack.star_rule, par)

    def _goals(self) -> Goals | None:
        session = self.playback.session
        if not stars_matter(session.game.limits, session.puzzle, self.pack.star_rule):
            return None
        within = self._star_moves(len(self.playback.plan))
        return Goals(within, session.stars(within) if within else 0)

    def _why_over(self) -> str:
        """Once the picture has caught up."""
        return self.playback.session.why_over if self.playable and self.playback.show.left is None else ""

    def _words(self) -> str:
        session, noun = self.playback.session, self.playback.session.game.wording.move_noun
        if not self.playable:
            return "This level can't be played yet"
        if why := self._why_over():
            return f"{sentence(why)}. Undo or restart."
        if self.words:
            return self.words
        if session.play_state is PlayState.STUCK and self.playback.show.left is None:
            limited = limit_of(session.game.limits, session.puzzle) is not None  # and so its gauge still shows some
            return f"No {noun} is possible" if limited else f"No {noun}s left"
        counted = session.game.controls.gauges(session.position)
        return count(len(session.moves), noun) if session.moves and not counted else ""

    def _buttons(self, gauges: Sequence[Gauge]) -> Iterator[Button]:
        session, playable = self.playback.session, self.playable
        game, play_state = session.game, session.play_state
        over = bool(self._why_over())
        yield Button("undo", "undo-variant", "Undo", session.can_undo, chosen=over)
        yield Button("restart", "restart", "Restart", session.can_undo, chosen=over)
        yield Button("hint", "lightbulb-on", "Hint", playable and play_state is not PlayState.WON and not over)
        for hand, (label, icon, _) in enumerate(game.hands.tools if game.hands else ()):
            usable = playable and play_state is PlayState.PLAYING and gauges[hand].left > 0
            yield Button(f"hand-{hand}", icon, label, usable, chosen=usable and hand == session.hand)
        if game.boosters:
            left = min(max(boosters_left(game, session.position), 0), 99)
            yield Button(
                "boost", "plus-thick", sentence(game.wording.booster_noun), playable and session.can_boost, str(left)
            )

    def _win(self) -> Win:
        session = self.playback.session
        made = len(session.moves)
        best = len(self.playback.plan) or made
        stars = session.stars(self._star_moves(best) or (made, made))
        detail = count(made, session.game.wording.move_noun)
        if best < made:
            detail += f"; it can be done in {best:,}"
        if self.playback.playthrough.by_hand and session.game.points:
            detail = f"{session.points_if_won:,} points · {detail}"
        return Win(detail, stars, "Next level" if self.row + 1 < len(self.pack.levels) else "Play again")
