"""The licence notices of whatever goes into the bundle."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")
_KEPT = Path(__file__).with_name("licences")  # for what comes with no text of its own
_PREFACE = """Pourwright is bundled with the works below, each under its own licence.

Qt and PySide6 are used under the LGPL, version 3. They are unchanged, and are separate shared libraries under
_internal/PySide6, which you may replace. Their source is at https://download.qt.io/official_releases/.
Qt holds works of others, ICU and HarfBuzz among them. This software is based in part on the work of the Independent
JPEG Group and of the FreeType Team.
DuckDB holds works of others too, which are listed under DuckDB-parts and ICU.
OpenH264 is under the BSD licence below. It is not Cisco's own binary, so Cisco's licence of the H.264
patents does not cover it.
The font Fredoka One is under the SIL Open Font License 1.1. QtAwesome's icon fonts are under that licence (Font
Awesome, Elusive), Apache 2.0 (Material Design Icons, Remix Icon), MIT (Phosphor) and CC BY 4.0 (Codicons).
"""


def write_notices(sources: Sequence[Path], out: Path) -> None:
    """`sources` are the files that were bundled, where they came from."""
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    sections = [(f"Python {platform.python_version()}", _read(Path(folder, "LICENSE.txt")))]
    sections += [*_of_python_packages({path.resolve() for path in sources}), *_of_system_libraries(sources)]
    kept = {path.stem: _read(path) for path in sorted(_KEPT.glob("*.txt"))}
    sections += kept.items()
    cited = {name.rstrip(".") for _, text in sections for name in re.findall(rf"{_COMMON.as_posix()}/([\w.-]+)", text)}
    sections += [(name, text) for name in sorted(cited - kept.keys()) if (text := _read(_COMMON / name))]
    out.write_text(_PREFACE + "".join(f"\n\n{'=' * 100}\n{name}\n\n{text}" for name, text in sections), "utf-8")


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def _of_python_packages(sources: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        files = [Path(str(file.locate())).resolve() for file in package.files or ()]
        if package.name != "pourwright" and sources.intersection(files):
            texts = (_read(file) for file in files if _LICENCE.search(file.name) and ".py" not in file.suffix)
            yield f"{package.name} {package.version}", "\n\n".join(filter(None, (_declared(package), *texts)))


def _declared(package: Distribution) -> str:
    said = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""]
    return said[0] and f"Licence: {said[0].splitlines()[0]}"


def _of_system_libraries(sources: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """With their texts where Debian's tools can tell whose they are, and otherwise by name."""
    libraries = sorted({path.resolve().name for path in sources if re.match(r"/(usr/)?lib(64)?/", path.as_posix())})
    libraries = [name for name in libraries if name.startswith("lib") and ".so" in name]
    if libraries and shutil.which("dpkg"):
        found = subprocess.run(["dpkg", "-S", *libraries], capture_output=True, text=True, check=False).stdout
        for package in sorted({line.split(":")[0] for line in found.splitlines()}):
            yield package, _read(Path("/usr/share/doc", package, "copyright"))
    if libraries:
        yield "The system's libraries that were copied in", "\n".join(libraries)
