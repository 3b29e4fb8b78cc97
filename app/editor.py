"""Builds the features, joins them to each other, and hands their widgets to the window."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent

from ..core.runtime.kernels import never_wait
from ..core.storage.backups import Backups
from ..widgets.board.canvas import Canvas
from .board.arrange_mode import ArrangeMode
from .board.board_controller import BoardController
from .board.brush import Brush
from .board.game_tasks import GameImporters, GameTasks
from .board.paint_mode import PaintMode
from .curve.aim_commands import AimCommands
from .curve.batch_generator import BatchGenerator
from .curve.chart_zoom import ChartZoom
from .curve.curve_chart import CurveChart
from .curve.curve_editor import CurveEditor
from .curve.plan_editor import PlanEditor
from .curve.refitter import Refitter
from .error_handler import ErrorHandler
from .exporting.export_job import ExportJob
from .exporting.level_exports import LevelExports
from .exporting.picture_exports import PictureExports
from .exporting.runtime_exports import RuntimeExports
from .exporting.write_back import WriteBackController
from .files.autosaver import Autosaver
from .files.backup_menu import BackupMenu
from .files.crash_recovery import CrashRecovery
from .files.file_commands import FileCommands
from .files.file_reader import FileReader
from .files.file_store import FileStore
from .files.reloader import Reloader
from .findings.findings_controller import FindingsController
from .help.help_menu import HelpMenu
from .importing.clipboard import Clipboard
from .importing.import_controller import ImportController
from .importing.screenshot_import import ScreenshotImport
from .layout.group_notice import GroupNotice
from .layout.layout_commands import LayoutCommands
from .layout.phone_check import PhoneCheck
from .level.colour_check import ColourCheck
from .level.fairness_check import FairnessCheck
from .level.level_controller import LevelController
from .level.level_fields import LevelFields
from .level.players_check import PlayersCheck
from .limits.limit_field import LimitField
from .limits.limits_controller import LimitsController
from .merging.compare_controller import CompareController
from .merging.git_setup import GitSetup
from .pack.pack_controller import PackController
from .pack.rule_profiles import RuleProfiles
from .phone.phone_play import PhonePlay
from .plan.plan_mode import PlanMode
from .play.play_mode import PlayMode
from .play.shared_game import SharedGame
from .play.solution_mode import SolutionMode
from .play.tick_player import TickPlayer
from .players.data_import import DataImport
from .players.fit_controller import FitController
from .preferences import Preferences
from .preview.demos import Demos
from .preview.preview_controller import PreviewController
from .preview.preview_player import PreviewPlayer
from .preview.style_editor import StyleEditor
from .shell.controller import Events, Services
from .spares.spares_controller import SparesController
from .table.table_controller import TableController
from .traps.traps_controller import TrapsController
from .tuning.tune_controller import TuneController
from .view.colour_vision import ColourVision
from .view.theme_menu import ThemeMenu, use_theme
from .window.main_window import Window

_FIRST_VERDICT_WAIT = 300  # ms for which plots and the preview wait for the first verdict


class Editor:
    """A feature is built after those that it is handed. No behaviour depends on the order otherwise."""

    def __init__(self, settings: Path, logs: Path, rescue: Path) -> None:
        never_wait()
        preferences, self.events = Preferences(settings), Events()
        use_theme(preferences)
        self.window = window = Window(self.events, preferences)
        services = Services(window, window.statusBar(), self.events, preferences)
        self.document, self.jobs, self.verdicts = services.document, services.jobs, services.verdicts
        self.estimates, self.act, self.alert = services.estimates, services.act, services.alert
        self.fairness = services.fairness
        self.started = False
        self.error_handler = ErrorHandler(services, logs)
        self.theme_menu = ThemeMenu(services)
        self.help_menu = HelpMenu(services, window.menu_paths)
        self._build_files(services, rescue)
        self._build_pack(services)
        self._build_board(services)
        self._build_level(services)
        self._build_preview_and_exports(services)
        self._lay_out()

    def _build_files(self, services: Services, rescue: Path) -> None:
        self.reader = FileReader(services)
        self.files = FileCommands(services, self.reader, FileStore(Backups(rescue / "backups")))
        self.reloader = Reloader(services, self.files)
        self.backup_menu = BackupMenu(services, self.files)
        self.autosaver = Autosaver(services, self.files.store.encoder, rescue / "autosaves")
        self.recovery = CrashRecovery(services, self.files, self.autosaver, rescue / "autosaves")

    def _build_pack(self, services: Services) -> None:
        self.table = TableController(services)
        self.pack = PackController(services, self.table)
        self.clipboard = Clipboard(services)
        self.fits = FitController(services, self.files, self.reader)
        self.data_import = DataImport(services, self.files, self.reader, self.fits)
        level_panels = self.pack.panel, self.table.panel
        self.screenshots = ScreenshotImport(services, self.files)
        self.importer = ImportController(
            services, self.files, self.reader, self.screenshots, level_panels, self.data_import.takes
        )
        self.rule_profiles = RuleProfiles(services, self.files)
        self.findings = FindingsController(services, self.files, self.reader)
        self.compare, self.git_setup = CompareController(services), GitSetup(services)
        self.findings.compared.connect(self.compare.compare_with)
        self.reloader.merged.connect(self.compare.tell_merge)
        self.curve = CurveEditor(services)
        self.generator = BatchGenerator(services, self.curve.panel, self.curve.dock)
        self.aims, self.refitter = AimCommands(services, self.curve), Refitter(services)
        self.curve_chart = CurveChart(services, self.curve, self.generator)
        self.chart_zoom, self.plan_editor = ChartZoom(services, self.curve.panel), PlanEditor(services, self.curve)
        self.plan = PlanMode(services, self.curve.panel, self.curve.dock)

    def _build_board(self, services: Services) -> None:
        self.canvas = canvas = Canvas()
        self.brush = Brush(services, canvas)
        self.paint_mode = PaintMode(services, canvas, self.brush)
        self.game_tasks = GameTasks(services, self.brush.panel)
        self.game_importers = GameImporters(services, self.brush.panel, self.files)
        self.tick_player = TickPlayer(services)
        self.shared_game = SharedGame(services)
        self.solution_mode = SolutionMode(services, canvas, self.shared_game, self.tick_player)
        self.play_mode = PlayMode(services, canvas, self.shared_game, self.tick_player)
        self.traps = TrapsController(services, self.shared_game)
        self.layout = LayoutCommands(services, ArrangeMode(services, self.paint_mode))
        self.group_notice = GroupNotice(services)
        modes = self.paint_mode, self.solution_mode, self.play_mode
        pages = self.table, self.plan
        self.board = BoardController(services, *modes, self.traps, *pages, self.layout.mode, self.layout.bar)
        self.board.shown.connect(self.layout.show)

    def _build_level(self, services: Services) -> None:
        self.level = LevelController(services)
        panel = self.level.panel
        self.level_fields = LevelFields(services, panel.settings, self.canvas, self.play_mode)
        self.limits = LimitsController(services)
        self.limit_field = LimitField(services, panel.settings.limit)
        self.colour_check = ColourCheck(services, panel.clash)
        self.fairness_check = FairnessCheck(services, panel.fairness, self.paint_mode, self.solution_mode)
        self.players_check = PlayersCheck(services, panel.players, self.solution_mode)
        self.spares = SparesController(services, panel.spares)
        self.generator.inserted.connect(self.spares.maker.follow_batch)
        self.tuning = TuneController(services, self.paint_mode, self.canvas, self.level.dock)
        panel.problems.chosen.connect(self.paint_mode.mark)
        self.colour_check.marked.connect(self.paint_mode.mark)
        self.fairness_check.guesses_changed.connect(self.traps.show_guesses)
        self.curve_chart.aimed.connect(self.tuning.ask)

    def _build_preview_and_exports(self, services: Services) -> None:
        self.preview = PreviewController(services)
        self.style_editor = StyleEditor(services, self.preview)
        self.phone_check = PhoneCheck(services, self.level.panel.on_phone, self.layout, self.preview)
        self.phone_check.marked.connect(self.paint_mode.mark)
        self.demos = Demos(services, self.files, self.preview)
        if view := self.preview.panel.view:
            self.preview_player = PreviewPlayer(services, self.shared_game, self.preview, view)
            self.preview_player.won.connect(self.demos.note_win)
        lists = self.pack.panel.list.viewport(), self.table.panel.table.viewport()
        coloured = self.canvas, self.brush.panel, self.curve.panel.peek, *lists
        self.colour_vision = ColourVision(services, coloured, view)
        self.export_job = ExportJob(services)
        self.picture_exports = PictureExports(services, self.preview, self.files, self.export_job)
        self.level_exports = LevelExports(services, self.files, self.export_job)
        self.runtime_exports = RuntimeExports(services, self.files, self.export_job)
        self.phone_play = PhonePlay(services)
        self.write_back = WriteBackController(services, self.files, self.export_job, self.level.panel.unheld)
        for exports in (self.level_exports, self.write_back):
            exports.faulty_selected.connect(self.pack.focus_levels)

    def _lay_out(self) -> None:
        window = self.window
        notices = self.alert, self.rule_profiles.banner, self.generator.banner, self.export_job.progress
        notices += self.fits.progress, self.spares.maker.progress
        notices += self.limits.progress, self.reloader.banner, self.autosaver.banner, self.recovery.banner
        notices += (self.compare.banner,)
        for job in (self.export_job, self.fits, self.spares.maker, self.limits):
            job.progress.setContentsMargins(8, 4, 8, 4)
        window.set_centre(notices, self.board.panel, self.table.panel, self.plan.page)
        indicators = self.level.activity, self.rule_profiles.rules_in_use, self.colour_vision.sign
        window.set_status(self.board.advice, *indicators)
        docked = self.pack, self.brush, self.level, self.curve, self.preview
        docked += self.style_editor, self.tuning, self.findings, self.traps
        window.set_docks([feature.dock for feature in docked], self.act)
        window.set_menus(self.act)
        window.docks.restore()
        self.files.title_changed.connect(window.show_title)
        self.table.toggled.connect(window.show_table)
        self.plan.toggled.connect(window.show_plan)
        self.document.game_replaced.connect(window.docks.fit_palette_soon)
        window.escaped.connect(lambda: self.play_mode.active or self.solution_mode.escape())
        window.first_painted.connect(self._on_first_paint)
        self.events.started.connect(self.verdicts.start_background_work)
        window.close_requested.connect(self._confirm_close)

    def show(self, path: Path | None = None) -> None:
        self.files.start(path)
        self.window.show()
        self.canvas.setFocus()
        self.recovery.offer()

    def _on_first_paint(self) -> None:
        QTimer.singleShot(_FIRST_VERDICT_WAIT, self.window, self._start)
        self.verdicts.changed.connect(self._start_after_verdict)
        self._start_after_verdict()

    def _start_after_verdict(self) -> None:
        if not self.started and self.verdicts.of(self.document.level):
            QTimer.singleShot(0, self.window, self._start)

    def _start(self) -> None:
        if not self.started:
            self.started = True
            self.events.started.emit()

    def _confirm_close(self, event: QCloseEvent) -> None:
        self.document.apply_draft()  # Ctrl+C in a terminal closes the window even while a dialog is open
        event.setAccepted(self.files.may_discard())
