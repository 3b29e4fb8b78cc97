"""Making levels from screenshots, one after another."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QImage

from ...core.formats.containers.level_file import natural_path_key
from ...core.pack.model import Level
from ...core.runtime.errors import FileError
from ...core.runtime.words import first_few
from ...solver.search.budget import Watcher
from ...widgets.board.screenshots import Area, ScreenshotReview, Screenshots
from ...widgets.common.parts import Tone
from ...widgets.common.questions import files_to_open
from ...widgets.registry import SKINS
from ..files.file_commands import FileCommands
from ..shell.controller import JobController, Services

if TYPE_CHECKING:
    from PIL import Image

_READ = ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"
_PICTURES = *_READ, ".jfif", ".heic", ".heif", ".avif", ".tif", ".tiff"  # the last five are refused as pictures
_PASTED = "the picture"

Source = Path | QImage


class ScreenshotImport(JobController):
    def __init__(self, services: Services, files: FileCommands) -> None:
        super().__init__(services)
        self._files = files
        self._folder: Path | None = None
        self._waiting: deque[Source] = deque()
        self._refusals: list[str] = []
        self.review: ScreenshotReview | None = None
        self._act.add("screenshot", "Level from a screens&hot…", self._ask_for_files, "cellphone-screenshot")
        self._events.cancel.connect(self._cancel_aloud)
        self._document.replaced.connect(self._follow)

    def _follow(self) -> None:
        """Pictures that were meant for one pack must not land in another."""
        if not self.review:
            self._cancel_aloud()

    def takes(self, paths: Sequence[Path]) -> bool:
        """For files that were dropped or pasted. False leaves them to be read as something else."""
        if pictures := all(path.suffix.lower() in _PICTURES for path in paths):
            self.read(sorted(paths, key=natural_path_key))
        return pictures

    def read(self, sources: Sequence[Source]) -> None:
        """They go after any that are still waiting."""
        if not (self.busy or self.review):
            self._waiting.clear()  # of those that were cancelled
            self._refusals.clear()
            self._alert.retract(self)
        self._waiting += sources
        if not (self.busy or self.review):
            self._read_next()

    def _reader(self) -> Screenshots | None:
        """The open game's. If it has none, this says so."""
        reader = SKINS[self._document.pack.game].screenshots()
        if reader is None:
            text = (
                f"A screenshot can't become a level of {self._document.game.label}: only tubes of coloured layers "
                "or balls can be read. Open or start a pack of those first."
            )
            self._alert.say(Tone.INFO, text, by=self)
        return reader

    def _ask_for_files(self) -> None:
        kinds, folder = f"Pictures ({' '.join(f'*{suffix}' for suffix in _READ)})", self._folder or self._files.folder
        if self._reader() and (paths := files_to_open(self._parent, "Level from a screenshot", folder, kinds)):
            self._folder = paths[0].parent
            self.read(paths)

    def _read_next(self) -> None:
        if not (self._waiting and (reader := self._reader())):
            return
        source, palette = self._waiting.popleft(), self._document.pack.palette
        name = f"“{source.name}”" if isinstance(source, Path) else _PASTED

        def work(watch: Watcher) -> Any:
            try:
                picture = _opened(source)
            except FileError as error:
                return error
            return picture, reader.read(picture, palette, None, partial(watch, 0.0))

        def done(result: Any) -> None:
            self._status.clearMessage()
            if isinstance(result, tuple):
                self._open_review(reader, name, *result)
                return
            if result:
                self._refusals.append(f"{result}.")
                self._alert.say(Tone.WARNING, " ".join(first_few(self._refusals, "picture")), by=self)
            self._read_next()

        self._status.showMessage(f"Reading {name}… Esc cancels.")
        self._slot.start(work, done)

    def _open_review(self, reader: Screenshots, name: str, picture: "Image.Image", reading: Any) -> None:
        palette = self._document.pack.palette
        review = self.review = reader.review(self._parent, name, picture, palette, len(self._waiting))

        def read_area(area: Area | None) -> None:
            read: Callable[[Callable[[], None]], Any] = partial(reader.read, picture, palette, area)
            self._slot.start(lambda watch: read(partial(watch, 0.0)), review.show_reading)

        review.show_reading(reading)
        review.area_chosen.connect(read_area)
        review.finished.connect(partial(self._reviewed, review, self._document.pack.game))
        review.open()

    def _reviewed(self, review: ScreenshotReview, game: str, result: int) -> None:
        self._slot.cancel()
        self.review, document = None, self._document
        if result == review.DialogCode.Accepted and game == document.pack.game:  # its file may have been replaced
            puzzle, notes = review.outcome()
            level = Level(next(document.pack.new_ids()), puzzle, notes=notes)
            pack = document.pack.inserting(1 + max(document.selected_rows, default=-1), [level])
            document.change("Level from a screenshot", pack, [level.id])
        review.deleteLater()
        if result != review.DialogCode.Rejected:
            self._read_next()


def _opened(source: Source) -> "Image.Image":
    from PIL import Image  # these would slow the start

    from ...core.formats.importers.screenshots import MAX_SIDE, flattened, open_screenshot

    if isinstance(source, Path):
        return open_screenshot(source)
    if source.isNull() or max(source.width(), source.height()) > MAX_SIDE:
        raise FileError("", f"The picture is empty, or larger than the limit of {MAX_SIDE:,} pixels on a side")
    plain = source.convertToFormat(QImage.Format.Format_RGBA8888)
    return flattened(Image.frombytes("RGBA", (plain.width(), plain.height()), bytes(plain.constBits())))
