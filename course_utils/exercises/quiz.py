"""Quiz questions. They become plain Markdown, so they work with no kernel."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from .feedback import with_code

Option = tuple[str, str]  # what it says, and why that is right or wrong


@dataclass(frozen=True)
class Question:
    text: str
    right: Option
    wrong: Sequence[Option]

    def options(self) -> list[Option]:
        """All the options, in an order that is fixed but gives nothing away."""
        options = [self.right, *self.wrong]
        return sorted(options, key=lambda option: zlib.crc32((self.text + option[0]).encode()))

    def markdown(self, number: int) -> str:
        parts = [f"**{number}.** {self.text}"]
        for letter, option in zip("ABCDEF", self.options(), strict=False):
            verdict = "✓ **Yes.**" if option == self.right else "✗ **No.**"
            summary = f"<summary>{letter}. {with_code(option[0])}</summary>"
            parts.append(f"<details>\n{summary}\n\n> {verdict} {option[1]}\n\n</details>")
        return "\n\n".join(parts)
