"""The zip, the wheel and upgrades, from a copy of the project with two small lessons."""

import hashlib
import json
import os
import shutil
import subprocess
import tarfile
import time
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.project_copy import EXERCISES, attempt, build, copy_project, python, write
from tools import edition
from tools import zip as student_zip

ROOT = Path(__file__).resolve().parents[2]
LESSON = """# Trees

```python
import course_utils as cu

cu.explore.{name}_picture()
```

```python
# exercise: {name}
```

<!-- next -->
"""
EXPLORERS = """from IPython.display import HTML
from time import time_ns


def {name}_picture():
    return HTML(f"<img src='{{time_ns()}}'> version 1")
"""
PRIVATE = [
    "homework/one.py",
    "tests/test_homework.py",
    "lessons/01_double/teaching.md",
    "lessons/01_double/test_lesson.py",
    "lessons/01_double/Untitled.ipynb",
    "lessons/01_double/teaching.md.orig",
    "lessons/01_double/#teaching.md#",
    "lessons/01_double/_answers.pdf",
    "lessons/01_double/_drafts/exam.py",
    "docs/homework.md",
    "course_utils/Untitled.ipynb",
    "notebooks/03_exam_answers.ipynb",
    "notebooks/.ipynb_checkpoints/01_double-checkpoint.ipynb",
    "build/lib/course_utils/left_over.py",
]
USE = """import course_utils as cu
def double(x): return x + x
cu.check(double).require()
print(cu.__file__, cu.explore.double_picture().data, dir(cu.explore))"""
# run.py, but with no install, and printing the notebook in place of opening it.
RUN = """from launcher import commands as c
c.Environment.prepare = lambda *_: None
c.run_python = lambda _, words: print("opens", words[1])
c.main([])"""


def write_all(folder, files):
    for name, text in files.items():
        write(folder / name, text)


def replace(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def hook(kind, target):
    return ["-c", f"import sys, launcher.backend as b; b.build_{kind}(sys.argv[1])", target]


def pack(kind, course, target):
    target.mkdir(exist_ok=True)
    if kind == "zip":
        python("-m", "tools.zip", target / "course.zip", "--force", cwd=course)
    else:
        python(*hook(kind, target), cwd=course)
    return next(target.iterdir())


def contents(archive):
    if archive.suffix == ".gz":
        with tarfile.open(archive) as tar:
            return {each.name: tar.extractfile(each).read() for each in tar if each.isfile()}
    with zipfile.ZipFile(archive) as files:
        return {name: files.read(name) for name in files.namelist()}


def extract(archive, parent):
    """With the entries' dates, as Windows, macOS and unzip do."""
    with zipfile.ZipFile(archive) as files:
        for entry in files.infolist():
            date = time.mktime((*entry.date_time, 0, 0, -1))
            os.utime(files.extract(entry, parent), (date, date))
    return parent / "regression-course"


def install(what, site):
    options = ["--no-deps", "--no-index", "--no-compile", "--no-build-isolation", "--no-cache-dir"]
    python("-m", "pip", "install", *options, "--target", site, what, cwd=site.parent)
    return site


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("checkout"))
    for lesson in ["01_double", "02_twice"]:
        texts = {"lesson.md": LESSON, "exercises.py": EXERCISES, "explorers.py": EXPLORERS}
        write_all(
            folder / "lessons" / lesson, {n: t.format(name=lesson[3:]) for n, t in texts.items()}
        )
    write_all(folder, {"lessons/02_twice/trees.csv": "girth,height\n1,2\n"})
    assert build(folder) == ""
    write_all(folder, dict.fromkeys(PRIVATE, "PLANTED"))
    for path in folder.rglob("*"):
        os.utime(path, (1e9, 1e9))
    return folder


@pytest.fixture(scope="module")
def packed(checkout, tmp_path_factory):
    kinds = ["zip", "wheel", "sdist"]
    return {kind: pack(kind, checkout, tmp_path_factory.mktemp(kind)) for kind in kinds}


@pytest.fixture(scope="module")
def later(checkout, tmp_path_factory):
    """The course with a lesson deleted, and an explorer changed but as long as before."""
    course = shutil.copytree(checkout, tmp_path_factory.mktemp("later") / "course")
    shutil.rmtree(course / "lessons/02_twice")
    replace(course / "lessons/01_double/explorers.py", "version 1", "version 2")
    assert build(course) == ""
    return {kind: pack(kind, course, tmp_path_factory.mktemp(kind)) for kind in ["zip", "wheel"]}


