import ast
import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from course_utils import catalog
from launcher import commands, environment, platforms
from launcher.environment import Environment, SetupError
from launcher.location import venv_folder

ROOT = Path(__file__).resolve().parents[2]


class Machine:
    """Stands in for venv and pip, and keeps a list of what they were asked to do."""

    def __init__(self):
        self.steps, self.pip_result, self.pip = [], 0, []

    def run(self, command, **_):
        if "venv" in command:
            self.steps.append("venv")
            python = Path(command[-1], "Scripts/python.exe" if os.name == "nt" else "bin/python")
            python.parent.mkdir(parents=True)
            python.touch()
            return subprocess.CompletedProcess(command, 0)
        if "install" in command:
            self.steps.append("pip")
            self.pip = command
            if self.pip_result is KeyboardInterrupt:
                raise KeyboardInterrupt
            return subprocess.CompletedProcess(command, self.pip_result)
        return subprocess.CompletedProcess(command, 0 if Path(command[0]).exists() else 1)

    def steps_for(self, course, *extras):
        self.steps = []
        Environment(course).prepare(set(extras))
        return self.steps


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(environment.subprocess, "run", machine.run)
    monkeypatch.setattr(environment, "venv_folder", lambda root: venv_folder(root, windows=False))
    return machine


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "mon cours d'été"
    folder.mkdir()
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / "requirements.txt").write_text("-e .\n# -c constraints.txt\n", encoding="utf-8")
    (folder / "constraints.txt").write_text("numpy==2.2.0\n", encoding="utf-8")
    return folder


@pytest.fixture
def handed_over(monkeypatch):
    calls = []
    monkeypatch.setattr(commands, "run_python", lambda _, arguments: calls.append(arguments) or 0)
    return calls


def append(path, line):
    path.write_text(path.read_text(encoding="utf-8") + line + "\n", encoding="utf-8")


def test_installs_again_only_when_the_requirements_change(machine, course):
    assert machine.steps_for(course) == ["venv", "pip"]
    assert machine.steps_for(course) == []
    append(course / "requirements.txt", "# a comment")
    append(course / "pyproject.toml", "[tool.other]")
    append(course / "constraints.txt", "scipy==1.15.0")
    assert machine.steps_for(course) == []
    append(course / "requirements.txt", "-c constraints.txt")
    assert machine.steps_for(course) == ["pip"]
    append(course / "constraints.txt", "pandas==2.2.3")
    assert machine.steps_for(course) == ["pip"]


def test_extras_add_up(machine, course):
    machine.steps_for(course, "test")
    assert machine.steps_for(course, "site") == ["pip"]
    assert ".[site,test]" in machine.pip
    assert machine.steps_for(course, "test") == []


@pytest.mark.parametrize("result", [KeyboardInterrupt, 1])
def test_an_unfinished_install_starts_afresh(machine, course, result, capsys):
    machine.pip_result = result
    assert commands.main(["install"], course) != 0
    assert "same command again" in capsys.readouterr().err
    (course / ".venv" / "lib" / "half a package").mkdir(parents=True)
    machine.pip_result = 0
    assert machine.steps_for(course) == ["venv", "pip"]
    assert not (course / ".venv" / "lib").exists()


def test_a_repair_passes_read_only_files_and_spares_the_users(machine, course):
    machine.steps_for(course)
    broken = Environment(course)
    locked, notes = broken.python.with_name("locked"), broken.folder / "my notes.txt"
    broken.python.rename(locked)
    notes.touch()
    for path in (locked, broken.record, locked.parent):
        path.chmod(stat.S_IRUSR | stat.S_IXUSR)
    assert machine.steps_for(course) == ["venv", "pip"]
    assert notes.exists() and not locked.exists()


