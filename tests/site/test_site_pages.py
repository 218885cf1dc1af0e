"""From a lesson's source to the Markdown of its page."""

import re

import pytest

from tools.lessons import lessons
from tools.site.markdown import fold_optional, for_the_web


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[Next](02_b.ipynb)", "[Next](02_b.md)"),
        ("[there](02_b.ipynb#The-Edge)", "[there](02_b.md#the-edge)"),
        ("[above](#The-Edge)", "[above](#the-edge)"),
        ("[`cu` symbols](../docs/notation.md)", "[`cu` symbols](notation.md)"),
        ("[set-up](../docs/install.md)", "set-up"),
        ("[solved](solutions/02_b.ipynb)", "solved"),
        ("[numpy](https://numpy.org/doc#a)", "[numpy](https://numpy.org/doc#a)"),
        ("`rules[0](x)` and $E[f](x)$", "`rules[0](x)` and $E[f](x)$"),
        ("<summary>Why $J$</summary>", r'<summary>Why <span class="math">\(J\)</span></summary>'),
    ],
)
def test_markdown_for_the_web(written, expected):
    assert for_the_web(written, ["02_b", "notation"]) == expected


def test_every_lesson_has_a_question_for_its_card():
    assert all(lesson.question.endswith("?") for lesson in lessons())


def test_an_optional_section_folds_as_far_as_the_next_of_its_rank():
    text = "## A\n\n### Optional: b\n\ninside\n\n### C\n\n## Optional: d\n\n### E\n\nf"
    first, second = re.findall("<details.*?</details>", fold_optional(text), flags=re.DOTALL)
    assert "inside" in first and "C" not in first
    assert "**E**\n\nf" in second
