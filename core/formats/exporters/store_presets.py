"""What the app stores ask for in a listing, and the names of the files that are made for each."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

FPS = 30
FILM_SECONDS = 16, 29  # the App Store takes 15 to 30, and may round; Google Play plays the first 30 by itself
MOST_LEVELS = 10  # a listing holds ten screenshots at most


class Shot(Enum):
    START = "1-start"
    MOVE = "2-move"
    WIN = "3-win"


class Kind(Enum):
    SCREENSHOTS = "screenshots"
    BANNER = "banner"  # without the title and the buttons
    FILM = "film"


class Preset(NamedTuple):
    key: str
    label: str
    size: tuple[int, int]
    kind: Kind = Kind.SCREENSHOTS

    @property
    def shots(self) -> tuple[Shot, ...]:
        return {Kind.SCREENSHOTS: tuple(Shot), Kind.BANNER: (Shot.START, Shot.MOVE), Kind.FILM: ()}[self.kind]

    @property
    def film_name(self) -> str:
        return f"{self.key}.mp4"

    def still_name(self, row: int, shot: Shot) -> str:
        return f"{self.key}/level-{row + 1:03}-{shot.value}.png"

    def turned(self, landscape: bool) -> "Preset":
        return self._replace(size=(max(self.size), min(self.size))) if landscape else self


APP_STORE = (
    Preset("iphone", "iPhone screenshots", (1320, 2868)),
    Preset("ipad", "iPad screenshots", (2064, 2752)),
    Preset("iphone-film", "iPhone film", (886, 1920), Kind.FILM),
    Preset("ipad-film", "iPad film", (1200, 1600), Kind.FILM),
)
GOOGLE_PLAY = (
    Preset("play-phone", "Phone screenshots", (1080, 1920)),
    Preset("play-tablet", "Tablet screenshots", (1440, 2560)),
    Preset("play-feature", "Feature graphic", (1024, 500), Kind.BANNER),
    Preset("play-film", "Film, for YouTube", (1080, 1920), Kind.FILM),
)
PRESETS = {
    "app-store": APP_STORE,
    "google-play": GOOGLE_PLAY,
    **{preset.key: (preset,) for preset in (*APP_STORE, *GOOGLE_PLAY)},
}


def file_names(presets: Iterable[Preset], rows: Sequence[int]) -> list[str]:
    """All that a set may hold, within its folder."""
    names = []
    for preset in presets:
        names += [preset.still_name(row, shot) for row in rows[:MOST_LEVELS] for shot in preset.shots]
        names += [preset.film_name] if preset.kind is Kind.FILM else []
    return names
