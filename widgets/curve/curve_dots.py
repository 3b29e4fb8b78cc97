"""The levels on the curve's plot: a dot for a hit, a cross for a miss, and rings for the selected and the empty."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg

from ...core.preview.vessel import Floats
from ..common.theme import current

_STRETCH = 250  # levels that are drawn as one item, so that one level's new score redraws few dots


class Dots:
    def __init__(self, view: pg.ViewBox) -> None:
        self._view = view
        self._stretches: dict[tuple[int, int], tuple[Any, object]] = {}  # by layer and first place: item, contents
        self._empty: Any = pg.ScatterPlotItem()
        self._empty.setZValue(0.5)
        self._empty_shown: object = None
        view.addItem(self._empty, ignoreBounds=True)

    def show(
        self, scores: Floats, missed: Floats, chosen: Sequence[int], empty: Mapping[int, float], size: int
    ) -> None:
        theme = current()
        rim = pg.mkPen(theme.panel if size > 5 else None)
        looks = (
            {"symbol": "o", "size": size, "pen": rim, "brush": theme.good},
            {"symbol": "x", "size": size + 3, "pen": rim, "brush": theme.bad},
            {"symbol": "o", "size": size, "pen": rim, "brush": theme.faint},
        )
        for layer, (wanted, look) in enumerate(zip((missed == 0, missed == 1, np.isnan(missed)), looks, strict=True)):
            self._scatter(layer, np.where(wanted, scores, np.nan), look)
        selected = np.full(len(scores), np.nan)
        selected[chosen] = scores[chosen]
        self._scatter(len(looks), selected, {"size": size + 9, "pen": pg.mkPen(theme.ink, width=1.5), "brush": None})
        if (empty, size, theme) != self._empty_shown:
            self._empty_shown = empty, size, theme
            ring = {"size": size + 1, "pen": pg.mkPen(theme.bad, width=1.5), "brush": None}
            self._empty.setData(x=[place + 1 for place in empty], y=list(empty.values()), **ring)

    def _scatter(self, layer: int, heights: Floats, look: dict[str, Any]) -> None:
        style, stretches = (look["size"], current().name), self._stretches
        for start in {*range(0, len(heights), _STRETCH), *(start for each, start in stretches if each == layer)}:
            part, (item, shown) = heights[start : start + _STRETCH], stretches.get((layer, start), (None, None))
            if (part.tobytes(), style) == shown or (item is None and np.isnan(part).all()):
                continue
            if item is None:
                item = pg.ScatterPlotItem()
                item.setZValue(1 + layer)
                self._view.addItem(item, ignoreBounds=True)
            places = np.flatnonzero(~np.isnan(part))
            item.setData(x=start + places + 1, y=part[places], **look)
            stretches[layer, start] = item, (part.tobytes(), style)
