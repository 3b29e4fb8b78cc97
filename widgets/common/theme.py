"""Light and dark looks, and the one icon set."""

from functools import cache
from pathlib import Path
from string import Template

import qtawesome
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPainterPath, QPalette
from PySide6.QtWidgets import QApplication

from ...resources import FOLDER
from .painting import cached_pixmap


class Theme:
    def __init__(self, name: str) -> None:
        def pick(light: str, dark: str) -> str:
            return dark if name == "dark" else light

        self.name = name
        self.window = pick("#eef0f4", "#1f232c")
        self.panel = pick("#ffffff", "#171a21")
        self.raised = pick("#e2e6ed", "#2e3441")
        self.line = pick("#cfd5df", "#384050")
        self.ink = pick("#1d2330", "#e7eaf0")
        self.faint = pick("#5c6678", "#9aa4b6")
        self.disabled = pick("#a3abb9", "#5b6475")
        self.accent = pick("#2563d9", "#6aa5ff")
        self.on_accent = pick("#ffffff", "#0d1526")
        self.chosen = pick("#dbe7fd", "#253a5e")
        self.stage_top = pick("#f8fafd", "#1b2336")
        self.stage_bottom = pick("#dde5f1", "#0e121c")
        self.glass = pick("#5d7191", "#b4c6e6")
        self.good = pick("#15803d", "#4cd184")
        self.warning = pick("#a85d00", "#f3b445")
        self.bad = pick("#cf2b2b", "#ff7474")


LIGHT, DARK = Theme("light"), Theme("dark")

# Icons read these each time they paint, so changing them in place recolours every icon.
_ICON_INK, _ICON_DISABLED = QColor(LIGHT.ink), QColor(LIGHT.disabled)


def current() -> Theme:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


@cache
def icon_font() -> qtawesome.IconicFont:
    """Material Design alone. QtAwesome's own functions would load all twelve of its fonts."""
    folder = Path(qtawesome.__file__).with_name("fonts")
    files = (next(folder.glob(f"materialdesignicons6-*.{suffix}")).name for suffix in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", *files))


def add_glyph(path: QPainterPath, name: str, size: int) -> None:
    path.addText(0, 0, icon_font().font("mdi6", size), icon_font().charmap["mdi6"][name])


def icon(name: str, colour: str | None = None) -> QIcon:
    """A Material Design icon, in the text colour of whichever theme is in use unless given its own."""
    return icon_font().icon(f"mdi6.{name}", color=colour or _ICON_INK, color_disabled=_ICON_DISABLED)


def draw_icon(painter: QPainter, box: QRect, name: str, colour: str) -> None:
    """For painting code: far quicker than making an icon each time."""
    density = painter.device().devicePixelRatioF()
    key = f"icon {name} {colour} {box.width()} {density}"
    painter.drawPixmap(box, cached_pixmap(key, lambda: icon(name, colour).pixmap(box.size(), density)))


def apply_theme(application: QApplication, theme: Theme) -> None:
    sheet = Template((FOLDER / "style.qss").read_text("utf-8"))
    text = sheet.substitute(vars(theme), folder=FOLDER.as_posix())
    if application.styleSheet() == text:
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
    _ICON_INK.setRgba(QColor(theme.ink).rgba())
    _ICON_DISABLED.setRgba(QColor(theme.disabled).rgba())
    application.setPalette(_palette(theme))
    application.setStyleSheet(text)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for each in texts:
        palette.setColor(each, QColor(theme.ink))
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.disabled))
    for each in (role.Base, role.ToolTipBase):
        palette.setColor(each, QColor(theme.panel))
    for each in (role.Highlight, role.Accent, role.Link):
        palette.setColor(each, QColor(theme.accent))
    palette.setColor(role.AlternateBase, QColor(theme.window))
    palette.setColor(role.PlaceholderText, QColor(theme.faint))
    palette.setColor(role.HighlightedText, QColor(theme.on_accent))
    return palette
