"""Adding, changing and dropping lessons, as an author would, in a copy of the project."""

import re
import shutil

import nbformat
import pytest

from tests.project_copy import EXERCISES, build, copy_project, python, read, write
from tools.notebook_files import worked_in

LESSON = """# Tiny

<!-- question: How small can a lesson be? -->

<!-- map -->

```python
import course_utils as cu

cu.load_csv("trees.csv").y.sum().item()
```

```python tags=["unstored"]
import time
time.time()
```

### Exercise: twice

```python
# exercise: double
```

<!-- next -->
"""
QUESTION = "## size\nHow big?\n- [x] Small\n  > Yes.\n- [ ] Large\n  > No.\n"
DOUBLE = EXERCISES.format(name="double")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = copy_project(tmp_path_factory.mktemp("course é"))
    write(course / "lessons/01_tiny/lesson.md", LESSON)
    write(course / "lessons/01_tiny/exercises.py", DOUBLE)
    write(course / "lessons/01_tiny/trees.csv", "girth,height\n1,2\n2,5\n4,6\n")
    write(course / "lessons/01_tiny/teaching.md", "20 minutes in class.")
    assert build(course) == ""
    return course


@pytest.fixture
def course(built, tmp_path):
    return shutil.copytree(built, tmp_path / "course")


def test_a_build_gives_the_same_bytes(course, built):
    assert build(course) == ""
    for name in ("notebooks/01_tiny.ipynb", "README.md", "docs/teaching.md"):
        assert (course / name).read_bytes() == (built / name).read_bytes()
    text = read(course / "notebooks/01_tiny.ipynb")
    assert all(shown in text for shown in ("13.0", "Exercise 1.1: twice", "Not started"))


def test_a_copied_folder_is_a_lesson_until_it_is_deleted(course, built):
    copy = shutil.copytree(course / "lessons/01_tiny", course / "lessons/02_copy")
    write(copy / "exercises.py", DOUBLE.replace("2 * x", "x + x + 1"))
    write(copy / "more.csv", "a,b\n")
    assert build(course, "--stale") == ""
    for page in ("README.md", "docs/teaching.md", "notebooks/01_tiny.ipynb"):
        assert "[02 · Tiny](" in read(course / page)
    assert "Next lesson: [02" in read(course / "notebooks/01_tiny.ipynb")
    assert (course / "notebooks/solutions/more.csv").exists()
    solved = ["-m", "pytest", "--nbval", "--nbval-current-env", "notebooks/solutions"]
    python(*solved, cwd=course, path=course)  # each is checked against its own `double`

    shutil.rmtree(copy)
    assert build(course) == ""

    def files(root):
        paths = [*root.glob("notebooks/**/*.*"), root / "README.md", root / "docs/teaching.md"]
        return {p.relative_to(root): p.read_bytes() for p in paths if p.is_file()}

    assert files(course) == files(built)


def test_a_project_is_built_spared_and_dropped_like_a_lesson(course):
    source, path = course / "lessons/01_tiny/project.md", course / "notebooks/project.ipynb"
    write(source, "# Hand this in\n\n```python\n6 * 7\n```\n")
    write(course / "lessons/01_tiny/lesson.md", "# Tiny\n\nDo [the project](project.ipynb).\n")
    assert build(course) == ""
    assert "notebooks/project.ipynb" in read(course / "README.md")
    built, notebook = read(path), nbformat.read(path, 4)
    assert notebook.cells[0].source == "# Hand this in"
    assert notebook.cells[1].outputs[0].data["text/plain"] == "42"
    notebook.cells[1].source = "my work"
    nbformat.write(notebook, path)
    assert "worked in" in build(course, "01")
    assert "my work" in read(path)
    write(path, built)
    source.unlink()
    assert "links to project.ipynb" in build(course)
    write(course / "lessons/01_tiny/lesson.md", "# Tiny\n")
    assert build(course) == ""
    assert not list(course.glob("notebooks/**/project.ipynb"))
    assert "project.ipynb" not in read(course / "README.md")