@pytest.mark.parametrize("kind", ["zip", "wheel", "sdist"])
def test_only_what_the_lessons_build_is_shipped(packed, kind):
    files = contents(packed[kind])
    assert not [name for name, content in files.items() if b"PLANTED" in content]
    assert not [name for name in files if name.endswith((".pyc", ".ipynb")) or "tools/" in name]


@pytest.mark.parametrize("kind", ["zip", "wheel"])
def test_a_data_file_is_shipped_and_a_deleted_lesson_is_not(packed, later, kind):
    before, after = "\n".join(contents(packed[kind])), "\n".join(contents(later[kind]))
    for name in ["notebooks/trees.csv", "notebooks/solutions/trees.csv", "notebooks/02_twice"]:
        assert name in before
    assert "01_double" in after and "02_twice" not in after and "trees.csv" not in after


def work_in(course):
    replace(course / "notebooks/solutions/01_double.ipynb", "2 * x", "x + x")


def run_and_save(course, name="01_double"):
    notebook = nbformat.read(course / f"notebooks/{name}.ipynb", 4)
    notebook.metadata.language_info = {"name": "python", "version": "3.11.7"}
    nbformat.write(notebook, course / f"notebooks/{name}.ipynb")


CHANGES = {
    "work": work_in,
    "a saved run": run_and_save,
    "text": lambda course: replace(course / "lessons/01_double/lesson.md", "Trees", "Shrub"),
    "code": lambda course: replace(course / "lessons/01_double/explorers.py", "n 1", "n 2"),
    "a deleted lesson": lambda course: shutil.rmtree(course / "lessons/02_twice"),
    "the next lesson": lambda course: replace(course / "lessons/02_twice/lesson.md", "Trees", "S"),
    "bundled data": lambda course: write(course / "course_utils/data/sets/cars.csv", "x,y"),
    "a missing notebook": lambda course: (course / "notebooks/01_double.ipynb").unlink(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_was_changed_since_the_build_is_refused_by_name(checkout, tmp_path, change):
    course = shutil.copytree(checkout, tmp_path / "course")
    CHANGES[change](course)
    commands = [hook("wheel", tmp_path)] + [["-m", "tools.zip", "../a.zip"]] * (change == "text")
    for command in commands:
        refusal = attempt(*command, cwd=course).stderr
        assert "01_double.ipynb" in refusal and "run.py build" in refusal
    assert [path.name for path in tmp_path.iterdir()] == ["course"]


def test_the_instructors_progress_and_edits_do_not_ship_with_the_revision_pages(checkout, tmp_path):
    course = shutil.copytree(checkout, tmp_path / "course")
    run_and_save(course, "revision/practice")
    assert "revision/practice.ipynb" in attempt(*hook("wheel", tmp_path), cwd=course).stderr
    replace(sheet := course / "notebooks/revision/formula_sheet.html", "<main>", "<main>Mine")
    assert "formula_sheet.html" in attempt(*hook("wheel", tmp_path), cwd=course).stderr
    assert "formula_sheet.html" in build(course) and b"Mine" in sheet.read_bytes()


def test_what_the_hubs_image_copies_is_enough_for_a_wheel(checkout, tmp_path):
    lines = (ROOT / "hub/Dockerfile").read_text(encoding="utf-8").splitlines()
    copies = [line.split()[1:-1] for line in lines if line[:4] == "COPY" and "/course/" in line]
    for name in sum(copies, []):
        (place := tmp_path / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (checkout / name).is_dir() else shutil.copy)(checkout / name, place)
    wheel = pack("wheel", tmp_path / "course", tmp_path / "dist")
    assert "course_utils/notebooks/01_double.ipynb.original" in contents(wheel)


def test_the_zip_starts_with_run_py(packed, tmp_path):
    folder = extract(packed["zip"], tmp_path)
    assert not (folder / "notebooks").exists() and (folder / "docs/install.md").is_file()
    assert "opens notebooks/01_double.ipynb" in python("-S", "-c", RUN, cwd=folder)
    assert (folder / "notebooks/solutions/trees.csv").is_file()
    assert str(folder) in python("-c", USE, cwd=folder)
    assert "students' edition" in attempt("run.py", "test", cwd=folder).stderr


@pytest.mark.parametrize("had_a_record", [True, False])
def test_a_newer_zip_keeps_all_work_and_brings_the_new_code(packed, later, tmp_path, had_a_record):
    folder = extract(packed["zip"], tmp_path)
    python("-c", RUN, cwd=folder)
    assert "version 1" in python("-c", USE, cwd=folder)
    mine = ["notebooks/01_double.ipynb", "notebooks/notes.ipynb", "course_utils/mine.py"]
    write_all(
        folder, dict.fromkeys([*mine, "course_utils/lessons/02_twice/exercises.py"], "# mine")
    )

    extract(later["zip"], tmp_path)
    if not had_a_record:  # as with the first zip, whose digests come with every later one
        record = folder / "notebooks/.regression-course.json"
        first = {f"notebooks/{k}": v for k, v in json.loads(record.read_bytes()).items()}
        write_all(folder, {"course_utils/shipped/0.1.0.json": json.dumps(first)})
        record.unlink()
    assert "opens notebooks/01_double.new.ipynb" in python("-c", RUN, cwd=folder)

    assert all((folder / name).read_bytes() == b"# mine" for name in mine)
    assert [p.name for p in folder.rglob("*.new*.ipynb")] == ["01_double.new.ipynb"]
    shown = python("-c", USE, cwd=folder)
    assert "version 2" in shown and "twice_picture" not in shown
    (edited,) = (folder / "course_utils/lessons/02_twice").iterdir()
    assert edited.suffix == ".old" and edited.read_bytes() == b"# mine"


def test_a_package_of_an_older_zip_does_not_shadow_a_new_module(packed, tmp_path):
    name = "course_utils/lessons/01_double/explorers/__init__.py"
    listed = json.dumps({name: hashlib.sha256(b"1 / 0").hexdigest()})
    write_all(
        tmp_path / "regression-course", {name: "1 / 0", "course_utils/shipped/old.json": listed}
    )
    folder = extract(packed["zip"], tmp_path)
    python(*hook("editable", tmp_path), cwd=folder)  # what `pip install -r requirements.txt` calls
    assert "version 1" in python("-c", USE, cwd=folder)
    assert (folder / "notebooks/01_double.ipynb").is_file()


@pytest.mark.parametrize(
    "name, opens", [("__init__", "notebooks/01_double.ipynb"), ("catalog", "")]
)
def test_jupyterlab_opens_after_a_bad_edit(packed, tmp_path, name, opens):
    folder = extract(packed["zip"], tmp_path)
    write_all(folder, {f"course_utils/{name}.py": "def broken(:"})
    assert python("-c", RUN, cwd=folder).endswith(f"opens {opens}\n")


def test_the_wheel_copies_its_notebooks_and_they_pass_nbval_as_the_docs_say(packed, tmp_path):
    site = install(packed["wheel"], tmp_path / "site")
    (script,) = next(distributions(path=[str(site)])).entry_points
    assert script.name == "regression-course" and callable(script.load())
    python("-m", "course_utils", "my-folder", "--copy-only", cwd=tmp_path, path=site)
    assert (tmp_path / "my-folder/trees.csv").is_file()
    assert str(site) in python("-c", USE, cwd=tmp_path, path=site)
    page = (ROOT / "docs/install.md").read_text(encoding="utf-8").splitlines()
    (command,) = [line.split() for line in page if line.startswith("python -m pytest")]
    python(*command[1:], "-k", "double and not solutions", cwd=tmp_path, path=site)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize("students", [False, True])
def test_a_git_address_installs_what_the_wheel_does(checkout, packed, tmp_path, students):
    course = tmp_path / "regression-course"
    extract(packed["zip"], tmp_path) if students else shutil.copytree(checkout, course)
    who = ["-c", "user.name=Author", "-c", "user.email=author@example.com"]
    for command in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "All"]):
        subprocess.run(["git", *command], cwd=course, check=True)
    site = install(f"git+{course.as_uri()}", tmp_path / "site")
    names = {path.relative_to(site).as_posix() for path in site.glob("course_utils/**/*.*")}
    assert names == {name for name in contents(packed["wheel"]) if ".dist-info/" not in name}
    assert str(site) in python("-c", USE, cwd=tmp_path, path=site)


def test_this_course_can_be_shipped_and_frozen():
    files = edition.student_files(freeze=True)
    assert b"-c constraints.txt" in files["requirements.txt"].splitlines()
    assert b"numpy==" in files["constraints.txt"]


@pytest.mark.parametrize("name", ["old.zip", "notes.txt"])
def test_the_zip_replaces_no_file_unasked(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(SystemExit):
        student_zip.main([str(tmp_path / name)])
    assert (tmp_path / name).read_bytes() == b"mine"


def test_the_frozen_versions_cover_every_dependency_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    wanted = sum(project["optional-dependencies"].values(), project["dependencies"])
    for need in map(Requirement, wanted):
        named = [pin for pin in pins if pin.name == canonicalize_name(need.name)]
        versions = [version.version for pin in named for version in pin.specifier]
        assert versions and all(version in need.specifier for version in versions), need
