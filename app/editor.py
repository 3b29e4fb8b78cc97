"""Puts the editor together."""

from pathlib import Path

from PySide6.QtCore import QTimer

from ..core.runtime.kernels import never_wait
from ..core.storage.backups import Backups
from .board.board_controller import BoardController
from .board.brush import Brush
from .board.game_importers import GameImporters
from .board.game_tasks import GameTasks
from .board.paint_mode import PaintMode
from .curve.batch_generator import BatchGenerator
from .curve.curve_chart import CurveChart
from .curve.curve_editor import CurveEditor
from .document import Document
from .error_handler import ErrorHandler
from .exporting.export_job import ExportJob
from .exporting.level_exports import LevelExports
from .exporting.picture_exports import PictureExports
from .files.autosaver import Autosaver
from .files.backup_menu import BackupMenu
from .files.crash_recovery import CrashRecovery
from .files.file_commands import FileCommands
from .files.file_store import FileStore
from .files.reloader import Reloader
from .findings.findings_controller import FindingsController
from .help.help_menu import HelpMenu
from .importing.import_controller import ImportController
from .jobs import Jobs
from .level.colour_check import ColourCheck
from .level.fairness_check import FairnessCheck
from .level.level_controller import LevelController
from .level.level_fields import LevelFields
from .pack.pack_controller import PackController
from .pack.rule_profiles import RuleProfiles
from .play.play_mode import PlayMode
from .play.solution_mode import SolutionMode
from .play.tick_player import TickPlayer
from .preferences import Preferences
from .preview.demos import Demos
from .preview.preview_player import PreviewPlayer
from .preview.style_editor import StyleEditor
from .preview.view_settings import ViewSettings
from .table.table_controller import TableController
from .traps.traps_controller import TrapsController
from .tuning.tune_controller import TuneController
from .verdicts import Verdicts
from .view.colour_vision import ColourVision
from .view.theme_menu import ThemeMenu, use_theme
from .window.main_window import Window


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
        self.importer = ImportController(window, document, jobs)
        self.file_commands = FileCommands(
            window, document, preferences, self.importer, FileStore(Backups(rescue / "backups"))
        )
        self.reloader = Reloader(window, document, self.file_commands, jobs)
        self.backup_menu = BackupMenu(window, document, self.file_commands)
        self.autosaver = Autosaver(window, document, self.file_commands.store.encoder, rescue / "autosaves")
        self.recovery = CrashRecovery(window, document, self.file_commands, self.autosaver, rescue / "autosaves")
        self.appearance = ThemeMenu(window, preferences)
        self.help_menu = HelpMenu(window)
        self.pack = PackController(window, document, verdicts, jobs, preferences)
        self.level = LevelController(window, document, verdicts, preferences)
        self.table = TableController(window, document, verdicts)
        self.findings = FindingsController(
            window, document, verdicts, self.importer, self.file_commands.store, jobs, preferences
        )
        self.rule_profiles = RuleProfiles(window, document, self.file_commands)
        self.level_fields = LevelFields(window, document)
        self.generator = BatchGenerator(window, document, verdicts, jobs)
        self.curve_editor = CurveEditor(window, document, preferences)
        self.curve_chart = CurveChart(window, document, verdicts, self.generator)
        self.brush = Brush(window, document)
        self.paint_mode = PaintMode(window, document, self.brush)
        self.game_tasks = GameTasks(window, document, jobs)
        self.colour_check = ColourCheck(window, document, verdicts, jobs)
        self.colour_check.marked.connect(self.paint_mode.mark)
        self.colour_vision = ColourVision(window, jobs)
        self.tuning = TuneController(window, document, verdicts, self.paint_mode, jobs)
        self.game_importers = GameImporters(window, document, self.file_commands)
        self.tick_player = tick_player = TickPlayer(window, document)
        self.solution_mode = SolutionMode(window, document, verdicts, tick_player)
        self.play_mode = PlayMode(window, document, verdicts, tick_player, jobs, preferences)
        self.traps = TrapsController(window, document, verdicts, self.solution_mode, self.play_mode, jobs)
        self.board = BoardController(
            window, document, self.paint_mode, self.solution_mode, self.play_mode, tick_player, self.traps
        )
        self.fairness_check = FairnessCheck(window, document, verdicts, self.paint_mode, self.solution_mode, jobs)
        self.view_settings = view_settings = ViewSettings(window, document, preferences)
        self.style_editor = StyleEditor(window, document, view_settings)
        self.demos = Demos(window, document, self.file_commands, view_settings, preferences)
        export_job = ExportJob(window, jobs)
        self.picture_exports = PictureExports(window, document, verdicts, view_settings, self.file_commands, export_job)
        self.level_exports = LevelExports(window, document, verdicts, self.file_commands, export_job)
        if view := window.preview_panel.view:
            self.preview_player = PreviewPlayer(window, view, document, verdicts, view_settings, jobs)
            self.preview_player.won.connect(self.demos.note_win)
        self.fairness_check.changed.connect(
            lambda: self.traps.show_guesses([move - 1 for move in self.fairness_check.moves])
        )
        self.curve_chart.aimed.connect(self.tuning.ask)
        window.may_close = self._may_close
        jobs.failed.connect(self.error_handler.report)
        window.level_panel.problems.chosen.connect(self.paint_mode.mark)

    def _may_close(self) -> bool:
        self.document.apply_draft()  # Ctrl+C in a terminal closes the window even while a dialog is open
        return self.file_commands.may_discard()

    def show(self, path: Path | None = None) -> None:
        self.file_commands.start(path)
        self.window.show()
        self.window.canvas.setFocus()
        self.recovery.offer()
        # After the first frame: importing numba would otherwise compete with drawing it.
        QTimer.singleShot(50, self.window, self.verdicts.warm_up)
        QTimer.singleShot(50, self.window, self.colour_check.start)
