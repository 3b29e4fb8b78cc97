"""The manual, in a window of its own."""

import re
from html import unescape

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from ...core.runtime.manual import Manual, Page, as_html, mentions
from ..common.parts import column, label, line_edit, row
from ..common.theme import current

_STYLE = """
    a {{ color: {0.accent}; text-decoration: none }}
    p, li {{ line-height: 120% }}
    h2 {{ margin-top: 22px }}
    table {{ border-collapse: collapse; margin: 6px 0 }}
    th, td {{ border: 1px solid {0.line}; padding: 4px 8px; text-align: left }}
    th, pre {{ background-color: {0.window} }}
    pre {{ white-space: pre-wrap }}
"""
_PICTURE = re.compile(r'<img src="([^"]+)"')
_MARGIN = 18  # pixels


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Pourwright manual")
        self.page: Page | None = None
        self._manual: Manual | None = None
        self._trail: list[tuple[Page, int]] = []  # where each link was followed from
        self.query, self.contents, self.text = line_edit("Search the manual", "Search"), QListWidget(), QTextBrowser()
        self.nothing = label("No page matches.", "faint")
        self.nothing.hide()
        self.contents.setAccessibleName("Pages")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setAccessibleName("Page")
        self.text.setOpenLinks(False)
        self.text.document().setDocumentMargin(_MARGIN)
        for part in (self.query, self.contents):
            part.setFixedWidth(self.fontMetrics().horizontalAdvance("M") * 19)
        self.setLayout(row(column(self.query, self.nothing, self.contents), self.text, spacing=8, margins=(8, 8)))
        self.resize(min(1100, parent.width() - 80), parent.height() - 80)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.text.anchorClicked.connect(self.follow)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._find_next)
        keys = QKeySequence.StandardKey
        for key, handler in ((keys.Find, self.query.setFocus), (keys.Back, self._back), (keys.Cancel, self.close)):
            QShortcut(key, self).activated.connect(handler)

    def show_manual(self, manual: Manual, title: str) -> None:
        """With no title, at the page that was last open."""
        titles, self._manual = [page.title for page in manual.pages], manual
        title = title or (self.page.title if self.page else "")
        self.query.clear()
        self.contents.clear()
        self.contents.addItems(titles)
        self.contents.setCurrentRow(titles.index(title) if title in titles else 0)
        self.text.setFocus()

    def follow(self, link: QUrl) -> None:
        """Links lead to the program's own files alone."""
        if self._manual and self.page and link.isRelative():
            path = (self.page.path.parent / link.path()).resolve() if link.path() else self.page.path
            if page := self._manual.page_at(path):
                self._trail.append((self.page, self.text.verticalScrollBar().value()))
                self._show(page)
                self.text.scrollToAnchor(link.fragment())

    def _back(self) -> None:
        if self._trail:
            page, place = self._trail.pop()
            self._show(page)
            self.text.verticalScrollBar().setValue(place)

    def _turn_to(self, number: int) -> None:
        if self._manual and number >= 0:
            self._show(self._manual.pages[number])
            self._find_next()

    def _show(self, page: Page) -> None:
        self.page, pages, document = page, self._manual.pages if self._manual else [], self.text.document()
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(pages.index(page) if page in pages else -1)
        room, density = self.width() - self.contents.width() - 2 * _MARGIN - 56, self.devicePixelRatioF()

        def fitted(found: re.Match[str]) -> str:
            """Qt would scale it coarsely, and never to fit."""
            picture, line = QImage(page.path.parent / unescape(found[1])), html[: found.start()].rpartition("<tr>")[2]
            share = 1 if "</tr>" in line or "<t" not in line else 3.4  # a table has three abreast
            width = min(picture.width(), round(room / share))
            sharp = picture.scaledToWidth(round(width * density), Qt.TransformationMode.SmoothTransformation)
            pictures[found[1]] = sharp
            return f'{found[0]} width="{width}"'

        html, pictures = as_html(page), dict[str, QImage]()
        html = _PICTURE.sub(fitted, html)
        document.clear()
        for name, picture in pictures.items():
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        document.setDefaultStyleSheet(_STYLE.format(current()))
        self.text.setHtml(html)

    def _search(self, query: str) -> None:
        pages = self._manual.pages if self._manual else []
        counts = [mentions(page, query) for page in pages]
        for number, count in enumerate(counts):
            self.contents.setRowHidden(number, not count)
        self.nothing.setVisible(not any(counts))
        if query.strip() and any(counts):
            self.contents.setCurrentRow(counts.index(max(counts)))
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        query = self.query.text().strip()
        if query and not self.text.find(query):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            if not self.text.find(query):
                self.text.find(query.split()[-1])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.page:
            self._show(self.page)
        super().changeEvent(event)
