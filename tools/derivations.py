"""A lesson's derivations.md: tasks to prove on paper, with hints, steps and a marking scheme."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from course_utils import catalog

STEP = re.compile(r"(\d+) marks? (for .+)")


class Step(NamedTuple):
    marks: int
    earned_by: str  # "for writing the likelihood as a product"
    text: str

    @property
    def scheme(self) -> str:
        return f"{self.marks} mark{'s' * (self.marks != 1)} {self.earned_by}"


@dataclass
class Derivation:
    title: str
    task: str
    hints: list[str]
    steps: list[Step]

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps)

    def markdown(self, number: str) -> str:
        """The task, then folds that open one hint, or one step, at a time."""
        steps = [f"{step.text}\n\n*{step.scheme}.*" for step in self.steps]
        heading = f"**Derivation {number}: {self.title}** ({self.marks} marks)"
        folds = [_nested("Hint", self.hints), _nested("Solution, step", steps)]
        return "\n\n".join(filter(None, [heading, self.task, *folds]))


def _nested(label: str, texts: list[str]) -> str:
    inner = ""
    for i, text in reversed(list(enumerate(texts, start=1))):
        opening = f"<details>\n<summary>{label} {i} of {len(texts)}</summary>"
        inner = "\n\n".join(filter(None, [opening, text, inner, "</details>"]))
    return inner


def read_derivations(folder: Path) -> list[Derivation]:
    """Each is `## Title` and the task, then sections `### Hint` and `### 2 marks for ...`."""
    sections = re.split(r"^## ", catalog.text(folder, "derivations.md"), flags=re.MULTILINE)
    return [_derivation(section, folder) for section in sections[1:]]


def _derivation(section: str, folder: Path) -> Derivation:
    (title, _, task), *parts = (p.partition("\n") for p in re.split(r"(?m)^### ", section))
    derivation = Derivation(title.strip(), task.strip(), [], [])
    for heading, _, text in parts:
        if heading.strip() == "Hint":
            derivation.hints.append(text.strip())
        elif step := STEP.fullmatch(heading.strip()):
            derivation.steps.append(Step(int(step[1]), step[2], text.strip()))
        else:
            wanted = "`### Hint` or such as `### 2 marks for the gradient`"
            raise ValueError(f"{folder.name}/derivations.md: {heading!r} should be {wanted}.")
    return derivation
