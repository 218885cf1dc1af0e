"""What the student is shown: a headline, some sentences, and perhaps code or numbers."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

MARKUP = re.compile(
    r"`(?P<code>[^`]+)`|\$+[^$]+\$+"
    r"|(?<![\w*])(?:\*\*(?P<b>\w[^*]*)\*\*|\*(?P<i>\w[^*]*)\*)(?![\w*])"
)
COLOURS = {"right": "#009E73", "mistake": "#E69F00", "wrong": "#C1272D"}


def as_html(text: str) -> str:
    """Plain text as HTML, with `code`, **bold**, *italics* and paragraphs. TeX stays as it is."""

    def tagged(found: re.Match[str]) -> str:
        tag = found.lastgroup
        return f"<{tag}>{found[tag]}</{tag}>" if tag else found[0]

    return MARKUP.sub(tagged, escape(text, quote=False)).replace("\n\n", "<br><br>")


@dataclass(repr=False)
class Feedback:
    status: str  # of a check: "not started", "right", "mistake" (cause named) or "wrong"
    headline: str
    message: str = ""
    details: str = ""
    steps: Sequence[str] = ()  # of a worked solution

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.passed

    def require(self) -> "Feedback":
        """Stop the notebook unless the check passed."""
        if not self.passed:
            raise AssertionError(str(self))
        return self

    def announced(self) -> "Feedback":
        """In a notebook, show this by the end of the cell, unless the cell shows it itself."""
        if shell := notebook():
            _show_unseen()
            _unseen.append(self)
            if _show_unseen not in shell.events.callbacks["post_execute"]:
                shell.events.register("post_execute", _show_unseen)
        return self

    def __repr__(self) -> str:
        _unseen[:] = [other for other in _unseen if other is not self]
        return "\n".join(filter(None, [self.headline, self.message, self.details, *self.steps]))

    def _repr_html_(self) -> Any:
        colour = COLOURS.get(self.status, "#8A8A8A")
        box = f"border-left: 5px solid {colour}; background: {colour}1f; padding: .6em .9em"
        code = "margin: .6em 0 0; padding: 0; background: none; white-space: pre; overflow-x: auto"
        details = f'<pre style="{code}">{escape(self.details)}</pre>' if self.details else ""
        if self.steps:
            details += f"<ol>{''.join(f'<li>{as_html(step)}</li>' for step in self.steps)}</ol>"
        return (
            f'<div style="{box}; max-width: 60em; line-height: 1.5">'
            f"<b>{escape(self.headline)}</b> {as_html(self.message)}{details}</div>"
        )


_unseen: list[Feedback] = []


def notebook() -> Any:
    """The IPython shell that runs this code, or None."""
    return ipython.get_ipython() if (ipython := sys.modules.get("IPython")) else None


def _show_unseen() -> None:
    while _unseen:
        sys.modules["IPython.display"].display(_unseen.pop())
