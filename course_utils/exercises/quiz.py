"""Quiz questions: reading them from a lesson's quiz.md, and judging a choice."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase as LETTERS

from .. import catalog
from .feedback import Feedback, as_html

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

    def says(self, letter: str) -> str:
        return self.options()[LETTERS.index(letter)][0]

    def judge(self, letter: str) -> Feedback:
        option = self.options()[LETTERS.index(letter)]
        if option == self.right:
            return Feedback("right", f"✓ {letter} is right.", option[1])
        return Feedback("wrong", f"✗ {letter} is not right.", option[1])

    def html(self, number: int) -> str:
        """The question and its options, with no key."""
        options = "".join(f"<li>{as_html(text)}</li>" for text, _ in self.options())
        listed = f'<ol type="A" style="list-style: upper-alpha; margin: .3em 0">{options}</ol>'
        return f"<div><b>{number}.</b> {as_html(self.text)}{listed}</div>"


def read_quiz(folder: Path) -> list[Question]:
    """Each question is `## its name`, its text, and a task list with a quoted reason an option."""
    sections = re.split(r"^## ", catalog.text(folder, "quiz.md") + "\n", flags=re.MULTILINE)
    return [_question(section) for section in sections[1:]]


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
