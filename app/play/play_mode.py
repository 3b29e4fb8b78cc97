"""Play mode: the shared game, played on the board."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal

from ...core.game.boosters import boosters_left
from ...core.game.limits import stars_in_reach
from ...core.game.playthrough import Playthrough
from ...core.game.rules import PlayState
from ...core.game.session import Event, EventKind, Session
from ...core.pack.model import Level
from ...core.pack.stars import StarMoves
from ...core.runtime.words import count, sentence
from ...solver.hints import Advice, Hint
from ...widgets.board.canvas import Canvas
from ...widgets.board.skin import Hit, Scene
from ...widgets.common.parts import Tone
from ...widgets.level.stars import PlayNotice
from ..shell.controller import Controller, Services
from .play_bar import PlayBar
from .shared_game import CHANGES, SharedGame
from .tick_player import TickPlayer


class PlayMode(Controller):
    redraw = Signal()

    def __init__(self, services: Services, canvas: Canvas, shared: SharedGame, tick_player: TickPlayer) -> None:
        super().__init__(services)
        act, self._canvas, self._shared, self.tick_player = self._act, canvas, shared, tick_player
        self.bar = PlayBar(services, lambda hand: self._play(lambda session: session.take(hand)))
        self.notice = PlayNotice()  # floats over the board
        self.active = False
        self._hover: Hit | None = None
        self._hinted: Any = None
        self._playable: Playthrough | None = None
        act.add("take-back", "Undo move", lambda: self._play(Session.undo), "undo", "Z", short="Undo")
        act.add("restart", "Restart", lambda: self._play(Session.restart), "restart", "R")
        act.add("boost", "Use a booster", lambda: self._play(Session.boost), "plus-circle-outline", "X")
        act.add("hint", "Hint", lambda: self._play(lambda _: shared.ask_for_hint()), "lightbulb-on-outline", "H")
        canvas.hovered.connect(self.hover)
        shared.replaced.connect(self._begin)
        shared.heard.connect(self._on_event)
        shared.searching.connect(lambda: self._tell(Tone.INFO, "Looking for a way from here…"))
        shared.hinted.connect(self._give)
        shared.foreseen.connect(self._warn)
        self._document.game_replaced.connect(self._show)
        self._document.changed.connect(lambda: self.active and self._show())
        self._verdicts.changed.connect(self._show_stars)

    @property
    def session(self) -> Session | None:
        """None outside this mode, and while the selected level can't be played."""
        playable = self._playable
        return playable.session if playable and playable is self._shared.playthrough else None

    def set_active(self, active: bool) -> None:
        """Play goes on from the position on show, unless that is won."""
        playthrough = self._shared.playthrough
        session = playthrough and playthrough.session
        if active and session and session.can_undo and session.play_state is PlayState.WON:
            self._shared.rewind()
        self.active = active
        self._begin()

    def _begin(self) -> None:
        problem = self._shared.problem if self.active else None
        self._playable = self._shared.playthrough if self.active and not problem else None
        self._clear_hint()
        if problem:
            self._tell(Tone.BAD, f"This level can't be played: {problem.text}.")
        elif self._playable:
            self._playable.take_over()
            self._announce_end()
            self._shared.look_ahead()
        self._show()

    def _play(self, act: Callable[[Session], object]) -> None:
        if self.session and self._playable:
            act(self._playable.take_over())

    def _clear_hint(self) -> None:
        self._hinted = None
        self.notice.hide()

    def _on_event(self, event: Event) -> None:
        if self.session is None:
            return
        if event.kind in (EventKind.WON, EventKind.STUCK):
            self._announce_end()
        elif event.kind is EventKind.REFUSED and event.spot:
            self._canvas.shake(event.spot)
            self._remark(event.reason)
        else:
            self._status.clearMessage()
        if event.kind in CHANGES:
            self._clear_hint()
        if event.kind is EventKind.MOVED and (last := self.session.last):
            self._show_news(last[0], self.session.position)
        self._show()

    def _announce_end(self) -> None:
        session, at_rest = self.session, self.tick_player.at_rest
        if session is None or session.play_state is PlayState.PLAYING:
            return
        if session.play_state is PlayState.WON:
            at_rest(self._announce_win)
        elif why := session.why_over:
            at_rest(lambda: self._tell(Tone.BAD, f"{sentence(why)}.", "take-back restart"))
        else:
            stuck = f"Stuck: {session.game.rules.why_stuck(session.position)}."
            at_rest(lambda: self._tell(Tone.WARNING, stuck, "take-back restart boost"))

    def _show_news(self, before: Any, after: Any) -> None:
        if news := self._document.game.controls.news(before, after):
            self._remark(news)

    def _remark(self, clause: str) -> None:
        text = sentence(self._document.pack.palette.naming(clause))
        self._status.showMessage(f"{text}.", 1500 + 50 * len(text))

    def _announce_win(self) -> None:
        if self.session is None or self._playable is None:
            return
        made, verdict = len(self.session.moves), self._verdicts.of(self._document.level)
        game = self.session.game
        text = f"Solved in {count(made, game.wording.move_noun)}."
        used = boosters_left(game, game.rules.start(self.session.puzzle)) - boosters_left(game, self.session.position)
        if verdict and verdict.shortest and used == verdict.boosters:
            best = len(verdict.plan)
            text += " That is the shortest way." if made == best else f" The shortest way takes {best:,}."
        if game.points and made and self._playable.by_hand:
            text += f" {self.session.points_if_won:,} points in {self.session.clock}."
        self._tell(Tone.GOOD, text, "restart next-level")

    def _tell(self, tone: Tone, text: str, offers: str = "") -> None:
        """A notice, with buttons for those of the offered actions that can be used."""
        if self.active:
            self._show()
            self.notice.say(tone, text, *(a for a in self._act.some(offers) if a.isEnabled()))

    def _warn(self, hint: Hint) -> None:
        session, verdict = self.session, self._verdicts.of(self._document.level)
        if session is None or session.play_state is not PlayState.PLAYING or not self._act["warn"].isChecked():
            return
        if hint.advice is Advice.LOST:
            self.tick_player.at_rest(lambda: self._give(hint))
        elif verdict and hint.boosters > max(0, verdict.boosters - session.steps.count(None)):
            text = f"From here a win takes {count(hint.boosters, session.game.wording.booster_noun)}."
            self.tick_player.at_rest(lambda: self._tell(Tone.WARNING, text, "take-back restart boost"))

    def _give(self, hint: Hint) -> None:
        game = self._document.game
        if hint.advice is Advice.MOVE:
            self._hinted = hint.move
            left = count(hint.moves_left, game.wording.move_noun)
            self._tell(Tone.INFO, f"Try {game.wording.name_move(hint.move)}. {left} to go.")
        elif hint.advice is Advice.BOOST:
            self._tell(Tone.INFO, f"The next move uses an {game.wording.booster_noun}.", "boost")
        elif hint.advice is Advice.LOST:
            self._tell(Tone.BAD, f"This position is lost: {hint.reason}.", "take-back restart")
        elif hint.advice is Advice.UNKNOWN:
            self._tell(Tone.WARNING, f"No hint: {hint.reason}. The position may still be winnable.")

    def _show(self) -> None:
        self.bar.show(self._document.game, self.session)
        self._show_stars()
        self.redraw.emit()

    def _show_stars(self) -> None:
        """Par may become known at any time, even after the win."""
        session, within = self.session, self._star_moves()
        won = session is not None and session.play_state is PlayState.WON
        self.bar.show_stars(within)
        self.notice.show_stars(session.stars(within) if session and won and within else 0)

    def _star_moves(self) -> StarMoves | None:
        if self.session is None:
            return None
        verdict, rule = self._verdicts.of(self._document.level), self._document.pack.star_rule
        return stars_in_reach(self.session.game.limits, self.session.puzzle, rule, len(verdict.plan) if verdict else 0)

    # The board's mode

    @property
    def advice(self) -> str:
        return f"{self._document.game.controls.play_hint} Playing never changes the level."

    def scene(self, level: Level) -> Scene:
        palette, session = self._document.pack.palette, self.session
        if session is None:
            return Scene(self._document.game.rules.as_painted(level.puzzle), palette)
        aiming = session.play_state is PlayState.PLAYING
        scene = Scene(session.position, palette, aiming=aiming, hand=session.hand, held=session.held, move=self._hinted)
        move = session.would(self._hover.spot) if self._hover and session.game.hands else None
        return scene if move is None else replace(scene, ghost=session.game.rules.play(session.position, [move]))

    def hover(self, hit: Hit | None) -> None:
        self._hover = hit
        if self.session and self.session.game.hands:
            self.redraw.emit()

    def press(self, hit: Hit | None, secondary: bool) -> None:
        if hit and not secondary:
            self._play(lambda session: session.tap(hit.spot))
        elif hit and self.session and (hands := self.session.hand_count):
            self._play(lambda session: session.tap(hit.spot, (session.hand + 1) % hands))
        else:
            self.escape()

    def escape(self) -> None:
        if self.session:
            self.session.let_go()
