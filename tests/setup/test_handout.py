"""The zip, the wheel and the source archive, built from a copy with answers planted in it."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools import zip as student_zip

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = ["00_start_here.ipynb", "solutions/00_start_here.ipynb"]
PRIVATE = [
    "homework/one.py",
    "tests/test_homework.py",
    "tools/homework.py",
    "lessons/00_start_here.md",
    "docs/homework.md",
    "notebooks/Untitled.ipynb",
    "notebooks/.ipynb_checkpoints/00_start_here-checkpoint.ipynb",
]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for name in [*student_zip.FILES, "MANIFEST.in"]:
        shutil.copy(ROOT / name, folder)
    for name in student_zip.PACKAGES:
        shutil.copytree(ROOT / name, folder / name)
    public = ["docs/install.md", *(f"notebooks/{name}" for name in NOTEBOOKS)]
    for name in PRIVATE + public:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("PLANTED ANSWER" if name in PRIVATE else "{}", encoding="utf-8")
    return folder


def python(*arguments, cwd, path=""):
    variables = os.environ | {"PYTHONPATH": str(path), "PYTHONUTF8": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8")


def build(kind, source, target):
    code = f"import sys, setuptools.build_meta as m; m.build_{kind}(sys.argv[1])"
    done = python("-c", code, target, cwd=source)
    assert done.returncode == 0, done.stderr
    return next(target.iterdir())


def test_the_zip_starts_with_run_py_and_holds_nothing_private(checkout, tmp_path):
    archive = zipfile.ZipFile(io.BytesIO(student_zip.make_zip(checkout)))
    assert not [name for name in archive.namelist() if b"PLANTED ANSWER" in archive.read(name)]
    assert not [name for name in archive.namelist() if name.endswith(".pyc")]
    archive.extractall(tmp_path)
    folder = tmp_path / "regression-course"
    assert all((folder / "notebooks" / name).is_file() for name in NOTEBOOKS)
    assert (folder / "docs" / "install.md").is_file()
    assert "open the course" in python("run.py", "--help", cwd=folder).stdout
    assert "students' edition" in python("run.py", "test", cwd=folder).stderr


def test_a_frozen_zip_asks_for_the_tested_versions(checkout):
    archive = zipfile.ZipFile(io.BytesIO(student_zip.make_zip(checkout, freeze=True)))
    assert b"-c constraints.txt" in archive.read("regression-course/requirements.txt").splitlines()
    assert b"numpy==" in archive.read("regression-course/constraints.txt")


def test_the_zip_refuses_a_notebook_that_someone_worked_in(checkout):
    student_zip.check_notebooks(checkout, worked_in=lambda path: False)
    with pytest.raises(ValueError, match=r"worked in notebooks/solutions/00_start_here\.ipynb, "):
        student_zip.check_notebooks(checkout, lambda path: path.parent.name == "solutions")


@pytest.mark.parametrize("name", ["old.zip", "notes.txt"])
def test_the_zip_replaces_no_file_unasked(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(SystemExit):
        student_zip.main([str(tmp_path / name)])
    assert (tmp_path / name).read_bytes() == b"mine"


def test_the_wheel_copies_its_notebooks_and_neither_archive_holds_answers(checkout, tmp_path):
    with tarfile.open(build("sdist", checkout, tmp_path / "sdist")) as sdist:
        files = [sdist.extractfile(member).read() for member in sdist if member.isfile()]
    assert not any(b"PLANTED ANSWER" in content for content in files)

    wheel = build("wheel", checkout, tmp_path / "wheel")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    package = [p.relative_to(checkout).as_posix() for p in student_zip.student_files(checkout)]
    assert packed == {name for name in package if name.startswith("course_utils/")} | {
        f"course_utils/notebooks/{name}" for name in NOTEBOOKS
    }

    site = tmp_path / "site"
    options = ["--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check"]
    done = python("-m", "pip", "install", *options, "--target", site, wheel, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (script,) = next(distributions(path=[str(site)])).entry_points
    assert script.name == "regression-course" and callable(script.load())
    done = python("-m", "course_utils", "mes leçons", "--copy-only", cwd=tmp_path, path=site)
    assert "Copied 2 notebooks" in done.stdout, done.stderr
    assert all((tmp_path / "mes leçons" / name).read_bytes() == b"{}" for name in NOTEBOOKS)


def test_the_frozen_versions_cover_every_dependency_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    wanted = sum(project["optional-dependencies"].values(), project["dependencies"])
    for need in map(Requirement, wanted):
        named = [pin for pin in pins if pin.name == canonicalize_name(need.name)]
        versions = [version.version for pin in named for version in pin.specifier]
        assert versions and all(version in need.specifier for version in versions), need
