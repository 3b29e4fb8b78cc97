"""Build dist/Pourwright, which runs without Python, and try it out."""

import shutil
import subprocess
import sys

from environment import PROGRAMS, PYTHON, ROOT, VENV, prepare, say

PAGES = "README.md", "CHANGELOG.md"
SHIPPED = "app", "core", "docs", "examples", "resources", "solver", "widgets", "__init__.py", *PAGES
WORK, BUNDLE = ROOT / "build" / "bundle", ROOT / "dist" / "Pourwright"
OPENH264 = "openh264=2.6.0"  # core/formats/exporters/openh264.py names the versions that it can call


def stage() -> None:
    """PyInstaller finds a package by the name of its folder, which a checkout need not have."""
    shutil.rmtree(WORK, ignore_errors=True)
    (package := WORK / "source" / "pourwright").mkdir(parents=True)
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, package / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, package)
    (WORK / "source" / "start.py").write_text("from pourwright.app.cli.main import main\n\nmain()\n")


def stage_encoder() -> None:
    """PyAV's H.264 encoder is under the GPL, so the bundle takes conda-forge's build of OpenH264."""
    prefix = VENV / OPENH264.replace("=", "-")
    if not prefix.exists():
        if not (micromamba := shutil.which("micromamba")):
            say("The bundle will have no MP4 export of its own. Install micromamba, which then fetches OpenH264.")
            return
        say(f"Installing OpenH264 into {prefix}")
        alone = ["--no-deps"] if sys.platform == "linux" else []  # where a copy of libstdc++ could break the graphics
        source = "--override-channels", "--channel", "conda-forge"
        if subprocess.call([micromamba, "create", "--yes", "--quiet", "--prefix", prefix, *source, *alone, OPENH264]):
            shutil.rmtree(prefix, ignore_errors=True)
            sys.exit("micromamba could not install OpenH264.")
    names = "lib/libopenh264.so.*.*", "lib/libopenh264.*.*.dylib", "Library/bin/openh264*.dll"
    (WORK / "encoder.txt").write_text(str(next(path for name in names for path in prefix.glob(name))), "utf-8")


if __name__ == "__main__":
    prepare(for_tests=True)
    stage()
    stage_encoder()
    folders = "--workpath", WORK / "work", "--distpath", BUNDLE.parent
    steps = (
        (PROGRAMS / "pyinstaller", "--noconfirm", "--log-level=WARN", *folders, ROOT / "packaging" / "pourwright.spec"),
        (PYTHON, ROOT / "packaging" / "smoke.py", BUNDLE / "pourwright"),
    )
    if any(subprocess.call(step, cwd=WORK / "source") for step in steps):
        sys.exit("The bundle failed.")
    size = sum(path.stat().st_size for path in BUNDLE.rglob("*") if path.is_file() and not path.is_symlink())
    print(f"{BUNDLE} is ready, and takes {size / 1e6:.0f} MB.")
