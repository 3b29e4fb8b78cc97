"""Puts the editor together."""

from pathlib import Path

from PySide6.QtCore import QTimer

from ..core.formats.backups import Backups
from ..core.portable import never_wait
from .appearance import Appearance, use_theme
from .arranging import Arranging
from .auditing import Auditing
from .autosaving import Autosaving
from .brush import Brush
from .charting import Charting
from .colouring import Colouring
from .demos import Demos
from .describing import Describing
from .document import Document
from .export_job import ExportJob
from .exporting import Exporting
from .filing import Filing
from .generating import Generating
from .guessing import Guessing
from .helping import Helping
from .importing import Importing
from .inspecting import Inspecting
from .jobs import Jobs
from .mishaps import Mishaps
from .opening import Opening
from .painting import Painting
from .playing import Playing
from .preferences import Preferences
from .previewing import Previewing
from .recovering import Recovering
from .reloading import Reloading
from .restoring import Restoring
from .ruling import Ruling
from .scrubbing import Scrubbing
from .seeing import Seeing
from .shaping import Shaping
from .shipping import Shipping
from .stage import Stage
from .storing import Store
from .styling import Styling
from .tabling import Tabling
from .tasking import Tasking
from .ticking import Ticking
from .trapping import Trapping
from .tuning import Tuning
from .verdicts import Verdicts
from .viewing import Viewing
from .window import Window


class Editor:
    """Controllers hear of a change in the order that they are made: verdicts first, the board last."""

    def __init__(self, settings: Path, logs: Path, rescue: Path) -> None:
        never_wait()
        preferences = Preferences(settings)
        use_theme(preferences)
        self.window = window = Window()
        self.mishaps = Mishaps(window, logs)
        self.jobs = jobs = Jobs(window)
        self.document = document = Document(window)
        self.verdicts = verdicts = Verdicts(document, jobs)
        self.opening = Opening(window, document)
        self.filing = Filing(window, document, preferences, self.opening, Store(Backups(rescue / "backups")))
        self.reloading = Reloading(window, document, self.filing, jobs)
        self.restoring = Restoring(window, document, self.filing)
        self.autosaving = Autosaving(window, document, self.filing.store.encoder, rescue / "autosaves")
        self.recovering = Recovering(window, document, self.filing, self.autosaving, rescue / "autosaves")
        self.appearance = Appearance(window, preferences)
        self.helping = Helping(window)
        self.arranging = Arranging(window, document, verdicts, jobs, preferences)
        self.inspecting = Inspecting(window, document, verdicts, preferences)
        self.tabling = Tabling(window, document, verdicts)
        self.auditing = Auditing(window, document, verdicts, self.opening, jobs, preferences)
        self.ruling = Ruling(window, document, self.filing)
        self.describing = Describing(window, document)
        self.generating = Generating(window, document, verdicts, jobs)
        self.shaping = Shaping(window, document, preferences)
        self.charting = Charting(window, document, verdicts, self.generating)
        self.brush = Brush(window, document)
        self.painting = Painting(window, document, self.brush)
        self.tasking = Tasking(window, document, jobs)
        self.colouring = Colouring(window, document, verdicts, jobs)
        self.colouring.marked.connect(self.painting.mark)
        self.seeing = Seeing(window, jobs)
        self.tuning = Tuning(window, document, verdicts, self.painting, jobs)
        self.importing = Importing(window, document, self.filing)
        self.ticking = ticking = Ticking(window, document)
        self.scrubbing = Scrubbing(window, document, verdicts, ticking)
        self.playing = Playing(window, document, verdicts, ticking, jobs, preferences)
        self.trapping = Trapping(window, document, verdicts, self.scrubbing, self.playing, jobs)
        self.stage = Stage(window, document, self.painting, self.scrubbing, self.playing, ticking, self.trapping)
        self.guessing = Guessing(window, document, verdicts, self.painting, self.scrubbing, jobs)
        self.viewing = viewing = Viewing(window, document, preferences)
        self.styling = Styling(window, document, viewing)
        self.demos = Demos(window, document, self.filing, viewing, preferences)
        export_job = ExportJob(window, jobs)
        self.exporting = Exporting(window, document, verdicts, viewing, self.filing, export_job)
        self.shipping = Shipping(window, document, verdicts, self.filing, export_job)
        if view := window.preview_panel.view:
            self.previewing = Previewing(window, view, document, verdicts, viewing, jobs)
            self.previewing.won.connect(self.demos.note_win)
        self.guessing.changed.connect(lambda: self.trapping.show_guesses([move - 1 for move in self.guessing.moves]))
        self.charting.aimed.connect(self.tuning.ask)
        jobs.failed.connect(self.mishaps.report)
        window.level_panel.problems.chosen.connect(self.painting.mark)

    def show(self, path: Path | None = None) -> None:
        self.filing.start(path)
        self.window.show()
        self.window.canvas.setFocus()
        self.recovering.offer()
        # After the first frame: importing numba would otherwise compete with drawing it.
        QTimer.singleShot(50, self.window, self.verdicts.warm_up)
        QTimer.singleShot(50, self.window, self.colouring.start)
