"""Light and dark looks, and the one icon set."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

import qtawesome
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPainterPath, QPalette
from PySide6.QtWidgets import QApplication

from ...resources import FOLDER
from .painting import cached_pixmap


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    panel: str
    raised: str
    line: str
    ink: str
    faint: str
    disabled: str
    accent: str
    on_accent: str
    chosen: str
    stage_top: str
    stage_bottom: str
    glass: str
    good: str
    warning: str
    bad: str


LIGHT = Theme(
    name="light",
    window="#eef0f4",
    panel="#ffffff",
    raised="#e2e6ed",
    line="#cfd5df",
    ink="#1d2330",
    faint="#5c6678",
    disabled="#a3abb9",
    accent="#2563d9",
    on_accent="#ffffff",
    chosen="#dbe7fd",
    stage_top="#f8fafd",
    stage_bottom="#dde5f1",
    glass="#5d7191",
    good="#15803d",
    warning="#a85d00",
    bad="#cf2b2b",
)
DARK = Theme(
    name="dark",
    window="#1f232c",
    panel="#171a21",
    raised="#2e3441",
    line="#384050",
    ink="#e7eaf0",
    faint="#9aa4b6",
    disabled="#5b6475",
    accent="#6aa5ff",
    on_accent="#0d1526",
    chosen="#253a5e",
    stage_top="#1b2336",
    stage_bottom="#0e121c",
    glass="#b4c6e6",
    good="#4cd184",
    warning="#f3b445",
    bad="#ff7474",
)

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
    text = sheet.substitute(asdict(theme), folder=FOLDER.as_posix())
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
    for roles, colour in (
        (texts, theme.ink),
        ((role.Base, role.ToolTipBase), theme.panel),
        ((role.AlternateBase,), theme.window),
        ((role.PlaceholderText,), theme.faint),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.disabled))
    return palette
