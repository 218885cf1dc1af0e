"""Problems with fresh numbers: typed answers, verdicts, and what every template must satisfy."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils.exercises import Worked, problem, tex
from course_utils.exercises.typed import readings
from tools.lessons import lessons


def verdict(typed, answer, slip=1e9):
    return Worked({}, "?", {"a": answer}, ["step"], {"slip": slip}).judge([typed])


@pytest.mark.parametrize(
    ("answer", "spellings"),
    [
        (
            0.75,
            ["3/4", "0.75", "0,75", ".75", " 6 / 8 ", "75%", "¾", "w = 0.75", "7.5e-1", "+.750"],
        ),
        (-1.5, ["-3/2", "−1,5", "3/-2", "-1 1/2", "- 1.5", "(-1.5)", "-1½", "-(3/2)", "－１．５"]),
        (1 / 3, ["0.33", "0,333", "1/3", "33%", "≈ 0.3333", "0.334"]),
        (1500, ["1500", "1,500", "1 500", "1.5e3", "1.5 × 10^3", "1,5·10³", "1500.0"]),
        (0.0, ["0", "0.0", "-0", "0/3"]),
        (0.0125, ["1/80", "0.013", "0.012", "1.25*10^-2", "1.25 x 10⁻²"]),
    ],
)
def test_right_answers_as_people_type_them(answer, spellings):
    assert [typed for typed in spellings if not verdict(typed, answer).passed] == []


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("0.35", 1 / 3), ("-0.75", 0.75), ("790", 792), ("0", 0.2), ("0.01", 0.0), ("75", 0.75)],
)
def test_a_wrong_answer_gets_the_worked_solution(typed, answer):
    feedback = verdict(typed, answer)
    assert (feedback.status, feedback.steps) == ("wrong", ["step"])


@pytest.mark.parametrize(
    "typed", ["", "half", "1/0", "nan", "inf", "1e999", "2³", "1+1", "1 2", "9" * 999, "exit()"]
)
def test_what_is_not_a_number_is_not_marked(typed):
    assert verdict(typed, 2.0).status == "not checked"


def test_a_slip_is_named_and_a_coarse_answer_is_not_guessed_at():
    assert verdict("0.67", 1 / 3, slip=2 / 3).message == "slip"
    assert verdict("0.3", 1 / 3).status == "not checked"
    assert verdict("11", 11.4, slip=10.6).status == "not checked"
    assert verdict("11.4", 11.4, slip=10.6).passed


@settings(derandomize=True, max_examples=300)
@given(st.text("0123456789.,/-+e %x^=()½²", max_size=12) | st.text(max_size=5))
def test_any_text_gets_a_verdict(typed):
    assert all(np.isfinite(reading.value) for reading in readings(typed))
    assert verdict(typed, 0.5).status in ("right", "wrong", "mistake", "not checked")


@settings(derandomize=True, max_examples=100)
@given(st.floats(1e-4, 1e4), st.sampled_from([-1, 1]), st.integers(2, 6))
def test_correct_rounding_passes_and_a_tenth_more_does_not(size, sign, digits):
    assert verdict(f"{sign * size:.{digits - 1}e}", sign * size).passed
    assert not verdict(f"{1.1 * sign * size:.4e}", sign * size).passed


def test_a_draw_whose_slip_gives_the_answer_is_not_used():
    def square(rng):
        x = int(rng.integers(0, 4))
        return Worked(locals(), "$@x^2$", {"it": x * x}, [], {"doubled": 2 * x})

    rng = np.random.default_rng(0)
    assert {problem("")(square).draw(rng).question for _ in range(40)} == {"$1^2$", "$3^2$"}
    with pytest.raises(ValueError, match="No draw"):
        problem("")(lambda rng: None).draw(rng)


def test_numbers_in_tex():
    values = [3.0, -0.125, 2 / 3, np.pi, 12000, -1e-17, [1, 2]]
    wanted = ["3", "-0.125", r"\tfrac{2}{3}", "3.142", "12{,}000", "0", r"{1},\ {2}"]
    assert list(map(tex, values)) == wanted
    assert tex(-2, brackets=True) == "(-2)"
    assert tex(np.eye(2)) == r"\begin{pmatrix}1 & 0 \\ 0 & 1\end{pmatrix}"


@pytest.mark.parametrize(
    "template",
    [pytest.param(t, id=f"{each.number}-{t.name}") for each in lessons() for t in each.problems],
)
def test_every_template_varies_and_tells_its_answer_from_its_slips(template):
    rng = np.random.default_rng(1)
    drawn = [template.draw(rng) for _ in range(60)]
    assert len({worked.question for worked in drawn}) >= 12
    for worked in drawn:
        for digits in (3, 12):
            typed = [
                str(v) if isinstance(v, int | np.integer) else f"{v:.{digits}g}"
                for v in worked.answers.values()
            ]
            assert worked.judge(typed).passed
        for cause, values in worked.slips.items():
            assert worked.judge([f"{value:.12g}" for value in values]).message == cause
        for text in [worked.question, *worked.steps, *worked.slips]:
            assert not re.search(r"@[\w(]|\bnan\b|[-+] *-\d", text), text
            assert text.count("$") % 2 == 0, text
