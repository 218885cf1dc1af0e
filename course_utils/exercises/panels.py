"""Quiz questions and problems as widgets in a notebook. The judging is done elsewhere."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..live.lifetime import close_tree, close_with_cell
from ..live.output import HIDE_LOST_WIDGET, display_live
from .feedback import Feedback, as_html
from .quiz import LETTERS
from .standing import Item

Scorer = Callable[[bool], None]
PROSE = '<div style="line-height: 1.5; max-width: 60em; overflow-x: auto">{}</div>'
STORED = "To answer, choose Run ▸ Run All Cells."


def prose(html: str = "") -> widgets.HTMLMath:
    return widgets.HTMLMath(PROSE.format(html))


def button(label: str, action: Callable[[], object]) -> widgets.Button:
    made = widgets.Button(description=label, layout={"width": "auto", "min_width": "3em"})
    made.on_click(lambda _: action())
    return made


def row(*parts: widgets.Widget) -> widgets.Widget:
    return widgets.Box(parts, layout={"flex_flow": "row wrap", "align_items": "center"})


class QuestionCard:
    """The first click counts. After it, the other options show their reasons too."""

    def __init__(self, item: Item, number: int, score: Scorer) -> None:
        self.item, self.question, self.score, self.answered = item, item.load(), score, False
        letters = LETTERS[: len(self.question.options())]
        self.buttons = {c: button(c, lambda c=c: self.choose(c)) for c in letters}  # type: ignore[misc]
        self.feedback = prose()
        text = prose(self.question.html(number))
        self.widget = widgets.VBox([text, row(*self.buttons.values()), self.feedback])

    def choose(self, letter: str) -> None:
        feedback = self.question.judge(letter)
        if not self.answered:
            self.answered = True
            self.buttons[letter].description = f"{letter} {'✓' if feedback else '✗'}"
            self.item.remember(feedback.passed, "" if feedback else self.question.says(letter))
            self.score(feedback.passed)
        self.feedback.value = feedback._repr_html_()


class ProblemCard:
    """A slip may be mended. Once the solution is on show, only new numbers count again."""

    def __init__(self, item: Item, number: int, score: Scorer) -> None:
        self.item, self.template, self.number = item, item.load(), number
        self.score: Scorer | None = score
        self._entered = -np.inf
        self.text, self.feedback, self.form = prose(), prose(), widgets.VBox()
        actions = {"Check": self.check, "Show the solution": self.reveal, "New numbers": self.draw}
        buttons = row(*(button(label, action) for label, action in actions.items()))
        self.widget = widgets.VBox([self.text, self.form, buttons, self.feedback])
        self.draw()

    def draw(self) -> None:
        self.worked, self.counts = self.template.draw(np.random.default_rng()), True
        heading = f"**{self.number}. {self.template.title}.** "
        self.text.value = PROSE.format(as_html(heading + self.worked.question))
        self.feedback.value, earlier = "", self.form.children
        self.boxes = [self._box(label) for label in self.worked.answers]
        self.form.children = self.boxes
        for box in earlier:
            close_tree(box)

    def _box(self, label: str) -> widgets.Text:
        longest = max(map(len, self.worked.answers))  # so that the boxes line up
        box = widgets.Text(description=label, style={"description_width": f"{longest + 1}ch"})
        box.layout.width, box.layout.max_width = f"{longest + 20}ch", "95%"
        # Text sent letter by letter can arrive after the click on Check, so it is sent once, whole.
        box.continuous_update = False
        box.on_msg(self._note_enter)  # Enter is the only message that a box sends
        box.observe(self._check_after_enter, "value")
        return box

    def _note_enter(self, *_: object) -> None:
        self._entered = time.monotonic()

    def _check_after_enter(self, _change: object) -> None:
        """The text follows its Enter at once. Text that comes alone is from leaving the box."""
        if time.monotonic() - self._entered < 1:
            self.check()

    def check(self) -> None:
        self._show(self.worked.judge([box.value for box in self.boxes]))

    def reveal(self) -> None:
        self._show(self.worked.solution())

    def _show(self, feedback: Feedback) -> None:
        self.feedback.value = feedback._repr_html_()
        if self.counts and feedback.status != "not checked":
            self.item.remember(feedback.passed, feedback.message)
            self.counts = not feedback.steps
            if self.score:  # the first attempt alone
                self.score(feedback.passed)
                self.score = None


@dataclass(repr=False)
class Panel:
    """Some cards, and the score. `stored` is the HTML that a saved notebook shows."""

    items: list[Item]
    stored: str

    def __post_init__(self) -> None:
        self.marks: list[bool] = []
        kinds: dict[str, Any] = {"question": QuestionCard, "problem": ProblemCard}
        self.cards = [kinds[it.kind](it, i, self._score) for i, it in enumerate(self.items, 1)]
        self.total = prose()
        self.widget = widgets.VBox([*(card.widget for card in self.cards), self.total])
        self.widget.add_class("cu-panel")
        for card in self.cards:
            card.widget.layout.margin = "0 0 1.2em 0"
        close_with_cell(lambda: close_tree(self.widget))

    def _score(self, passed: bool) -> None:
        self.marks.append(passed)
        left = len(self.items) - len(self.marks)
        text = f"<b>Score: {sum(self.marks)} of {len(self.marks)}</b> right at the first attempt."
        ending = f"{left} to go." if left else "<code>cu.progress()</code> shows where you stand."
        self.total.value = PROSE.format(f'<span role="status">{text} {ending}</span>')

    def _ipython_display_(self) -> None:
        page = f'<div class="cu-stored">{self.stored}<p><i>{STORED}</i></p>{HIDE_LOST_WIDGET}</div>'
        display_live(self.widget, {"text/html": page, "text/plain": STORED})


def quiz_panel(questions: list[Item]) -> Panel:
    if not questions:
        raise ValueError("This lesson has no quiz.")
    return Panel(questions, "".join(item.load().html(i) for i, item in enumerate(questions, 1)))


def practice_panel(problems: list[Item]) -> Panel:
    if not problems:
        raise ValueError("This lesson has no problems. cu.practice() mixes those of the others.")
    titles = "".join(f"<li>{as_html(item.load().title)}</li>" for item in problems)
    return Panel(problems, f"<p>Problems with fresh numbers each time:</p><ol>{titles}</ol>")


def exam_panel(chosen: list[Item]) -> Panel:
    return Panel(chosen, "<p>A mock exam, which is drawn afresh each time.</p>")