def test_an_earlier_copy_leaves_saved_notebooks_their_exercises(course):
    copy = shutil.copytree(course / "lessons/01_tiny", course / "lessons/00_copy")
    write(copy / "exercises.py", DOUBLE.replace("2 * x", "3 * x"))
    saved = read(course / "notebooks/01_tiny.ipynb")
    assert build(course) == ""
    assert "use_lesson" not in saved + read(course / "notebooks/01_tiny.ipynb")
    check = "import course_utils as cu; {}double = lambda x: {} * x; cu.check(double).require()"
    python("-c", check.format("", 2), cwd=course, path=course)
    python("-c", check.format("cu.use_lesson('00_copy'); ", 3), cwd=course, path=course)
    assert 'use_lesson(\\"00_copy' in read(course / "notebooks/00_copy.ipynb")


def test_dead_links_are_refused_by_name(course):
    dead = {
        "See [this](04_gone.ipynb#Top).": "04_gone.ipynb",
        "It costs $5, says [the list](prices.csv), or $6.": "prices.csv",
        '<img src="a%20tree.png"> <a href="bark.html">b</a>': "a tree.png",
        "See [the data][d].\n\n[d]: oaks.csv": "oaks.csv",
        "[Up](#Tine)": "#Tine",
        "[Up](01_tiny.ipynb#Tine)": "01_tiny.ipynb#Tine",
    }
    live = "[a](#Exercise-1.1:-twice) [b](./trees.csv) [c](https://a.invalid) $f[x](y)$ `[d](e)`"
    write(course / "lessons/01_tiny/lesson.md", "\n\n".join([LESSON, live, *dead]))
    write(course / "lessons/01_tiny/teaching.md", "[a](trees.csv) [b](../04_gone/teaching.md)")
    named = [line.partition(" links to ")[2] for line in build(course).splitlines()[1:]]
    assert sorted(named) == sorted([*dead.values(), "bark.html", "../04_gone/teaching.md"])


def test_a_folder_that_would_be_passed_over_is_named(course):
    misnamed = ["04 trees", "4_trees", "04b_trees", "04_my-trees", "01_tiny - Copy"]
    for name in [*misnamed, "_04_draft"]:
        write(course / "lessons" / name / "lesson.md", "# Trees")
    write(course / "lessons/05_notepad/lesson.md.txt", "# Trees")
    write(course / "lessons/06_dropped/__pycache__/exercises.pyc", "")
    said = build(course)
    assert all(f"lessons/{name}: use two digits" in said for name in misnamed)
    assert "05_notepad has no lesson.md" in said and len(said.splitlines()) == 2 + len(misnamed)


def test_mistyped_marks_are_named_and_an_authors_comments_are_not(course):
    typos = ["[[mean:5.26]]", "[[Tall: six]]", "<!-- nxet -->", "<!--quiz-->"]
    cells = [f"```python\n{code}\n```" for code in ("# Exercise: a", "# exercise: b\n1")]
    fine = ["<!-- todo: more -->", "<!-- text to come -->", "`<!-- nxet -->`", "[[1, 2], [3, 4]]"]
    text = "\n\n".join([LESSON, *typos, "<!-- questoin: Why? -->", *cells, *fine])
    write(course / "lessons/01_tiny/lesson.md", text)
    write(course / "lessons/01_tiny/quiz.md", QUESTION * 2)
    said = build(course)
    wanted = [*typos, "<!-- question: ...", "exercise: a", "exercise: b", "called 'size'"]
    assert len(said.splitlines()) == 1 + len(wanted), said
    assert [each for each in wanted if each not in said] == []
    write(course / "lessons/01_tiny/quiz.md", f"{QUESTION}#{QUESTION}")
    assert "begin '### size' with `## `" in build(course)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (DOUBLE.replace("2 * x", "x / 0"), "answer to double.*ZeroDivisionError"),
        ("import math\n" + DOUBLE.replace("2 * x", "math.exp(x)"), "only np and cu.*'math'"),
        (DOUBLE.partition("\n")[2], r"exercises.py., line 3.*name 'exercise' is not defined"),
        (DOUBLE.replace("2 * x", "2 x"), r"exercises.py., line 6.*SyntaxError"),
    ],
    ids=["raises", "another library", "no import", "syntax"],
)
def test_an_answer_that_fails_is_refused_in_a_few_lines(course, source, cause):
    write(course / "lessons/01_tiny/exercises.py", source)
    assert re.search(cause, said := build(course), flags=re.DOTALL), said
    assert "build.py" not in said


