"""The tools, and what they paint with: colours with their counts, or a game's materials."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QListWidget,
    QSizePolicy,
    QStackedWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QWidget,
)

from ...core.colour.palette import MAX_COLOUR, Palette, Swatch
from ...core.game.editing import COLOUR_KEYS, Knob, Material, Tally
from ..common.item_views import Index
from ..common.knobs import KnobEditor
from ..common.painting import draw_text, local, pixmap, set_colours, set_font
from ..common.parts import ElidedLabel, button, captioned, clear, column, compact, label, row, tooltip
from ..common.symbols import draw_chip
from ..common.theme import current
from .skin import Skin

_BRUSH = Knob("brush", "Colour id", 1, 0, MAX_COLOUR, hint="Any id can be typed, here or on the board. 0 erases.")
_CELL_HEIGHT = 27
_TOOLS_IN_A_ROW = 8  # at most
_MOST_SHOWN = 512


class _Cell(QStyledItemDelegate):
    def __init__(self, grid: "SwatchGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, (swatch, tally) = current(), self._grid.entries[index.row()]
        box = QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1 if self._grid.isEnabled() else 0.45)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected) and not self._grid.keyed
        if chosen or option.state & QStyle.StateFlag.State_MouseOver:
            fill, outline = (theme.chosen, theme.accent) if chosen else (theme.raised, theme.raised)
            set_colours(painter, fill, outline, 1.5)
            painter.drawRoundedRect(box, 6, 6)
        chip = QRectF(box.left() + 2, box.top() + 2, box.height() - 4, box.height() - 4)
        draw_chip(painter, chip, swatch)
        if self._grid.keyed and swatch.id < len(COLOUR_KEYS):
            chip = chip.united(_draw_key(painter, chip, COLOUR_KEYS[swatch.id]))
        wrong = tally is not None and tally.have != tally.want
        font = painter.font()
        font.setBold(wrong)
        painter.setFont(font)
        painter.setPen(QColor(theme.bad if wrong else theme.ink if tally else theme.faint))
        words = box.adjusted(chip.width() + 6, 0, 0, 0)
        text = f"{tally.have}/{tally.want}" if tally else "0"
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(words.width()))
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()


def _draw_key(painter: QPainter, chip: QRectF, key: str) -> QRectF:
    """As a key cap, beside the chip."""
    theme, cap = current(), QRectF(chip.right() + 1, chip.top() + 1, 15, chip.height() - 2)
    with local(painter):
        set_colours(painter, theme.accent)
        painter.drawRoundedRect(cap, 3, 3)
        set_font(painter, 12, bold=True)
        draw_text(painter, cap, key, theme.on_accent)
    return cap


class SwatchGrid(QListWidget):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Colours")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(4 * _CELL_HEIGHT + 4)
        self.setItemDelegate(_Cell(self))
        self.entries: list[tuple[Swatch, Tally | None]] = []
        self.keyed = False  # each shows the key that types it
        self.currentRowChanged.connect(self._pick)
        self.itemClicked.connect(lambda item: self._pick(self.row(item)))

    def _pick(self, index: int) -> None:
        if index >= 0:
            self.picked.emit(self.entries[index][0].id)

    def sizeHint(self) -> QSize:
        return QSize(290, 4 * _CELL_HEIGHT + 4)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._size_cells()
        return super().viewportEvent(event)

    def _size_cells(self) -> None:
        """With room for two digits after the stroke only where a tally has them, as a target's does."""
        width = self.width() - 16  # as if the scroll bar were always there, so that cells stay put
        long = any(tally and tally.want > 9 for _, tally in self.entries)
        cell = 36 + self.fontMetrics().horizontalAdvance("888/88" if long else "88/8")
        self.setGridSize(QSize(width // max(1, width // cell), _CELL_HEIGHT))

    def show_colours(self, palette: Palette, tallies: Mapping[int, Tally], brush: int) -> None:
        known = {*(swatch.id for swatch in palette.swatches), *tallies}
        shown = sorted(colour for colour in known if 1 <= colour <= MAX_COLOUR)[:_MOST_SHOWN]
        shown = sorted({*shown, brush} - {0})
        before, self.entries = self.entries, [(palette[colour], tallies.get(colour)) for colour in shown]
        with QSignalBlocker(self):
            while self.count() > len(shown):
                self.takeItem(self.count() - 1)
            for index, entry in enumerate(self.entries):
                if index == self.count():
                    self.addItem("")
                if before[index : index + 1] != [entry]:
                    self._describe(index, *entry)
            self.setCurrentRow(shown.index(brush) if brush else -1)
        if before != self.entries:
            self._size_cells()
            self.viewport().update()

    def _describe(self, index: int, swatch: Swatch, tally: Tally | None) -> None:
        words = f"{swatch.label} (id {swatch.id}): {f'{tally.have} of {tally.want}' if tally else 'unused'}"
        self.item(index).setData(Qt.ItemDataRole.AccessibleTextRole, words)
        self.item(index).setToolTip(tooltip(f"{words}\nDouble-click to edit."))


def material_icon(skin: Skin, brush: int) -> QIcon:
    return QIcon(pixmap(QSize(72, 72), lambda painter: skin.chip(painter, QRectF(0, 0, 72, 72), brush)))


class MaterialGrid(QWidget):
    """Those on the keys 1 to 9 are amounts of one thing, and stand in a row of their own, without names."""

    def __init__(self) -> None:
        super().__init__()
        self._named, self._amounts = row(spacing=2), row(spacing=0)
        self.setLayout(column(self._named, self._amounts, None, spacing=2))

    def set_actions(self, actions: Mapping[Material, QAction]) -> None:
        clear(self._named)
        clear(self._amounts)
        for material, action in actions.items():
            amount = material.shortcut in list("123456789")
            (self._amounts if amount else self._named).addWidget(made := captioned(action))
            if amount:
                made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)


def _tool_button(action: QAction) -> QToolButton:
    """With a small caption and no padding, so that many tools do not widen the panel."""
    made = button(action)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    made.setIconSize(QSize(16, 16))
    font = made.font()
    font.setPointSizeF(font.pointSizeF() * 0.85)
    made.setFont(font)
    made.setProperty("compact", True)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    metrics = made.fontMetrics()
    made.setMinimumWidth(metrics.horizontalAdvance(action.iconText()) + 6)
    made.setFixedHeight(metrics.height() + 22)
    return made


class PalettePanel(QWidget):
    brush_picked = Signal(object)

    def __init__(self, add: QAction, edit: QAction, remove: QAction, reverse: QAction) -> None:
        super().__init__()
        self.grid = SwatchGrid()
        self.grid.picked.connect(self.brush_picked)
        self.grid.itemDoubleClicked.connect(edit.trigger)
        self.brush = KnobEditor(_BRUSH)
        self.brush.setFixedWidth(74)
        self.brush.edited.connect(self.brush_picked)
        self._name = ElidedLabel()
        self._tools = QGridLayout()
        self._tools.setSpacing(0)
        buttons = row(compact(edit), compact(add), compact(remove), spacing=2)
        brush = row(label("Id", "faint"), self.brush, self._name, buttons, grow=self._name)
        self.reverse = QCheckBox()
        self.reverse.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard with the board
        self.reverse.clicked.connect(reverse.trigger)
        reverse.changed.connect(lambda: self._mirror(reverse))
        self._bottom = bottom = QStackedWidget()
        bottom.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for layout in (brush, row(self.reverse)):
            bottom.addWidget(page := QWidget())
            page.setLayout(layout)
        self._colours, self._materials, self._tasks = QWidget(), MaterialGrid(), row(spacing=4)
        self._groups: dict[str, Sequence[QAction]] = {"tasks": (), "importers": ()}  # in the order shown
        self._colours.setLayout(column(self.grid, bottom, spacing=4))
        parts = self._tools, self._colours, self._materials, self._tasks
        self.setLayout(column(*parts, None, grow=self._colours, spacing=4, margins=(10, 0, 10, 4)))

    def _mirror(self, reverse: QAction) -> None:
        self.reverse.setText(reverse.text())
        self.reverse.setToolTip(reverse.toolTip())
        self.reverse.setChecked(reverse.isChecked())

    def set_tools(self, tools: Sequence[QAction], commands: Sequence[QAction]) -> None:
        actions = [*tools, *commands]
        across = math.ceil(len(actions) / math.ceil(len(actions) / _TOOLS_IN_A_ROW))
        clear(self._tools)
        for index, action in enumerate(actions):
            self._tools.addWidget(_tool_button(action), *divmod(index, across))

    def show_keys(self, shown: bool) -> None:
        """While typing, the switch for its order stands in for the brush."""
        self.grid.keyed = shown
        self.grid.viewport().update()
        self._bottom.setCurrentIndex(int(shown))

    def set_materials(self, actions: Mapping[Material, QAction], *, coloured: bool) -> None:
        self._colours.hide()  # first, or the dock would grow to hold both
        self._materials.set_actions(actions)
        self._materials.setVisible(bool(actions))
        self._colours.setVisible(coloured)

    def set_buttons(self, group: str, actions: Sequence[QAction]) -> None:
        """For the row at the bottom."""
        self._groups[group] = actions
        clear(self._tasks)
        for action in chain.from_iterable(self._groups.values()):
            self._tasks.addWidget(made := button(action, text=True))
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_colours(self, palette: Palette, tallies: Mapping[int, Tally], brush: int) -> None:
        self.grid.show_colours(palette, tallies, brush)
        self.brush.show_value(brush)
        self._name.setText(palette[brush].label if brush else "Erases")
