"""A lesson's quiz and problems, for a page with no Python behind it."""

import re
from html import escape

import numpy as np

from course_utils.exercises.feedback import as_html
from course_utils.exercises.quiz import LETTERS
from course_utils.exercises.standing import Item

MATHS = re.compile(r"<code>.*?</code>|\$\$(.+?)\$\$|\$(.+?)\$", flags=re.DOTALL)


def panel_html(items: list[Item]) -> str:
    cards = [CARDS[item.kind](item, number) for number, item in enumerate(items, start=1)]
    return _typeset(f'<div class="cu-panel">{"".join(cards)}<p role="status"></p></div>')


def _question(item: Item, number: int) -> str:
    """Each verdict waits in a template, which quiz.js shows when its letter is clicked."""
    question = item.load()
    verdicts = {letter: question.judge(letter) for letter in LETTERS[: len(question.options())]}
    buttons = "".join(
        f'<button type="button">{letter}</button>'
        f'<template data-status="{verdict.status}">{verdict._repr_html_()}</template>'
        for letter, verdict in verdicts.items()
    )
    return _card(item, f'{question.html(number)}<p>{buttons}</p><div aria-live="polite"></div>')


def _problem(item: Item, number: int) -> str:
    """One draw, with its solution folded."""
    template = item.load()
    worked = template.draw(np.random.default_rng(0))
    text = as_html(f"**{number}. {template.title}.** {worked.question}")
    solution = f"<details><summary>Solution</summary>{worked.solution()._repr_html_()}</details>"
    return _card(item, f"<p>{text}</p>{solution}")


def _card(item: Item, inside: str) -> str:
    return f'<div class="cu-card cu-{item.kind}" data-name="{escape(item.name)}">{inside}</div>'


def _typeset(html: str) -> str:
    def span(found: re.Match[str]) -> str:
        if found[1]:
            return rf'<div class="math">\[{found[1]}\]</div>'
        return rf'<span class="math">\({found[2]}\)</span>' if found[2] else found[0]

    return MATHS.sub(span, html)


CARDS = {"question": _question, "problem": _problem}
