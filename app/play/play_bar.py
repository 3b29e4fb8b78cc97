"""What the play bar shows of a session: its buttons, the tool in hand, the meters and the clock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QActionGroup

from ...core.game.boosters import boosters_left
from ...core.game.interface import AnyGame
from ...core.game.rules import PlayState
from ...core.game.session import Session
from ...core.runtime.words import count, sentence
from ..shell.actions import Spec, make_action, rename
from ..window.main_window import Window


class PlayBar(QObject):
    def __init__(self, window: Window, take: Callable[[int], None]) -> None:
        """`take` hears which hand the player picks."""
        super().__init__(window)
        self._window, self._take = window, take
        self._game: AnyGame | None = None
        self._session: Session | None = None
        self.hands = QActionGroup(self)
        self._seconds = QTimer(self, interval=250)
        self._seconds.timeout.connect(self._show_tally)

    def show(self, game: AnyGame, session: Session | None) -> None:
        act, self._session = self._window.act, session
        if game is not self._game:
            self._adopt(game)
        act.enable("take-back restart", session is not None and session.can_undo)
        act.enable("hint", session is not None and session.play_state is not PlayState.WON)
        act.enable("boost", session is not None and session.can_boost)
        left = boosters_left(game, session.position) if session else 0
        act["boost"].setIconText(f"{sentence(game.wording.booster_noun)} ({left:,})")
        self.hands.setEnabled(session is not None)
        for hand, action in enumerate(self.hands.actions()):
            action.setChecked(session is not None and hand == session.hand)
        gauges, hand_bar = game.controls.gauges(session.position) if session else (), self._window.hand_bar
        hands = len(game.hands.tools) if game.hands else 0
        hand_bar.gauges.show_gauges(gauges[:hands])
        self._window.gauges.show_gauges(gauges[hands:])
        hand_bar.setVisible(session is not None and bool(game.hands))
        self._show_tally()

    def _adopt(self, game: AnyGame) -> None:
        window, self._game = self._window, game
        window.act["boost"].setVisible(game.boosters is not None)
        rename(window.act["boost"], f"Add an {game.wording.booster_noun}")
        rename(window.act["take-back"], f"Undo {game.wording.move_noun}")
        for action in self.hands.actions():
            self.hands.removeAction(action)
            action.setVisible(False)
            action.deleteLater()
        for number, hand in enumerate(game.hands.tools if game.hands else ()):
            action = make_action(
                self.hands, Spec(f"Take the {hand.label.lower()}", hand.icon, (hand.shortcut,), True, hand.label)
            )
            action.setActionGroup(self.hands)
            action.triggered.connect(partial(self._pick, number))
        window.fill("hands", self.hands.actions())
        window.hand_bar.set_actions(self.hands.actions())

    def _pick(self, hand: int, _checked: bool = True) -> None:
        self._take(hand)

    def _show_tally(self) -> None:
        session = self._session
        tick_player = session is not None and session.game.points is not None and session.clock.running
        if tick_player != self._seconds.isActive():
            self._seconds.start() if tick_player else self._seconds.stop()
        made = count(len(session.moves), session.game.wording.move_noun) if session else ""
        self._window.moves_made.setText(f"{session.clock} · {made}" if session and session.game.points else made)
