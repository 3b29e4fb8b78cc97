"""Puts the editor together."""

from pathlib import Path

from PySide6.QtCore import QTimer

from ..core.runtime.kernels import never_wait
from ..core.storage.backups import Backups
from .appearance import Appearance, use_theme
from .board.brush import Brush
from .board.colour_vision import ColourVision
from .board.game_importers import GameImporters
from .board.game_tasks import GameTasks
from .board.painting import Painting
from .board.playing import Playing
from .board.scrubbing import Scrubbing
from .board.stage import Stage
from .board.ticking import Ticking
from .board.trap_marks import TrapMarks
from .document import Document
from .error_handler import ErrorHandler
from .files.autosaving import Autosaving
from .files.demos import Demos
from .files.export_job import ExportJob
from .files.file_commands import FileCommands
from .files.level_exports import LevelExports
from .files.opening import Opening
from .files.picture_exports import PictureExports
from .files.recovering import Recovering
from .files.reloading import Reloading
from .files.restoring import Restoring
from .files.storing import Store
from .help_menu import HelpMenu
from .jobs import Jobs
from .level.colour_check import ColourCheck
from .level.fairness_check import FairnessCheck
from .level.inspecting import Inspecting
from .level.level_fields import LevelFields
from .level.tuning import Tuning
from .pack.arranging import Arranging
from .pack.auditing import Auditing
from .pack.charting import Charting
from .pack.curve_editing import CurveEditing
from .pack.generating import Generating
from .pack.pack_table import PackTable
from .pack.rule_profiles import RuleProfiles
from .preferences import Preferences
from .preview.previewing import Previewing
from .preview.styling import Styling
from .preview.view_settings import ViewSettings
from .verdicts import Verdicts
from .window import Window


class Editor:
    """Controllers hear of a change in the order that they are made: verdicts first, the board last."""

    def __init__(self, settings: Path, logs: Path, rescue: Path) -> None:
        never_wait()
        preferences = Preferences(settings)
        use_theme(preferences)
        self.window = window = Window()
        self.error_handler = ErrorHandler(window, logs)
        self.jobs = jobs = Jobs(window)
        self.document = document = Document(window)
        self.verdicts = verdicts = Verdicts(document, jobs)
        self.opening = Opening(window, document, jobs)
        self.file_commands = FileCommands(
            window, document, preferences, self.opening, Store(Backups(rescue / "backups"))
        )
        self.reloading = Reloading(window, document, self.file_commands, jobs)
        self.restoring = Restoring(window, document, self.file_commands)
        self.autosaving = Autosaving(window, document, self.file_commands.store.encoder, rescue / "autosaves")
        self.recovering = Recovering(window, document, self.file_commands, self.autosaving, rescue / "autosaves")
        self.appearance = Appearance(window, preferences)
        self.help_menu = HelpMenu(window)
        self.arranging = Arranging(window, document, verdicts, jobs, preferences)
        self.inspecting = Inspecting(window, document, verdicts, preferences)
        self.pack_table = PackTable(window, document, verdicts)
        self.auditing = Auditing(window, document, verdicts, self.opening, self.file_commands.store, jobs, preferences)
        self.rule_profiles = RuleProfiles(window, document, self.file_commands)
        self.level_fields = LevelFields(window, document)
        self.generating = Generating(window, document, verdicts, jobs)
        self.curve_editing = CurveEditing(window, document, preferences)
        self.charting = Charting(window, document, verdicts, self.generating)
        self.brush = Brush(window, document)
        self.painting = Painting(window, document, self.brush)
        self.game_tasks = GameTasks(window, document, jobs)
        self.colour_check = ColourCheck(window, document, verdicts, jobs)
        self.colour_check.marked.connect(self.painting.mark)
        self.colour_vision = ColourVision(window, jobs)
        self.tuning = Tuning(window, document, verdicts, self.painting, jobs)
        self.game_importers = GameImporters(window, document, self.file_commands)
        self.ticking = ticking = Ticking(window, document)
        self.scrubbing = Scrubbing(window, document, verdicts, ticking)
        self.playing = Playing(window, document, verdicts, ticking, jobs, preferences)
        self.trap_marks = TrapMarks(window, document, verdicts, self.scrubbing, self.playing, jobs)
        self.stage = Stage(window, document, self.painting, self.scrubbing, self.playing, ticking, self.trap_marks)
        self.fairness_check = FairnessCheck(window, document, verdicts, self.painting, self.scrubbing, jobs)
        self.view_settings = view_settings = ViewSettings(window, document, preferences)
        self.styling = Styling(window, document, view_settings)
        self.demos = Demos(window, document, self.file_commands, view_settings, preferences)
        export_job = ExportJob(window, jobs)
        self.picture_exports = PictureExports(window, document, verdicts, view_settings, self.file_commands, export_job)
        self.level_exports = LevelExports(window, document, verdicts, self.file_commands, export_job)
        if view := window.preview_panel.view:
            self.previewing = Previewing(window, view, document, verdicts, view_settings, jobs)
            self.previewing.won.connect(self.demos.note_win)
        self.fairness_check.changed.connect(
            lambda: self.trap_marks.show_guesses([move - 1 for move in self.fairness_check.moves])
        )
        self.charting.aimed.connect(self.tuning.ask)
        window.may_close = self._may_close
        jobs.failed.connect(self.error_handler.report)
        window.level_panel.problems.chosen.connect(self.painting.mark)

    def _may_close(self) -> bool:
        self.document.apply_draft()  # Ctrl+C in a terminal closes the window even while a dialog is open
        return self.file_commands.may_discard()

    def show(self, path: Path | None = None) -> None:
        self.file_commands.start(path)
        self.window.show()
        self.window.canvas.setFocus()
        self.recovering.offer()
        # After the first frame: importing numba would otherwise compete with drawing it.
        QTimer.singleShot(50, self.window, self.verdicts.warm_up)
        QTimer.singleShot(50, self.window, self.colour_check.start)
