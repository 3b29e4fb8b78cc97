"""Build dist/Pourwright, which runs without Python, and try it out."""

import shutil
import subprocess
import sys

from environment import PROGRAMS, PYTHON, ROOT, prepare

PAGES = "README.md", "CHANGELOG.md"
SHIPPED = "app", "core", "docs", "examples", "resources", "solver", "widgets", "__init__.py", *PAGES
WORK, BUNDLE = ROOT / "build" / "bundle", ROOT / "dist" / "Pourwright"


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


if __name__ == "__main__":
    prepare(for_tests=True)
    stage()
    folders = "--workpath", WORK / "work", "--distpath", BUNDLE.parent
    steps = (
        (PROGRAMS / "pyinstaller", "--noconfirm", "--log-level=WARN", *folders, ROOT / "packaging" / "pourwright.spec"),
        (PYTHON, ROOT / "packaging" / "smoke.py", BUNDLE / "pourwright"),
    )
    if any(subprocess.call(step, cwd=WORK / "source") for step in steps):
        sys.exit("The bundle failed.")
    size = sum(path.stat().st_size for path in BUNDLE.rglob("*") if path.is_file() and not path.is_symlink())
    print(f"{BUNDLE} is ready, and takes {size / 1e6:.0f} MB.")
