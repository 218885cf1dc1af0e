"""Finds the links of a lesson that lead nowhere."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_utils import catalog

from .lessons import Lesson, lessons

MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, allow_digits=False)


def dead_links(lesson: Lesson) -> list[str]:
    """A notebook may link to what students are given, and to the headings of lessons."""
    own, dead = f"{lesson.name}.ipynb", set()
    known = {f"{each.name}.ipynb": each for each in [*lessons(), lesson]}
    for path, anchor in _targets(_page(lesson)):
        if path and path not in catalog.handouts():
            dead.add(path)
        elif anchor and (target := known.get(path or own)) and anchor not in _anchors(target):
            dead.add(f"{path}#{anchor}")
    return [f"{lesson.name} links to {link}" for link in sorted(dead)]


def dead_links_in_notes(lesson: Lesson) -> list[str]:
    """The teaching notes are read in the lesson's folder."""
    paths = {path for path, _ in _targets(_parsed(lesson.read("teaching.md")))}
    dead = sorted(path for path in paths if not (lesson.folder / path).exists())
    return [f"{lesson.name}/teaching.md links to {path}" for path in dead]


def _parsed(markdown: str) -> BeautifulSoup:
    return BeautifulSoup(MARKDOWN.render(markdown), "html.parser")


def _page(lesson: Lesson) -> BeautifulSoup:
    return _parsed("\n\n".join(c.source for c in lesson.cells() if c.cell_type == "markdown"))


def _targets(page: BeautifulSoup) -> Iterator[tuple[str, str]]:
    """The path and the anchor of each link and picture, but for those on the web."""
    for tag in page.select("[href], [src]"):
        address = urlsplit(str(tag.get("href", tag.get("src"))))
        if not (address.scheme or address.netloc):
            yield unquote(address.path).removeprefix("./"), unquote(address.fragment)


def _anchors(lesson: Lesson) -> set[str]:
    """As JupyterLab names them."""
    page = _page(lesson)
    headings = {tag.get_text().replace(" ", "-") for tag in page.find_all(re.compile(r"^h\d$"))}
    named = {str(tag.get("id", tag.get("name"))) for tag in page.select("[id], a[name]")}
    return headings | named | {f"cell-id={cell.id}" for cell in lesson.cells()}
