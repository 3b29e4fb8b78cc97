"""Tab goes through controls as they are laid out. Qt goes by when they were made, and each game makes some late."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def move_focus(panels: Iterable[QWidget], *, forwards: bool) -> bool:
    """To the next control of these panels, or the one before. False if they have none."""
    stops = [stop for panel in panels for stop in _stops(panel) if stop.isVisible() and stop.isEnabled()]
    if not stops:
        return False
    focus = stops[0].window().focusWidget()
    holders = [index for index, stop in enumerate(stops) if focus and stop.isAncestorOf(focus)]
    here = holders[-1] if holders else -1 if forwards else 0
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    stops[(here + (1 if forwards else -1)) % len(stops)].setFocus(reason)
    return True


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for member in _members(part):
            yield from _stops(member)
    elif part is not None:
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy():
            yield part
        if isinstance(part, QSplitter):
            for index in range(part.count()):
                yield from _stops(part.widget(index))
        else:
            yield from _stops(part.widget() if isinstance(part, QScrollArea) else part.layout())


def _members(layout: QLayout) -> list[QWidget | QLayout]:
    """Its widgets and layouts, in order.

    Not by `itemAt`: PySide keeps the item's wrapper after Qt has deleted the item, and then writes to freed memory
    when another object at that address is deleted.
    """
    holder = layout.parentWidget()
    near = [*layout.children(), *(holder.children() if holder else ())]
    places = {layout.indexOf(each): each for each in near if isinstance(each, QWidget | QLayout)}
    return [places[place] for place in sorted(places) if place >= 0]
