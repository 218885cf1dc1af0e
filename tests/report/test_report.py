import csv
import itertools
import json
import re
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

import course_utils as cu
from course_utils import catalog
from course_utils.exercises import Worked, problem
from course_utils.exercises.hand_in import FORMAT, HOLDS
from course_utils.exercises.panels import ProblemCard, QuestionCard
from course_utils.exercises.record import Result
from course_utils.exercises.standing import items
from tools.bench.report import hand_in_for_a_class, verdicts, worked_notebook
from tools.lessons import ROOT, lessons
from tools.report import again
from tools.report.__main__ import main
from tools.report.gather import gather
from tools.report.page import typeset
from tools.report.reading import Skipped, read_work
from tools.report.tally import Tally

LESSON = next(each for each in lessons() if each.exercises and each.quiz and each.problems)
EXERCISE, QUESTION, PROBLEM = (
    items(LESSON.folder, kind)[0] for kind in ("exercise", "question", "problem")
)
NOTEBOOK = f"{LESSON.name}.ipynb"
CLOCK = itertools.count(1_800_000_000)


def attempt(passed, cause="", item=EXERCISE):
    return Result(next(CLOCK), *item.key, passed, cause)._asdict()


def record(student, *results):
    return {"format": FORMAT, "version": 1, "student": student, "results": list(results)}


def notebook(*shown, call="cu.check({})", **metadata):
    outputs = [{"output_type": "execute_result", "data": {"text/plain": text}} for text in shown]
    cell = {"cell_type": "code", "source": call.format(EXERCISE.name), "outputs": outputs}
    return {"cells": [cell], "metadata": metadata}


RIGHT, WRONG = map(repr, verdicts(EXERCISE)[:2])
CAUSE = verdicts(EXERCISE)[1].message


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (folder / name).write_bytes(data)
    return folder


def tally(report, item=EXERCISE):
    return next(each for each in report.tallies if each.item == item)


