"""What search.js adds to Sphinx's index of pages: their sections, and the glossary's terms."""

import json
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert

from ..lessons import Lesson
from ..revision import course_terms
from ..typeset import braced

UNREAD = ".headerlink, .cu-explorer, .cu-paper, .cu-download, .cu-tools, .cu-python, .cu-work"
GIVES_AWAY = re.compile(r"(Hint|Solution)\b|(Answer|One \w+|Why)$")  # a fold's summary
PASSAGES = "p, li, tr, pre, summary, div.math"
FORMULA = re.compile(r"\\[(\[](.+?)\\[)\]]")
COMMA = re.compile(r"[,;] (?![^(]*\))")  # but not the one in p(x, y)


def write_sections(site: Path, chosen: list[Lesson]) -> None:
    """As a script, since a page on file:// may not fetch."""
    articles = {path.stem: _article(path) for path in sorted(site.glob("*.html"))}
    found = _terms(articles.pop("glossary"), chosen)
    pages = {name: _sections(article) for name, article in articles.items()}
    texts = (p["text"] for page in pages.values() for part in page for p in part["passages"])
    formulas = {tex: _mathml(tex) for tex in sorted(set(FORMULA.findall("\n".join(texts))))}
    index = json.dumps({"terms": found, "pages": pages, "formulas": formulas}, ensure_ascii=False)
    (site / "_static" / "sections.js").write_text(f"const courseIndex = {index};\n", "utf-8")


def _article(path: Path) -> Tag:
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    for unread in page.select(f"template, button, {UNREAD}"):
        unread.extract()
    for summary in page.select("summary"):
        if summary.parent and GIVES_AWAY.match(summary.text):
            summary.parent.extract()
    return page.article or page


def _terms(glossary: Tag, chosen: list[Lesson]) -> list[dict[str, Any]]:
    """Each leads where its entry in the glossary leads."""
    links = {
        _letters(p.select("strong")[0].text): p.select("a") for p in glossary.select("p:has(a)")
    }
    return [
        {
            "name": term.name,
            "synonyms": COMMA.split(term.synonyms) if term.synonyms else [],
            "definition": term.definition,
            "link": links[_letters(term.name)][-1]["href"],
        }
        for term in course_terms(chosen)
    ]


def _letters(name: str) -> str:
    return re.sub(r"\W", "", name)  # the page has curly quotes


def _sections(article: Tag) -> list[dict[str, Any]]:
    """Each with its own passages, and without those of the sections inside it."""
    found: list[dict[str, Any]] = []
    for section in reversed(article.select("section[id]")):
        heading = section.select("h1, h2, h3, h4, h5, h6")[0]
        passages = [
            {"text": " ".join(each.text.split())} | ({"folded": True} if _folded(each) else {})
            for each in section.select(PASSAGES)
            if not each.find_parent(["p", "li", "tr"])
        ]
        found.insert(0, {"id": section["id"], "title": heading.text, "passages": passages})
        section.extract()
    return found


def _folded(passage: Tag) -> bool:
    return any(not fold.get("class") for fold in passage.find_parents("details"))


def _mathml(tex: str) -> str:
    """Browsers set this themselves, so the page of results needs no MathJax."""
    return str(convert(braced(tex))).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