def test_an_exercise_alone_imports_what_it_needs(course):
    write(course / "lessons/01_tiny/lesson.md", "# Tiny\n\n```python\n# exercise: double\n```\n")
    with_numpy = "import numpy as np\n" + DOUBLE.replace("2 * x", "np.add(x, x)")
    write(course / "lessons/01_tiny/exercises.py", with_numpy)
    assert build(course) == ""
    solved = ["-m", "pytest", "--nbval", "--nbval-current-env", "notebooks/solutions"]
    python(*solved, cwd=course, path=course)


def test_any_text_that_speaks_of_a_dropped_lesson_is_named(course):
    write(course / "homework/homework1.md", "Do this after lessons 01 and 04.")
    said = python("-m", "tools.build", "--stale", cwd=course, path=course)
    assert said.strip() == "homework/homework1.md speaks of a lesson that is gone: 04"


def test_a_copy_of_a_notebook_stays_and_new_line_endings_change_nothing(course):
    mine = shutil.copy(course / "notebooks/01_tiny.ipynb", course / "notebooks/01_monday.ipynb")
    for path in course.rglob("trees.csv"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert python("-m", "tools.build", "--stale", cwd=course, path=course) == ""
    write(course / "lessons/01_tiny/trees.csv", "girth,height\n1,2\n")
    write(course / "lessons/01_tiny/answers.py", "")
    said = python("-m", "tools.build", "--stale", cwd=course, path=course)
    assert "gives students these files: trees.csv, answers.py" in said and mine.exists()


def test_work_is_spared(course):
    path = course / "notebooks/01_tiny.ipynb"
    write(course / "notebooks/trees.csv", "mine")
    assert "trees.csv" in build(course)
    write(path, read(path).replace("your code goes here", "mine"))
    assert "01_tiny.ipynb" in build(course)
    shutil.rmtree(course / "lessons/01_tiny")
    assert build(course) == ""
    assert "mine" in read(path)
    assert read(course / "notebooks/trees.csv") == "mine"


@pytest.mark.parametrize(
    ("metadata", "is_work"),
    [
        ({"tags": ["hide-input"]}, True),
        ({"slideshow": {"slide_type": "slide"}}, True),
        ({"nbgrader": {"grade": True}}, True),
        ({"tags": [], "editable": True, "slideshow": {"slide_type": ""}, "scrolled": True}, False),
    ],
)
def test_a_tag_counts_as_work_and_jupyters_own_notes_do_not(built, tmp_path, metadata, is_work):
    notebook = nbformat.read(built / "notebooks/01_tiny.ipynb", 4)
    notebook.cells[0].metadata.update(metadata)
    nbformat.write(notebook, tmp_path / "x.ipynb")
    assert worked_in(tmp_path / "x.ipynb") == is_work


@pytest.mark.parametrize("content", [b"", b"{", b"{}", b"\xff\xfe"])
def test_a_damaged_notebook_counts_as_work(tmp_path, content):
    (tmp_path / "x.ipynb").write_bytes(content)
    assert worked_in(tmp_path / "x.ipynb")


def test_a_data_file_reaches_the_site_which_builds_without_npm(course, monkeypatch):
    pytest.importorskip("sphinx", reason="the site extra is not installed")
    monkeypatch.setenv("PATH", "")
    said = python("-m", "tools.site", "site", cwd=course, path=course)
    assert "npm is not installed" in said and "reading edition" in said
    assert "code cannot be run or checked" in read(course / "site/01_tiny.html")
    assert read(course / "site/notebooks/trees.csv") == read(course / "lessons/01_tiny/trees.csv")
    assert 'href="notebooks/trees.csv"' in read(course / "site/01_tiny.html")