@pytest.mark.parametrize("pip_result", [0, 1])
@pytest.mark.parametrize("names", [["pyvenv.cfg", "bin/python", "Scripts/python.exe"], [""]])
def test_a_venv_that_someone_else_made_is_left_alone(machine, course, home, names, pip_result):
    theirs = [course / ".venv" / name for name in names]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(b"mine")
    before = set((course / ".venv").rglob("*"))
    machine.pip_result = pip_result
    for _ in range(2):
        assert commands.main(["install"], course) == pip_result
    assert set((course / ".venv").rglob("*")) == before
    assert all(path.read_bytes() == b"mine" for path in theirs)
    assert Path(machine.pip[0]).is_relative_to(home)


def test_a_strangers_folder_in_the_home_is_left_alone_too(machine, course):
    (course / ".venv").touch()
    (Environment(course).folder / "lib").mkdir(parents=True)
    with pytest.raises(SetupError, match="did not make"):
        machine.steps_for(course)
    assert (Environment(course).folder / "lib").exists()


@pytest.mark.parametrize("drive", ["OneDrive - Université", "Dropbox", "named by Windows"])
def test_a_new_environment_stays_out_of_a_cloud_drive(machine, course, home, drive, monkeypatch):
    monkeypatch.setenv("OneDriveCommercial", str(course.parent / "named by Windows"))
    synced = shutil.copytree(course, course.parent / drive / "course")
    assert machine.steps_for(synced) == ["venv", "pip"]
    assert Path(machine.pip[0]).is_relative_to(home) and not (synced / ".venv").exists()
    assert machine.steps_for(synced) == []


def test_an_environment_of_the_first_release_is_reused_even_in_onedrive(machine, course):
    synced = shutil.copytree(course, course.parent / "OneDrive" / "course")
    machine.run(["venv", synced / ".venv"])
    record = json.dumps({"folder": str(synced), "requirements": "c4c35f84", "extras": []})
    (synced / ".venv" / "course-install.json").write_text(record, encoding="utf-8")
    assert machine.steps_for(synced) == ["pip"]
    assert Path(machine.pip[0]).is_relative_to(synced / ".venv")


def test_a_32_bit_python_is_told_so_before_anything_is_made(machine, course, monkeypatch):
    monkeypatch.setattr(platforms, "is_32_bit", lambda: True)
    with pytest.raises(SetupError, match="Install a 64-bit one"):
        machine.steps_for(course)
    assert machine.steps == [] and not (course / ".venv").exists()


@pytest.mark.parametrize("name, frozen", [("win-arm64", False), ("win-amd64", True)])
def test_the_freeze_and_the_advice_suit_the_processor(machine, course, monkeypatch, name, frozen):
    monkeypatch.setattr(platforms.sysconfig, "get_platform", lambda: name)
    monkeypatch.setattr(platforms.platform, "machine", lambda: "AMD64")
    append(course / "requirements.txt", "-c constraints.txt")
    machine.pip_result = 1
    with pytest.raises(SetupError, match="Delete the line" if frozen else "x86-64"):
        machine.steps_for(course)
    asked = (course / machine.pip[machine.pip.index("-r") + 1]).read_text(encoding="utf-8")
    assert "-e ." in asked and ("-c constraints.txt" in asked.splitlines()) == frozen


def test_the_shell_finds_the_environments_programs_wherever_it_is(course):
    code = (
        "import sys, pathlib; from launcher.commands import *\n"
        "e = Environment(pathlib.Path(sys.argv[1])); e.prepare = lambda extras: None\n"
        "e.python = pathlib.Path(sys.executable); sys.exit(run(['shell'], e))"
    )
    typed = 'python -c "import sys; print(sys.prefix)"\nexit\n'
    variables = os.environ | {"PYTHONPATH": str(ROOT), "SHELL": "/bin/sh", "PATH": os.defpath}
    command = [sys.executable, "-c", code, course]
    shown = subprocess.check_output(command, input=typed.encode(), env=variables)
    assert Path(sys.prefix).name.encode() in shown


def test_an_environment_whose_python_has_gone_is_made_again(machine, course):
    machine.steps_for(course)
    Environment(course).python.unlink()
    assert machine.steps_for(course) == ["venv", "pip"]