def counts(report, item=EXERCISE):
    """Tried, first attempt known, passed first time, still stuck."""
    each = tally(report, item)
    return tuple(map(len, (each.tried, each.first_known, each.first_passed, each.stuck)))


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def html(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def own_computer(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_PROGRESS", str(tmp_path / ".progress"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_from_a_students_clicks_to_the_page(own_computer):
    with pytest.raises(ValueError, match="nothing to hand in"):
        cu.hand_in("Zoë Müller")
    cu.check(EXERCISE.load().answer)
    card = QuestionCard(QUESTION, 1, lambda _: None)
    letter = next(c for c in card.buttons if not card.question.judge(c))
    card.choose(letter)
    ProblemCard(PROBLEM, 1, lambda _: None).reveal()
    assert HOLDS in repr(cu.hand_in("Zoë Müller"))

    main(["."])
    rows = {(r["kind"], r["item"]): r for r in table(Path("class-report.csv")) if r["tried"] != "0"}
    stuck = {key: row["still stuck"] for key, row in rows.items()}
    assert stuck == {i.key[::2]: n for i, n in [(EXERCISE, "0"), (QUESTION, "1"), (PROBLEM, "1")]}
    assert rows[QUESTION.key[::2]]["commonest mistake"].lstrip("'") == card.question.says(letter)
    text = html(Path("class-report.html")).get_text()
    assert again.place_of(QUESTION).title in text and again.place_of(QUESTION).command in text
    assert "Müller" not in text + Path("class-report.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["../a:b*?", "", 1234, "李" * 300])
def test_handing_in_writes_only_new_files_that_hold_what_it_says(own_computer, name):
    EXERCISE.remember(True)
    cu.hand_in(name)
    (first,) = own_computer.glob("*.json")
    work = json.loads(first.read_bytes())
    assert work["student"] == str(name) and set(work) == {"format", "version", "student", "results"}
    assert [set(result) for result in work["results"]] == [set(Result._fields)]
    first.write_bytes(b"mine")
    cu.hand_in(name)
    assert first.read_bytes() == b"mine" and len(list(own_computer.glob("*.json"))) == 2


def test_the_counts_agree_with_a_plain_count_of_the_files(tmp_path):
    hand_in_for_a_class(tmp_path, [LESSON], 12)
    records = [json.loads(path.read_bytes())["results"] for path in tmp_path.glob("*.json")]
    main([str(tmp_path)])
    rows = [row for row in table(tmp_path / "class-report.csv") if row["lesson"] == LESSON.title]
    assert len(rows) == len(items(LESSON.folder))
    for row in rows:
        key = row["kind"], row["item"]
        runs = [[r["passed"] for r in each if (r["kind"], r["name"]) == key] for each in records]
        runs = [run for run in runs if run]
        expected = [12, len(runs), sum(run[0] for run in runs), sum(run[-1] for run in runs)]
        columns = ["students", "tried", "passed first time", "passed in the end"]
        assert [int(row[column]) for column in columns] == expected


def test_a_mistake_counts_students_and_two_slips_count_as_each(tmp_path):
    both = f"Two slips:\n\n1. {CAUSE}\n\n2. It is 3 too high."
    files = {
        "a.json": record("A", *(attempt(False, CAUSE) for _ in range(9)), attempt(True)),
        "b.json": record("B", attempt(False, both)),
        "c.ipynb": notebook("✗ Not yet.\n" + both.replace("3", "0.5") + "\nx: 1"),
    }
    found = tally(gather(fill(tmp_path, files))).mistakes
    assert [(m.students, m.stuck, m.varies) for m in found] == [(3, 2, False), (2, 2, True)]
    assert found[0].text == CAUSE


def test_a_problems_slips_are_grouped_whatever_was_drawn():
    @problem("Doubling")
    def doubling(rng):
        x = int(rng.integers(3, 900))
        slips = {"You took $x = @x$ once.": x, "It is 2 x, not 3 x.": 3 * x}
        return Worked({"x": x}, "", {"y": 2 * x}, [], slips | {"It is 2 x, not 4 x.": 4 * x})

    counted = Tally(PROBLEM)
    counted.asked = doubling
    causes = ["You took $x = 5$ once.", r"You took $x = -\tfrac{1}{3}$ once."]
    for i, cause in enumerate([*causes, "It is 2 x, not 3 x.", "It is 2 x, not 4 x."]):
        counted.add(i, [Result(1, *PROBLEM.key, False, cause)])
    assert [(m.students, m.ours) for m in counted.mistakes] == [(2, True), (1, True), (1, True)]


MISS, PASS = attempt(False, CAUSE), attempt(True)
MOODLE = "Jo Doe_{}_assignsubmission_file"


def other(name):
    return record(name, attempt(True))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.json": record("Jo Doe", MISS), "b.json": record("doe, jo", MISS, PASS)}, (1, 1, 0, 0)),
        ({"work.json": record("", MISS), "work (1).json": record("", MISS, PASS)}, (1, 1, 0, 0)),
        ({"a.json": record("Jo", MISS), "b.json": record("Jo Doe", MISS, PASS)}, (1, 1, 0, 0)),
        ({"a.json": record("Jo", MISS), "b.json": record("Al", MISS)}, (2, 2, 0, 2)),
        ({"a.json": other("Your name"), "b.json": other("Your name")}, (2, 2, 2, 0)),
        ({"jo/a.json": record("", MISS, PASS), f"jo/{NOTEBOOK}": notebook(WRONG)}, (1, 1, 0, 0)),
        (
            {"jo/a.json": record("", MISS), f"jo/notebooks/{NOTEBOOK}": notebook(RIGHT)},
            (1, 1, 0, 0),
        ),
        ({"jo/a.json": record("", PASS), f"jo/{NOTEBOOK}": notebook(WRONG)}, (1, 0, 0, 0)),
        ({"jo/site.json": other("s123"), "jo/laptop.json": other("Jo Doe")}, (1, 1, 1, 0)),
        ({"jo/first.ipynb": notebook(WRONG), "jo/fixed.ipynb": notebook(RIGHT)}, (1, 0, 0, 0)),
        ({"jo1/a.json": other("Jo"), "jo2/a.json": other("Jo")}, (2, 2, 2, 0)),
        ({"week 1/jo/a.json": other(""), "week 2/jo/a.json": other("")}, (1, 1, 1, 0)),
        ({f"all/{who}/{NOTEBOOK}": notebook(RIGHT) for who in ("01", "02")}, (2, 0, 0, 0)),
        ({f"Section A/{who}.ipynb": notebook(RIGHT) for who in ("jo", "al")}, (2, 0, 0, 0)),
        ({f"monday/{who}.json": other(who) for who in ("jo", "al")}, (2, 2, 2, 0)),
        ({f"mail/{LESSON.name} ({i}).ipynb": notebook(WRONG) for i in range(5)}, (5, 0, 0, 5)),
        ({f"jo_{NOTEBOOK}": notebook(WRONG), "x.json": record("Jo", MISS)}, (1, 1, 0, 1)),
        ({"jo_7_99_a.ipynb": notebook(RIGHT), "jo_7_100_a.ipynb": notebook(WRONG)}, (1, 0, 0, 1)),
        ({"jo_7_1_a.json": other("Jo"), "jo_LATE_8_2_a.json": other("Jo")}, (2, 2, 2, 0)),
        ({f"{MOODLE.format(i)}/a.json": other("") for i in (1, 2)}, (2, 2, 2, 0)),
        ({f"hw{i}/{MOODLE.format(i)}/a.json": other("") for i in (1, 2)}, (1, 1, 1, 0)),
        ({NOTEBOOK: notebook(RIGHT, course_work=record("", MISS))}, (1, 1, 0, 0)),
        ({NOTEBOOK: notebook(WRONG, course_work=record("", MISS, PASS))}, (1, 1, 0, 1)),
        ({NOTEBOOK: notebook("Not started.", course_work=record("", PASS))}, (1, 1, 1, 0)),
        ({NOTEBOOK: notebook(RIGHT, course_work=[])}, (1, 0, 0, 0)),
    ],
)
def test_each_student_and_attempt_counts_once(tmp_path, files, expected):
    assert counts(gather(fill(tmp_path / "in", files))) == expected
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))
    assert counts(gather(tmp_path / "in.zip")) == expected


