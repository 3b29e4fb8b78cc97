"""Stills, films and contact sheets, as the bytes of a file. Each needs a QApplication, but no display."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any

from PIL import Image, ImageDraw

from ...core.colour.vision import Vision
from ...core.formats.exporters.films import FILMS, Film, check_encoder, encode_still
from ...core.pack.model import Pack
from ...core.preview.camera import Orbit
from ...core.preview.playback import PlaybackState
from ...core.runtime.errors import CannotShow
from ..registry import SKINS
from .hud_art import Caption
from .look import PreviewLook
from .renderer import offscreen_renderer
from .screen import Screen

MOST_FRAMES = 36_000
MOST_SHEET_PIXELS = 60_000_000
_OPENING, _CLOSING = 0.5, 2.8  # seconds before the first move and after the last

Progress = Callable[[float], None]


@dataclass(frozen=True)
class PictureSettings:
    """What to export, and how it should look."""

    pack: Pack
    suffix: str  # of the file
    size: tuple[int, int]
    look: str = ""  # empty for the one that suits each level
    orbit: Orbit = Orbit()  # noqa: RUF009  # a tuple
    hud: bool = True
    draft: bool = False
    vision: Vision = Vision.NORMAL

    def look_for(self, row: int) -> PreviewLook:
        skin = SKINS[self.pack.game]
        look = skin.looks.get(self.look) if self.look else skin.usual_look(self.pack.levels[row].puzzle)
        if look is None:
            raise CannotShow(f'the look "{self.look}" is no longer installed')
        return look

    def screen(self, row: int, plan: Sequence[Any] = (), background: Executor | None = None) -> Screen:
        screen = Screen(self.pack, row, self.look_for(row), background)
        screen.orbit = self.orbit
        screen.playback.follow(plan)
        screen.resize(self.size)
        return screen

    def caveat(self, row: int) -> str:
        """What the picture of this level leaves out, if anything. A fault stops the drawing instead."""
        playback = self.screen(row, background=NoSimulation()).playback
        return "" if playback.show.fault else playback.show.caveat(playback.session.position)


def stop_at_fault(screen: Screen) -> None:
    """Raise CannotShow for a plug-in's fault, since a file has nowhere to show a warning."""
    if fault := screen.playback.show.fault:
        raise CannotShow(fault)


def still(settings: PictureSettings, row: int, moment: PlaybackState) -> bytes:
    screen = settings.screen(row)
    with offscreen_renderer(draft=settings.draft) as renderer:
        screen.playback.go_to(moment)
        screen.advance(0)
        screen.hud.finish()
        stop_at_fault(screen)
        return encode_still(renderer.image(screen, hud=settings.hud, vision=settings.vision), settings.suffix)


class NoSimulation(Executor):
    """Runs nothing. Neither a film's timing nor a caveat depends on the particles."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return Future()


def film(
    settings: PictureSettings,
    row: int,
    plan: Sequence[Any],
    watch: Progress,
    *,
    fps: int,
    speed: float = 1,
    move: int | None = None,
) -> bytes:
    """Film the whole plan, or one of its moves, counted from 1."""
    check_encoder(settings.suffix)
    if settings.suffix == "mp4" and any(side % 2 for side in settings.size):
        raise CannotShow(f"an MP4's width and height must be even, not {settings.size[0]}x{settings.size[1]}")
    fps = min(fps, 50) if settings.suffix == "gif" else fps  # browsers play quicker GIFs at a tenth of a second a frame
    length = 0
    for length, _ in enumerate(screens(settings.screen(row, plan, NoSimulation()), fps, speed, move), 1):
        watch(0)
        if length > MOST_FRAMES:
            raise CannotShow(f"the film would be longer than the limit of {MOST_FRAMES:,} frames; raise its speed")

    def frames() -> Iterator[Image.Image]:
        for number, screen in enumerate(screens(settings.screen(row, plan), fps, speed, move)):
            watch(number / length)
            yield renderer.image(screen, hud=settings.hud, vision=settings.vision)

    with offscreen_renderer(draft=settings.draft) as renderer:
        return FILMS[settings.suffix](Film(frames(), length, fps))


def screens(screen: Screen, fps: int, speed: float, move: int | None, skip: int = 0) -> Iterator[Screen]:
    """The screen at each frame: of one move, or of all but the first `skip`."""

    def frames(count: int) -> Iterator[Screen]:
        for _ in range(count):
            stop_at_fault(screen)
            yield screen
            screen.advance(1 / fps)

    playback = screen.playback
    playback.speed = speed
    playback.seek(move - 1 if move else skip)
    screen.advance(0)
    yield from frames(math.ceil(_OPENING * fps))
    playback.play()
    while playback.playing and not (move and len(playback.session.moves) >= move):
        yield from frames(1)
    playback.playing = False
    while playback.show.left is not None:
        yield from frames(1)
    yield from frames(math.ceil((_CLOSING if playback.won else 2 * _OPENING) * fps))


def contact_sheet(settings: PictureSettings, scores: Sequence[float | None], watch: Progress) -> bytes:
    """Every level's start. `settings.size` is one level's, unless that would make the sheet too large."""
    levels = settings.pack.levels
    if not levels:
        raise CannotShow("the pack has no levels")
    columns = min(math.ceil(math.sqrt(1.5 * len(levels) * settings.size[1] / settings.size[0])), len(levels))
    columns = min(range(max(columns - 2, 1), columns + 2), key=lambda n: (-len(levels) % n, -n))
    rows = math.ceil(len(levels) / columns)
    whole = columns * settings.size[0], rows * settings.size[1]
    scale = min(math.sqrt(MOST_SHEET_PIXELS / math.prod(whole)), 16_000 / max(whole), 1)  # WebP stops at 16,383
    width, height = (max(int(side * scale), 8) for side in settings.size)
    scale = min(width / 240, height / 280)  # of the captions
    sheet = Image.new("RGB", (columns * width, rows * height), "#070b20")
    with offscreen_renderer(draft=settings.draft) as renderer:
        for row, (level, score) in enumerate(zip(levels, scores, strict=True)):
            watch(row / len(levels))
            words = "" if score is None else f"score {score:.0f}"
            settings.look_for(row)  # a missing look ends the export, where a large level only spoils its own cell
            try:
                screen = settings.screen(row)
                screen.tight = True
                screen.resize((width, height))
                cell = renderer.image(screen, hud=False, vision=settings.vision)
            except CannotShow:
                cell, words = Image.new("RGB", (width, height), "#070b20"), "too large to draw"
            else:
                stop_at_fault(screen)
            text = " · ".join(filter(None, (f"{row + 1:,}", level.name[:200], words)))
            caption = Caption((240, 28), text).picture(scale)
            cell.paste(caption, ((width - caption.width) // 2, height - caption.height), caption)
            if level.labels:
                labels = Caption((240, 28), ", ".join(level.labels)[:200]).picture(scale)
                cell.paste(labels, ((width - labels.width) // 2, 0), labels)
            ImageDraw.Draw(cell).rectangle((0, 0, width - 1, height - 1), outline="#3a4260")
            sheet.paste(cell, (row % columns * width, row // columns * height))
    return encode_still(sheet, settings.suffix)
