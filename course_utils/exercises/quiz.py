"""Quiz questions. They become plain Markdown, so they work with no kernel."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from .feedback import with_code

Option = tuple[str, str]  # what it says, and why that is right or wrong
OPTION = re.compile(r"^- \[([ xX])\] (.+)\n((?: +> .*\n)+)", flags=re.MULTILINE)


@dataclass(frozen=True)
class Question:
    name: str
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


def read_quiz(markdown: str) -> list[Question]:
    """Each question is `## its name`, its text, and a task list with a quoted reason an option."""
    return [_question(section) for section in re.split(r"^## ", markdown + "\n", flags=re.M)[1:]]


def _question(section: str) -> Question:
    name, _, body = section.partition("\n")
    right: list[Option] = []
    wrong: list[Option] = []
    for tick, text, quoted in OPTION.findall(body):
        reason = " ".join(line.strip()[2:] for line in quoted.splitlines())
        (wrong if tick == " " else right).append((text.strip(), reason))
    text = OPTION.sub("", body).strip()
    if len(right) != 1 or not wrong or re.search(r"^- \[", text, flags=re.M):
        raise ValueError(
            f"The quiz question {name!r} needs one option `- [x] ...` and some `- [ ] ...`, each "
            "with its reason on the next line, as `  > ...`."
        )
    return Question(name.strip(), text, right[0], wrong)
