# PyInstaller's recipe. bundle.py runs it, on a copy of the source.
# ruff: noqa: F821

import re
import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtGui import QImageReader

sys.path.insert(0, SPECPATH)
from notices import write_notices

SOURCE = Path.cwd()
PACKAGE = SOURCE / "pourwright"
ICON = SOURCE / "pourwright.png"
ENCODER = SOURCE.parent / "encoder.txt"  # the path of OpenH264, if there is one

# PyAV's encoders and readline are under the GPL. The rest are only ever imported as options of some library.
UNUSED_MODULES = """
    av readline ssl _ssl _hashlib tkinter setuptools pkg_resources pytest _pytest hypothesis jsonschema pydoc_data
    numba.tests
    pyqtgraph.examples pyqtgraph.opengl PySide6.QtTest PySide6.QtQml PySide6.QtQuick
    PySide6.QtPrintSupport PySide6.QtUiTools PIL.AvifImagePlugin PIL._avif PIL._imagingft PIL._imagingcms
""".split()
UNUSED_FILES = re.compile(
    r"Qt/translations/|Qt6(Qml|Quick|Pdf|Virtual|EglFS|EglFs|Test|PrintSupport)|plugins/(egldevice|generic|tls"
    r"|network)|libq(eglfs|linuxfb|minimal|vkkhr|vnc|gtk3|pdf|tiff|tga|wbmp|icns)|(omp|tbb)pool|libgomp|colors/maps/"
)
# Of Linux's own libraries, only those that a desktop may lack. Copies of the rest could break its graphics driver.
SYSTEM = re.compile(r"/(usr/)?lib(64)?/([\w-]+/)?lib[^/]+$")
NOT_EVERYWHERE = re.compile(
    r"lib(python|ffi|bz2|lzma|uuid|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)
WITH_SYMBOLS = "libpython*", "python*/lib-dynload/*.so", "llvmlite/binding/*.so"  # stripping the others breaks some


def is_wanted(name, origin, _kind):
    on_every_desktop = SYSTEM.match(origin or "") and not NOT_EVERYWHERE.match(name)
    return not (on_every_desktop or UNUSED_FILES.search(Path(name).as_posix()))


reader = QImageReader(str(PACKAGE / "resources" / "pourwright.svg"))
reader.setScaledSize(reader.size() * (256 / reader.size().width()))
assert reader.read().save(str(ICON))

own_files = [path for path in PACKAGE.rglob("*") if path.is_file()]
data = [path for path in own_files if path.suffix != ".py" or "examples" in path.parts]
modules = [".".join(path.relative_to(SOURCE).with_suffix("").parts) for path in own_files if path not in data]
analysis = Analysis(
    [str(SOURCE / "start.py")],
    pathex=[str(SOURCE)],
    hiddenimports=[*(name.removesuffix(".__init__") for name in modules), "glcontext"],
    binaries=[(ENCODER.read_text("utf-8"), ".")] if ENCODER.exists() else [],
    datas=[
        *((str(path), str(path.parent.relative_to(SOURCE))) for path in data),
        *collect_data_files("font_fredoka_one"),
        *collect_data_files("trimesh"),
    ],
    excludes=UNUSED_MODULES,
    module_collection_mode={"pourwright": "py"},  # the kernel cache is named after the compiler's source
)
binaries, datas = ([each for each in found if is_wanted(*each)] for found in (analysis.binaries, analysis.datas))
archive, icon = PYZ(analysis.pure), None if sys.platform == "linux" else str(ICON)
# Where a program either has a console or has none, the editor gets one of its own.
consoles = {"pourwright": True} | ({} if sys.platform == "linux" else {"pourwright-editor": False})
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
COLLECT(*programs, binaries, datas, name="Pourwright")

bundle = Path(DISTPATH, "Pourwright")
write_notices([Path(entry[1]) for entry in (*analysis.pure, *binaries, *datas) if entry[1]], bundle / "NOTICES.txt")
shutil.copy(ICON, bundle)
if sys.platform == "linux":
    for name in ("pourwright.desktop", "add-to-menu.sh"):
        shutil.copy(Path(SPECPATH, name), bundle)
    subprocess.run(["strip", *(path for name in WITH_SYMBOLS for path in bundle.glob(f"_internal/{name}"))], check=True)