def test_a_moved_course_works_offline_and_is_mended_online(machine, course):
    machine.steps_for(course)
    moved = course.rename(course.with_name("elsewhere"))
    machine.pip_result = 1
    assert machine.steps_for(moved) == ["pip"]
    machine.pip_result = 0
    assert machine.steps_for(moved) == ["pip"]
    assert "--force-reinstall" in machine.pip
    assert machine.steps_for(moved) == []


def test_an_extra_that_fails_to_install_leaves_the_course_working(machine, course):
    machine.steps_for(course)
    machine.pip_result = 1
    with pytest.raises(SetupError, match="internet"):
        machine.steps_for(course, "site")
    assert machine.steps_for(course) == []


def test_a_second_install_is_kept_out(machine, course):
    with Environment(course)._lock(), pytest.raises(SetupError, match="Another window"):
        machine.steps_for(course)
    assert machine.steps_for(course) == ["venv", "pip"]


def test_debian_without_ensurepip_is_told_what_to_install(machine, course, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SetupError, match=r"apt install python3\.\d+-venv"):
        machine.steps_for(course)


def test_a_deep_folder_on_windows_gets_its_own_short_environment():
    deep = Path("a folder with a long name" * 5)
    assert venv_folder(deep, windows=False) == deep / ".venv"
    assert venv_folder(Path("short"), windows=True) == Path("short/.venv")
    assert venv_folder(deep, windows=True).parent == Path.home() / ".regression-course"
    assert venv_folder(deep, windows=True) != venv_folder(deep / "other", windows=True)


def test_students_get_no_extras_and_no_author_commands(machine, course, handed_over, capsys):
    assert commands.main(["--port", "9000"], course) == 0
    first = f"notebooks/{catalog.folders()[0].name}.ipynb"
    assert handed_over == [[str(course / "course_utils" / "lab.py"), first, "--port", "9000"]]
    assert "-e" not in machine.pip
    assert commands.main(["homework", "out"], course) == 1
    assert "students' edition" in capsys.readouterr().err


def test_a_checkout_gets_the_test_extra_and_each_command_its_own(machine, course, handed_over):
    (course / "tests").mkdir()
    (course / "tools").mkdir()
    commands.main([], course)
    assert ".[test]" in machine.pip
    commands.main(["lecture", "03"], course)
    assert ".[lecture,test]" in machine.pip
    assert handed_over[-1] == ["-m", "tools.lecture", "03"]


@pytest.mark.parametrize(
    "arguments, message", [(["tset"], "no command 'tset'"), (["install", "x"], "no extra 'x'")]
)
def test_a_mistyped_word_installs_nothing(machine, course, arguments, message, capsys):
    assert commands.main(arguments, course) == 1
    assert message in capsys.readouterr().err
    assert machine.steps == []


def test_a_command_runs_in_the_users_folder_and_returns_its_exit_code(course, tmp_path):
    (course / "tools").mkdir()
    (course / "tools" / "zip.py").write_text(
        "import argparse, os, sys; os.mkdir(sys.argv[1]); sys.exit(7)", encoding="utf-8"
    )
    (tmp_path / "argparse.py").write_text("raise SystemExit(1)", encoding="utf-8")
    code = (
        "import sys, pathlib; from launcher.commands import *\n"
        "e = Environment(pathlib.Path(sys.argv[1])); e.python = pathlib.Path(sys.executable)\n"
        "sys.exit(run_python(e, ['-m', 'tools.zip', 'my out']))"
    )
    variables = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-P", "-c", code, course], cwd=tmp_path, env=variables)
    assert done.returncode == 7
    assert (tmp_path / "my out").is_dir()


def test_help_needs_only_the_standard_library(tmp_path):
    command = [sys.executable, "-I", "-S", ROOT / "run.py", "--help"]
    shown = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert all(f"run.py {name}" in shown for name in commands.TOOLS)


def test_an_old_python_is_told_so(monkeypatch):
    source = (ROOT / "run.py").read_text(encoding="utf-8")
    ast.parse(source, feature_version=(3, 4))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 or newer.*3\.9"):
        patch.setattr(sys, "version_info", (3, 9, 0))
        exec(source, {})
