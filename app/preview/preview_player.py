"""The preview: it shows the shared game, and plays it by taps or by itself."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer, Signal

from ...core.game.editing import Spot
from ...core.game.playthrough import Playthrough
from ...core.game.session import Event, EventKind
from ...core.preview.artwork import faults_of
from ...core.preview.camera import Orbit
from ...core.preview.playback import Playback
from ...core.runtime.errors import CannotShow
from ...core.runtime.words import count, sentence
from ...solver.hints import Advice, Hint
from ...widgets.common.parts import Tone
from ...widgets.common.theme import icon
from ...widgets.preview.screen import Screen
from ...widgets.preview.view import View
from ..play.shared_game import CHANGES, SharedGame
from ..shell.actions import rename
from ..shell.controller import Controller, Services
from .preview_controller import PreviewController

_DELAY = 100  # ms from the latest edit to the preview, so that the board and the verdict come first


class PreviewPlayer(Controller):
    won = Signal()

    def __init__(self, services: Services, shared: SharedGame, preview: PreviewController, view: View) -> None:
        super().__init__(services)
        self._preview, self._panel, self._view = preview, preview.panel, view
        self._shared = shared
        self._was_playing = self._started = False
        self._soon = QTimer(self, interval=_DELAY, singleShot=True)
        self._soon.timeout.connect(self.follow)
        self._heard = QTimer(self, interval=0, singleShot=True)  # by then the playback has had the event too
        self._heard.timeout.connect(self._refresh)
        self._events.started.connect(self._start)
        self._document.changed.connect(self._follow_soon)
        self._document.replaced.connect(self._drop_screen)
        shared.solution_changed.connect(self._refresh)  # the stars go by its length
        shared.heard.connect(self._on_event)
        shared.searching.connect(lambda: self._tell("Looking for a way…"))
        shared.hinted.connect(self._give)
        preview.dock.visibilityChanged.connect(self._set_on_show)
        preview.changed.connect(self.follow)
        view.tapped.connect(self._tap)
        view.aimed.connect(self._aim)
        view.pressed.connect(self._press)
        view.ticked.connect(self._show_progress)
        view.failed.connect(self._give_up)
        self._panel.scrubbed.connect(lambda progress: self._with_playback(lambda playback: _scrub(playback, progress)))
        self._act["auto-play"].triggered.connect(self._play_or_pause)
        self._act["reset-camera"].triggered.connect(self._reset_camera)

    @property
    def screen(self) -> Screen | None:
        return self._view.shown

    def _drop_screen(self) -> None:
        if self.screen:
            self.screen.playback.close()
        self._view.shown = None

    def _give_up(self, why: str) -> None:
        self._drop_screen()
        self._panel.say(f"This graphics driver can't draw the look: {why}", Tone.BAD)

    def _set_on_show(self, on_show: bool) -> None:
        if self.screen:
            self.screen.playback.set_watched(on_show)
        self._view.set_on_show(on_show)
        self._follow_soon()

    def _start(self) -> None:
        self._started = True
        self._soon.start()

    def _follow_soon(self) -> None:
        if self._started:  # compiling the shaders would delay the first board and verdict
            self._soon.start()

    def follow(self) -> None:
        """A hidden preview does nothing until it is shown."""
        self._soon.stop()
        if not self._view.on_show:
            self._show_progress()
            return
        playthrough = self._shared.playthrough
        try:
            if playthrough:
                self._view.shown = screen = self._screen_for(playthrough)
                self._remark(screen)
            else:
                self._show_nothing("This pack has no levels.")
        except CannotShow as error:
            self._show_nothing(f"{sentence(str(error))}.")
        self._refresh()

    def _show_nothing(self, why: str) -> None:
        self._drop_screen()
        self._panel.say(why)

    def _screen_for(self, playthrough: Playthrough) -> Screen:
        pack, row, look, screen = self._document.pack, self._document.row, self._preview.look, self.screen
        if screen is None:
            screen = Screen(pack, row, look, self._jobs.urgent_pool(), playthrough)
            screen.hud.enter()
        else:
            before = screen.playback
            screen.change(pack, row, look, playthrough)
            if before is not screen.playback and before.won:
                screen.hud.enter()
        playback = screen.playback
        playback.speed, playback.reduced = self._panel.speeds.currentData(), self._act["reduced-motion"].isChecked()
        return screen

    def _remark(self, screen: Screen) -> None:
        game, pack, playback = self._document.game, self._document.pack, screen.playback
        screen.playable = self._shared.problem is None
        caveat = playback.show.caveat(playback.session.position)
        remarks = ([sentence(caveat)] if caveat else []) + faults_of(game.style_groups, pack)[:1]
        self._panel.say(" ".join(f"{text}." for text in remarks), Tone.WARNING)

    def _refresh(self) -> None:
        if self.screen is None or self._following:  # or else `follow` is yet to come
            self._show_progress()
            self._view.wake()

    def _show_progress(self) -> None:
        playback, action = self.screen and self.screen.playback, self._act["auto-play"]
        self._panel.show_progress(*(playback.progress, len(playback.playthrough.line)) if playback else (0, 0))
        action.setEnabled(bool(playback and playback.plan) or not self._view.on_show)
        if (playing := bool(playback and playback.playing)) != self._was_playing:
            self._was_playing = playing
            action.setIcon(icon("pause" if playing else "play"))
            rename(action, "&Pause the solution" if playing else "&Play the solution")

    def _with_playback(self, direct: Callable[[Playback], Any]) -> None:
        if self._soon.isActive():
            self.follow()
        if self.screen and self.screen.playable:
            direct(self.screen.playback)
            self._show_progress()
            self._view.wake()

    def _play_or_pause(self) -> None:
        self._preview.dock.bring_up()
        self._with_playback(lambda playback: playback.pause() if playback.playing else playback.play())

    def _reset_camera(self) -> None:
        if self.screen:
            self.screen.orbit = Orbit()
            self._view.wake()

    def _tap(self, spot: Spot | None) -> None:
        if not self._following:  # the spot is on another board's picture
            self.follow()
        elif spot:
            self._with_playback(lambda playback: playback.take_over().tap(spot))
            self._aim(spot)  # the same tap would now do something else
        else:
            self._with_playback(lambda playback: playback.session.let_go())

    def _aim(self, spot: Spot | None) -> None:
        if self.screen and self.screen.playable:
            self.screen.playback.aim(spot)
            self._view.wake()

    def _press(self, key: str) -> None:
        act = self._act
        if key == "next" and act["next-level"].isEnabled():
            act["next-level"].trigger()
            return
        if key.startswith("hand-"):
            self._with_playback(lambda playback: playback.take_over().take(int(key.removeprefix("hand-"))))
            return
        handlers: dict[str, Callable[[Playback], Any]] = {
            "undo": lambda playback: playback.take_over().undo(),
            "boost": lambda playback: playback.take_over().boost(),
            "hint": self._ask_for_hint,
        }
        self._with_playback(handlers.get(key, lambda playback: playback.take_over().restart()))

    def _ask_for_hint(self, playback: Playback) -> None:
        playback.take_over().let_go()
        self._shared.ask_for_hint()

    @property
    def _following(self) -> bool:
        """Whether the picture is on show, and of the shared game as it is now."""
        screen = self.screen
        return screen is not None and self._view.on_show and screen.playback.playthrough is self._shared.playthrough

    def _give(self, hint: Hint) -> None:
        if self.screen is None or not self._following:
            return
        if hint.advice is Advice.MOVE:
            self.screen.playback.show.hint(hint.move)
            self._tell(f"{count(hint.moves_left, self._document.game.wording.move_noun)} to go")
        elif hint.advice is Advice.BOOST:
            self.screen.hud.point_out("boost")
            self._tell(f"Add an {self._document.game.wording.booster_noun}")
        elif hint.advice is Advice.LOST:
            self.screen.hud.point_out("undo")
            self._tell("There is no way to win from here")
        elif hint.advice is Advice.UNKNOWN:
            self._tell("No hint was found in time")

    def _on_event(self, event: Event) -> None:
        playthrough = self._shared.playthrough
        if event.kind is EventKind.WON and playthrough and playthrough.by_hand:
            self.won.emit()
        elif event.kind is EventKind.REFUSED:
            self._tell(sentence(self._document.pack.palette.naming(event.reason)))
        elif event.kind in CHANGES:
            self._tell("")
        self._heard.start()

    def _tell(self, words: str) -> None:
        if self.screen:
            self.screen.words = words
            self._heard.start()


def _scrub(playback: Playback, progress: float) -> None:
    playback.pause()
    playback.seek(progress)