def test_a_full_notebook_gives_its_verdicts_and_a_shipped_one_gives_none(tmp_path):
    files = {path.relative_to(ROOT): path.read_bytes() for path in ROOT.glob("notebooks/*.ipynb")}
    solved = json.loads(LESSON.notebook_path(solved=True).read_bytes())
    for cell in solved["cells"]:
        cell["outputs"] = notebook(RIGHT)["cells"][0]["outputs"]
    files |= {"solved.ipynb": solved, "jo.ipynb": worked_notebook(LESSON).encode()}
    report = gather(fill(tmp_path, files))
    assert [student.name for student in report.students] == ["jo"]
    assert len(report.skipped) == len(files) - 1
    assert [t.item for t in report.tallies if t.tried] == items(LESSON.folder, "exercise")


def test_the_first_releases_notebooks_are_read():
    """Its solutions differ from a student's work only by `.require()`."""
    old = json.loads((ROOT / "tests/setup/first_release/worked_03.json").read_bytes())
    cells = [cell for cell in old["cells"] if "exercise" in cell["metadata"]]
    homes = {cell["metadata"]["exercise"]: ["gradient_descent"] for cell in cells}
    texts = [
        ["✓ Right on all 9 inputs.\n", "Why."],
        ["✗ Not yet.\n", "The sign is wrong.\n", "X: [1]"],
        ["✗ Not yet.\n", "Right on 1 of 9 inputs. Work through this one by hand:\n", "X: [1]"],
        ["Not started.\n", "The bug is still there:"],
    ]
    for cell, text in zip(cells, texts, strict=False):
        cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": text}}]

    def read():
        return read_work("a.ipynb", json.dumps(old).encode(), homes).shown

    assert [r[4:] for r in read()] == [(True, ""), (False, "The sign is wrong."), (False, "")]
    for cell in cells:
        cell["source"][-1] += ".require()"
    with pytest.raises(Skipped, match="solutions"):
        read()


