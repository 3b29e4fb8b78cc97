"""File › Export: stills, films and contact sheets, drawn in the background."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ...core.game.editing import Knob
from ...core.preview.camera import Orbit
from ...core.preview.playback import PlaybackState
from ...core.runtime.errors import CannotShow
from ...core.storage.atomic import check_writable, write_atomically
from ...solver.analysis import winning_plan
from ...solver.search.budget import Watcher
from ...widgets.common.knobs import KnobDialog
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_stem, file_to_save
from ...widgets.preview import exports
from ...widgets.preview.exports import PictureSettings
from ..files.file_commands import FileCommands
from ..preview.preview_controller import PreviewController
from ..shell.controller import Controller, Services
from .export_job import ExportJob, Outcome
from .store_exports import StoreExports

_NAMES = {"png": "PNG", "jpg": "JPEG", "webp": "WebP", "gif": "GIF", "mp4": "MP4"}
_HUD = Knob("hud", "Title and buttons", True)
_FILM_KNOBS = Knob("fps", "Frames a second", 25, 1, 60), Knob("speed", "Speed", 1.0, 0.05, 20), _HUD

_Maker = Callable[[PictureSettings, dict[str, Any], Watcher], bytes]  # also takes the dialog's answers


class PictureExports(Controller):
    def __init__(self, services: Services, preview: PreviewController, files: FileCommands, job: ExportJob) -> None:
        super().__init__(services)
        self._preview, self._files, self._job = preview, files, job
        self.for_stores = StoreExports(services, preview, files, job)
        self._act.add("export-still", "A &still of the preview…", self._still, "image-outline")
        self._act.add("export-film", "A &film of the solution…", self._film, "filmstrip")
        self._act.add("export-sheet", "A &contact sheet of the pack…", self._sheet, "view-grid-outline")
        job.changed.connect(self._show)
        self._document.changed.connect(self._show)

    def _still(self) -> None:
        view, row, level = self._preview.panel.view, self._document.row, self._document.level
        playback = view.shown.playback if view and view.shown and view.on_show else None
        moment = playback.moment if playback and level and playback.session.puzzle == level.puzzle else PlaybackState()
        about = "The moment that the preview shows."
        self._ask("still", about, "png jpg webp", [_HUD], lambda shot, *_: exports.still(shot, row, moment))

    def _film(self) -> None:
        row, level = self._document.row, self._document.level
        plan = winning_plan(self._document.game, level, self._verdicts.of(level)) if level else ()

        def make(shot: PictureSettings, values: dict[str, Any], watch: Watcher) -> bytes:
            return exports.film(shot, row, plan, watch, fps=values["fps"], speed=values["speed"])

        if plan:
            self._ask("film", "The solution, in the preview's look.", "mp4 gif webp", _FILM_KNOBS, make)
        else:
            self._alert.say(Tone.WARNING, "There is nothing to film: no solution of this level is known.")

    def _sheet(self) -> None:
        scores = [self._verdicts.score_of(level) for level in self._document.pack.levels]

        def make(shot: PictureSettings, _: dict[str, Any], watch: Watcher) -> bytes:
            return exports.contact_sheet(shot, scores, watch)

        self._ask("contact sheet", "Every level, each at this size.", "png jpg webp", [], make)

    def _ask(self, what: str, about: str, suffixes: str, more: Sequence[Knob], make: _Maker) -> None:
        pack, view, whole = self._document.pack, self._preview.panel.view, what == "contact sheet"
        width, height = (240, 320) if whole else self._preview.frame.size
        kinds = tuple((suffix, _NAMES[suffix]) for suffix in suffixes.split())
        knobs = [
            Knob("suffix", "Format", kinds[0][0], choices=kinds),
            Knob("width", "Width", width, 16, 4096),
            Knob("height", "Height", height, 16, 4096),
            *more,
        ]
        look, orbit = self._preview.chosen, view.shown.orbit if view and view.shown else Orbit()
        name = file_stem(pack.name or (path.stem if (path := self._document.path) else ""), "pack")
        if not whole:
            name += f" level {self._document.row + 1}"

        def accept() -> None:
            values = dialog.values()
            if out := self._ask_for_path(f"Export a {what}", name, values["suffix"]):
                size = values["width"], values["height"]
                shot = PictureSettings(pack, values["suffix"], size, look, orbit, values.get("hud", True))
                self._start(out, partial(make, shot, values))

        dialog = KnobDialog(self._parent, f"Export a {what}", about, "Export…", knobs, {})
        dialog.setMinimumWidth(380)
        dialog.ask(accept)

    def _ask_for_path(self, title: str, name: str, suffix: str) -> Path | None:
        suggestion, kind = self._files.folder / f"{name}.{suffix}", f"{_NAMES[suffix]} (*.{suffix})"
        path = file_to_save(self._parent, title, suggestion, kind, suffix)
        if path and path.suffix.lower().replace("jpeg", "jpg") != f".{suffix}":
            self._alert.say(Tone.BAD, f"{path}: nothing was exported, because the name must end in .{suffix}.")
            return None
        return path

    def _start(self, path: Path, make: Callable[[Watcher], bytes]) -> None:
        def work(watch: Watcher) -> Outcome:
            try:
                check_writable(path)
                data = make(watch)
                watch(1)
                write_atomically(path, data)
            except CannotShow as error:
                return Tone.BAD, f"{path.name} was not exported: {error}."
            return Tone.GOOD, f"Exported {path}"

        self._job.start(path, work)

    def _show(self) -> None:
        self._act.enable("export-still export-film export-sheet", bool(self._document.level) and not self._job.busy)
