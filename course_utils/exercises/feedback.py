"""What the student is shown: a headline, some sentences, and perhaps code or numbers."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any

COLOURS = {"right": "#009E73", "mistake": "#E69F00", "wrong": "#C1272D"}


def with_code(text: str) -> str:
    """Plain text as HTML, with `code` set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))


@dataclass(repr=False)
class Feedback:
    status: str  # of a check: "not started", "right", "mistake" (cause named) or "wrong"
    headline: str
    message: str = ""
    details: str = ""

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

    def __repr__(self) -> str:
        return "\n".join(part for part in (self.headline, self.message, self.details) if part)

    def _repr_html_(self) -> Any:
        colour = COLOURS.get(self.status, "#8A8A8A")
        box = f"border-left: 5px solid {colour}; background: {colour}1f; padding: .6em .9em"
        code = "margin: .6em 0 0; padding: 0; background: none; white-space: pre; overflow-x: auto"
        details = f'<pre style="{code}">{escape(self.details)}</pre>' if self.details else ""
        return (
            f'<div style="{box}; max-width: 60em; line-height: 1.5">'
            f"<b>{escape(self.headline)}</b> {with_code(self.message)}{details}</div>"
        )
