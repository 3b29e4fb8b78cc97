"""The manual that ships with the program: the README's table of pages, and each page as HTML."""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]

_ENTRY = re.compile(r"^\| \[([^]]+)\]\((docs/[\w/-]+\.md)\)", re.MULTILINE)


class Page(NamedTuple):
    title: str
    path: Path  # that its links start from
    text: str  # Markdown


class Manual:
    def __init__(self, made: Mapping[str, str]) -> None:
        """`made` holds the text of further pages, by title."""
        readme = ROOT / "README.md"
        entries = [*_ENTRY.findall(readme.read_text("utf-8")), ("About Pourwright", readme.name)]
        self.pages = [Page(title, ROOT / name, (ROOT / name).read_text("utf-8")) for title, name in entries]
        self.pages += [Page(title, ROOT / title, text) for title, text in made.items()]

    def page_at(self, path: Path) -> Page | None:
        """The page for a path. A shipped file that is not listed, such as an example, gets a page too."""
        listed = next((page for page in self.pages if page.path == path), None)
        if listed or not (path.is_relative_to(ROOT) and path.is_file()):
            return listed
        text = path.read_text("utf-8", "replace")
        return Page(path.name, path, text if path.suffix == ".md" else f"# `{path.name}`\n\n````\n{text}\n````")


def mentions(page: Page, query: str) -> int:
    """A page's search rank: the count of its rarest query word, plus a bonus for the whole phrase."""
    text, words = " ".join(f"{page.title} {page.text}".casefold().split()), query.casefold().split()
    return min(map(text.count, words)) + 10 * text.count(" ".join(words)) if words else 1


def anchor_of(heading: str) -> str:
    """A heading's link anchor, by GitHub's rule."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def as_html(page: Page) -> str:
    from markdown_it import MarkdownIt  # slow to load

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(page.text)
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor_of(inside.content))
    html = markdown.renderer.render(tokens, markdown.options, {})
    return re.sub(r"<thead>\s*<tr>(\s*<th></th>)+\s*</tr>\s*</thead>", "", html)