def test_bad_files_are_listed_and_nothing_is_run_overwritten_or_read_back(tmp_path, capsys):
    dropped = PASS | {"lesson": "dropped"}
    bad = {
        "Secret cut.json": json.dumps(other("A")).encode()[:-9],
        "Secret deep.json": b"[" * 100_000,
        "Secret é.pdf": b"%PDF",
        "Secret list.json": [1],
        "Secret newer.json": other("B") | {"version": 2},
        "Secret dropped.json": record("C", dropped),
        "Secret cells.ipynb": {"cells": [None]},
        "Secret.zip": b"PK",
    }
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\n" + "cu.check({})"
    good = record("D", PASS, dropped, {"time": "x"}, PASS | {"time": float("nan")})
    fill(tmp_path, bad | {"d.json": good, "e.ipynb": notebook(RIGHT, call=code)})
    (tmp_path / "class-report.csv").write_bytes(b"mine")
    main([str(tmp_path)])
    main([str(tmp_path)])
    assert sorted(re.findall("Skipped '(.*)':", capsys.readouterr().out)) == sorted([*bad] * 2)
    assert (tmp_path / "class-report.csv").read_bytes() == b"mine"
    assert not (tmp_path / "ran").exists()
    first, second = (html(tmp_path / f"class-report-{n}.html").main.get_text() for n in (2, 3))
    assert first == second and "Secret" not in first
    assert all(words in first for words in ("2 students", "8 files skipped", "3 results"))


def test_students_text_stays_text(tmp_path):
    name, cause = '=1+1<img src="x">\ud800', "@SUM(A1) <script>1</script> $\\frac{$ {{ 7*7 }}"
    fill(tmp_path, {"a.json": record(name, attempt(False, cause))})
    main([str(tmp_path), "--students", "--out", str(tmp_path / "out")])
    page = html(tmp_path / "out/class-report.html")
    assert not page.select("script, img, link") and name[:-1] in page.text and cause in page.text
    assert table(tmp_path / "out/class-report-students.csv")[0]["student"][:-1] == "'" + name[:-1]
    assert "'" + cause in [r["commonest mistake"] for r in table(tmp_path / "out/class-report.csv")]


def test_a_folder_with_no_work_says_what_to_ask_for(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert "cu.hand_in" in capsys.readouterr().err and not list(tmp_path.iterdir())


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.data())
def test_any_damage_is_read_round_or_skipped(data):
    content = part = json.loads(json.dumps(notebook(WRONG, course_work=record("Jo", MISS))))
    while True:
        key = data.draw(st.sampled_from(list(part if isinstance(part, dict) else range(len(part)))))
        if not isinstance(part[key], dict | list) or data.draw(st.integers(0, 4)) == 0:
            break
        part = part[key]
    part[key] = data.draw(JSON)
    try:
        work = read_work(
            "a.ipynb", json.dumps(content).encode(), {EXERCISE.name: [EXERCISE.key[1]]}
        )
    except Skipped as reason:
        assert "Jo" not in str(reason)
    else:
        assert (EXERCISE.name, False, CAUSE) in [r[3:] for r in work.recorded + work.shown]


@pytest.mark.parametrize("folder", catalog.folders(), ids=lambda folder: folder.name)
def test_the_notes_name_real_items_and_places_and_a_guess_stays_in_the_lesson(folder):
    advice = f"Mend the table under {again.HEADING!r} in {folder.name}/teaching.md."
    assert set(again.named(folder)) <= {item.key[::2] for item in items(folder)}, advice
    own = {title for title in again.named(folder).values() if again.ELSEWHERE not in title}
    assert [title for title in own if not again.find(title, folder)] == [], advice
    assert {again._guess(item).lesson for item in items(folder)} <= {folder.name[:2]}


def test_without_notes_an_item_gets_the_demo_of_its_section(tmp_path):
    def section(title, text):
        return f"## {title}\n\n{text}\n\n<!-- demo: {title}!\nask: Q\nformula: x -->\n{cell('1')}"

    def cell(code):
        return f"```python\n{code}\n```\n\n"

    text = "# T\n\n" + section("One", "Apples.") + section("Two", "Pears.")
    text += cell(f"# exercise: {EXERCISE.name}") + section("Three", "Plums.")
    quiz = "## fruit\nWhich plums?\n- [x] a\n  > b\n- [ ] c\n  > d\n"
    folder = fill(tmp_path / "40_fruit", {"lesson.md": text.encode(), "quiz.md": quiz.encode()})
    place = again.place_of(EXERCISE._replace(folder=folder))
    assert (place.title, place.position, place.command) == ("Two!", 2, "python run.py lecture 40")
    assert again.place_of(items(folder)[0]).title == "Three!"


def test_maths_is_drawn_and_code_is_not():
    page = BeautifulSoup(typeset("Is *it* $a < b$ or `$x$`?"), "html.parser")
    assert [svg["aria-label"] for svg in page.select("svg")] == ["a < b"]
    assert page.code.text == "$x$" and page.i.text == "it"
