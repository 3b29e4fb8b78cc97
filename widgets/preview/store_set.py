"""Screenshots and films for a store's listing, as the bytes of each file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from PIL import Image

from ...core.formats.exporters.films import FILMS, Film, check_encoder, encode_still
from ...core.formats.exporters.store_presets import FPS, MOST_LEVELS, Kind, Preset, Shot
from ...core.runtime.errors import CannotShow
from ...core.runtime.words import numbered
from .exports import NoSimulation, PictureSettings, Progress, screens, stop_at_fault
from .renderer import Renderer, offscreen_renderer
from .screen import Screen
from .store_film import PlanOf, cut_screens, cut_to_length

_CELEBRATING = 1.3  # seconds after the win
_MOVES_TRIED = 8
_MID_MOVE = 0.56  # by then even a short pour's stream has landed
_STILL_COST = 12  # in frames of a film, for the progress


class StoreSet(NamedTuple):
    files: dict[str, bytes]  # by name within the folder
    notes: list[str]  # what the films show
    warnings: list[str]


def store_set(
    settings: PictureSettings, presets: Sequence[Preset], chosen: Sequence[int], plan_of: PlanOf, watch: Progress
) -> StoreSet:
    """Each preset brings its own size and format."""
    rows, plan_of, made = chosen[:MOST_LEVELS], cache(plan_of), StoreSet({}, [], [])
    films = [preset for preset in presets if preset.kind is Kind.FILM]
    sized = {preset: replace(settings, size=preset.size) for preset in presets}
    if films:
        check_encoder("mp4")
    if len(chosen) > len(rows):
        made.warnings.append(f"Only the first {len(rows)} levels were drawn, which is more than a listing holds.")
    for row in rows:
        watch(0)
        try:
            if caveat := sized[presets[0]].caveat(row):
                made.warnings.append(f"Level {row + 1}: {caveat}")
        except CannotShow as error:
            raise CannotShow(f"level {row + 1}: {error}") from error
    if unsolved := [row + 1 for row in rows if not plan_of(row)]:
        made.warnings.append(f"No solution of {numbered('level', unsolved)} is known, so only the start was drawn.")
    cuts = {preset: cut_to_length(sized[preset], rows, plan_of, lambda: watch(0)) for preset in films}
    made.notes.extend(dict.fromkeys(f"The film shows {cut.words}." for cut in cuts.values()))
    stills = [
        (preset, row, shot)
        for preset in presets
        for row in rows
        for shot in preset.shots
        if shot is Shot.START or plan_of(row)
    ]
    done, whole = 0, _STILL_COST * len(stills) + sum(cut.length for cut in cuts.values())

    def draw(renderer: Renderer, screen: Screen, cost: int, hud: bool) -> Image.Image:
        nonlocal done
        watch(done / whole)
        done += cost
        stop_at_fault(screen)
        return renderer.image(screen, hud=hud, vision=settings.vision)

    with offscreen_renderer(draft=settings.draft) as renderer:
        for preset, row, shot in stills:
            bare = preset.kind is Kind.BANNER
            screen = _screen_at(sized[preset], row, plan_of(row), shot, bare)
            picture = draw(renderer, screen, _STILL_COST, settings.hud and not bare)
            made.files[preset.still_name(row, shot)] = encode_still(picture, "png")
        for preset, cut in cuts.items():
            frames = (draw(renderer, screen, 1, settings.hud) for screen in cut_screens(sized[preset], cut, plan_of))
            made.files[preset.film_name] = FILMS["mp4"](Film(frames, cut.length, FPS, silent_track=True))
    return made


def _screen_at(settings: PictureSettings, row: int, plan: Sequence[Any], shot: Shot, bare: bool) -> Screen:
    screen = settings.screen(row, plan)
    if bare:
        screen.tight = True
        screen.resize(settings.size)
    if shot is Shot.WIN:
        won = (each for each in screens(screen, FPS, 1, len(plan)) if each.playback.won)
        for _ in islice(won, round(_CELEBRATING * FPS)):
            pass
        return screen
    if shot is Shot.MOVE:
        screen.playback.seek(_telling_move(settings.screen(row, plan, NoSimulation())) + _MID_MOVE)
    screen.advance(0)
    screen.hud.finish()
    return screen


def _telling_move(screen: Screen) -> int:
    """Of the moves a third of the way in, when the board is busy, the one that lasts longest, and so moves most."""
    playback = screen.playback
    first = len(playback.plan) // 3

    def lasts(made: int) -> float:
        playback.seek(made + 0.01)
        return playback.show.left or 0

    return max(range(first, min(first + _MOVES_TRIED, max(2 * first, first + 1))), key=lasts)
