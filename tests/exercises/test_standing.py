"""Quizzes, practice and the record, as a student meets them over several days."""

import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import course_utils as cu
from course_utils import catalog
from course_utils.exercises import record
from course_utils.exercises.feedback import as_html
from course_utils.exercises.quiz import LETTERS
from course_utils.exercises.standing import items, mock_exam
from tools.lessons import ROOT, lessons


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_PROGRESS", str(tmp_path / "my progress é"))
    return record.folder()


def tried():
    return {item.name: how for item, how in cu.progress().states.items() if how != "not tried"}


def letter(question, option):
    return LETTERS[question.options().index(option)]


def test_the_first_click_counts_and_gets_its_reason_and_a_score():
    panel = cu.quiz(3)
    first, second = panel.cards[:2]
    first.buttons[letter(first.question, first.question.wrong[0])].click()
    assert "not right" in first.feedback.value
    first.buttons[letter(first.question, first.question.right)].click()
    assert "is right" in first.feedback.value
    second.buttons[letter(second.question, second.question.right)].click()
    assert "1 of 2" in panel.total.value
    assert tried() == {first.question.name: "missed", second.question.name: "passed"}


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_notebook_shows_its_questions_and_no_key(lesson):
    stored = lesson.notebook_path().read_text(encoding="utf-8")
    assert stored.count("upper-alpha") == len(lesson.quiz)
    for question in lesson.quiz:
        assert json.dumps(as_html(question.right[1]), ensure_ascii=False)[1:-1] not in stored


def test_no_length_or_place_gives_the_keys_away():
    questions = [question for lesson in lessons() for question in lesson.quiz]
    chance = np.mean([1 / len(question.options()) for question in questions])
    guesses = {
        "shortest": lambda options: min(options, key=lambda option: len(option[0])),
        "longest": lambda options: max(options, key=lambda option: len(option[0])),
        "first": lambda options: options[0],
        "last": lambda options: options[-1],
    }
    for name, guess in guesses.items():
        wins = np.mean([guess(question.options()) == question.right for question in questions])
        assert wins < chance + 0.1, name


def test_a_slip_can_be_mended_but_copying_the_solution_does_not_count():
    card = cu.practice("03").cards[0]

    def answer(values):
        for box, value in zip(card.boxes, values, strict=True):
            box.value = f"{value:.9g}"
        card.check()

    card.check()
    assert tried() == {}
    answer(next(iter(card.worked.slips.values())))
    assert "Not yet" in card.feedback.value
    answer(card.worked.answers.values())
    assert tried() == {card.item.name: "passed"}
    card.draw()
    card.reveal()
    answer(card.worked.answers.values())
    assert tried() == {card.item.name: "missed"}
    card.draw()
    answer(card.worked.answers.values())
    assert tried() == {card.item.name: "passed"}


def test_two_notebooks_at_once_keep_all_their_results():
    program = "import course_utils as cu\ndef {0}(*_): return 0\nfor _ in range(5): cu.check({0})"
    names = ["mse_gradient", "step_limit"]
    runs = [subprocess.Popen([sys.executable, "-c", program.format(n)], cwd=ROOT) for n in names]
    assert [run.wait() for run in runs] == [0, 0]
    assert Counter(result.name for result in record.results()) == dict.fromkeys(names, 5)
    assert tried() == dict.fromkeys(names, "missed")
    assert 'href="03_gradient_descent.ipynb"' in cu.progress()._repr_html_()


def test_running_a_lesson_or_its_solutions_records_nothing(home):
    for solved in (False, True):
        lessons("00")[0].run(solved)
    assert not home.exists()


@pytest.mark.parametrize("damage", [b"\xff\0", b'{"version": 1', b"[]", b'{"version": 9}', b"7"])
def test_a_damaged_record_loses_nothing_else(home, damage):
    first, second = items(catalog.folder_of("03"), "question")[:2]
    first.remember(True)
    (path,) = home.iterdir()
    path.write_bytes(path.read_bytes() + b"\n" + damage)
    (home / "folder.jsonl").mkdir()
    second.remember(False)
    assert tried() == {first.name: "passed", second.name: "missed"}


def test_a_record_that_cannot_be_written_stops_nothing(home):
    home.write_text("a file in the folder's place", encoding="utf-8")
    cu.quiz("03").cards[0].buttons["A"].click()
    assert tried() == {}


def test_a_record_of_version_1_is_read(home):
    home.mkdir()
    line = """{"version": 1, "time": 1.5, "kind": "exercise", "lesson": "gradient_descent",
    "name": "descend", "passed": true, "cause": ""}"""
    (home / "old.jsonl").write_text(line.replace("\n", ""), encoding="utf-8")
    assert tried() == {"descend": "passed"}


def test_the_mock_exam_mixes_lessons_and_leans_to_what_was_missed():
    missed, passed = items(catalog.folder_of("03"), "question")[:2]
    missed.remember(False)
    passed.remember(True)
    rng = np.random.default_rng(0)
    exams = [mock_exam(catalog.folders(), 10, rng) for _ in range(30)]
    assert all(len(set(exam)) == 10 and len({it.folder for it in exam}) > 2 for exam in exams)
    counts = Counter(item for exam in exams for item in exam)
    assert counts[missed] > 15 > 3 * counts[passed]
    assert {card.item.kind for card in cu.practice().cards} == {"question", "problem"}


@pytest.mark.parametrize("call", [cu.quiz, cu.practice])
def test_an_unknown_lesson_is_named(call):
    with pytest.raises(ValueError, match="no lesson '77'. Choose from 00, "):
        call("77")
