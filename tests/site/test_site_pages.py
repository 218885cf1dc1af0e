"""From a lesson's source to the Markdown of its page."""

import pytest

from tools.lessons import lessons
from tools.site.front import questions
from tools.site.markdown import for_the_web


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


def test_the_front_page_has_a_question_for_every_lesson():
    assert {lesson.number for lesson in lessons()} == questions().keys()
