"""A designer's own pictures and meshes. A pack carries them inside it, so that it never points at other files."""

from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ..runtime.errors import FileError, cause_of

MAX_ASSET_BYTES = 4 * 2**20
_PICTURES = ("png", "jpg", "jpeg", "webp", "bmp", "gif")
SUFFIXES = {"image": _PICTURES, "mask": _PICTURES, "mesh": ("obj", "stl", "ply", "glb")}  # by kind


@dataclass(frozen=True, slots=True)
class Asset:
    name: str  # the file's, when it was chosen
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix[1:].lower()


def read_asset(path: Path) -> Asset:
    try:
        if not path.is_file():
            raise FileError(path, "is not an ordinary file" if path.exists() else "no such file")
        if path.stat().st_size > MAX_ASSET_BYTES:
            raise FileError(path, f"is larger than the limit of {MAX_ASSET_BYTES >> 20} MB")
        return Asset(path.name, path.read_bytes())
    except OSError as error:
        raise FileError(path, f"can't be read: {cause_of(error)}") from error
