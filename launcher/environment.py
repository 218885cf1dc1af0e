"""Make the course's virtual environment, keep it up to date, and mend it."""

import hashlib
import importlib.util
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

WINDOWS = os.name == "nt"
# Windows allows 259 characters in a path, and JupyterLab's own files need up to 180 of them.
LONGEST_VENV_PATH = 259 - 180
FREEZE_LINE = "-c constraints.txt"


class SetupError(Exception):
    """A problem that the user can mend. The message says how."""


def venv_folder(root: Path, windows: bool = WINDOWS) -> Path:
    """`.venv` in the course folder, or a shorter path where Windows could not install there."""
    if windows and len(str(root / ".venv")) > LONGEST_VENV_PATH:
        name = hashlib.sha256(os.fsencode(root)).hexdigest()[:8]
        return Path.home() / ".regression-course" / name
    return root / ".venv"


class Environment:
    """The virtual environment of one course folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = venv_folder(root)
        self.python = self.folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
        self.record = self.folder / "course-install.json"  # what the last whole install was for
        self.unfinished = self.folder / "course-install-unfinished"  # exists while pip runs

    def project(self) -> dict[str, Any]:
        return tomllib.loads((self.root / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    def variables(self) -> dict[str, str]:
        """Environment variables that put this environment's programs, package and kernel first."""
        variables = dict(os.environ, VIRTUAL_ENV=str(self.folder), PYTHONPATH=str(self.root))
        variables.pop("PYTHONHOME", None)
        first = {"PATH": self.python.parent, "JUPYTER_PATH": self.folder / "share" / "jupyter"}
        for name, folder in first.items():
            variables[name] = os.pathsep.join(filter(None, [str(folder), os.environ.get(name)]))
        return variables

    def prepare(self, extras: set[str]) -> None:
        """Install the requirements and these extras, unless they are installed already."""
        done = self._last_install()
        wanted: dict[str, Any] = {
            "folder": str(self.root),
            "requirements": self._fingerprint(),
            "extras": sorted(extras.union(done.get("extras", []))),
        }
        usable = not self.unfinished.exists() and self._starts()
        if usable and done == wanted:
            return
        with self._lock():
            if not usable:
                self._create()
            # Scripts hold absolute paths, so after a move they must all be written again.
            moved = done.get("folder", wanted["folder"]) != wanted["folder"]
            if self._install(wanted["extras"], afresh=moved or not usable):
                self.record.write_text(json.dumps(wanted), encoding="utf-8")
                self.unfinished.unlink()
                return
            # Without a network pip stops before it changes anything.
            if usable and done and self._runs("import jupyterlab, matplotlib, numpy"):
                self.unfinished.unlink()
                if done["extras"] == wanted["extras"]:
                    print("Could not update the packages. Going on with the old ones.", flush=True)
                    return
            raise SetupError(
                "The install failed; pip says why above. It needs the internet and about 1 GB "
                "of disk.\nMend that and run the same command again. See docs/install.md."
            )

    def _last_install(self) -> dict[str, Any]:
        try:
            return json.loads(self.record.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return {}

    def _fingerprint(self) -> str:
        """Changes whenever pip would be asked for something else."""
        lines = (self.root / "requirements.txt").read_text(encoding="utf-8-sig").splitlines()
        lines = [line.strip() for line in lines]
        if FREEZE_LINE in lines:
            lines += (self.root / "constraints.txt").read_text(encoding="utf-8").splitlines()
        lines = [line for line in lines if line and not line.startswith("#")]
        project = self.project()
        asked = [lines, project["dependencies"], project["optional-dependencies"]]
        return hashlib.sha256(json.dumps(asked).encode("utf-8")).hexdigest()

    def _starts(self) -> bool:
        """False when there is no environment, or the Python it was made from has changed."""
        return self._runs(
            "import pip, sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
        )

    def _runs(self, code: str) -> bool:
        command = [str(self.python), "-I", "-c", code]
        try:
            return subprocess.run(command, capture_output=True).returncode == 0
        except OSError:
            return False

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Keep a second install out. SQLite's lock is portable, and ends with its process."""
        try:
            lock = sqlite3.connect(self.root / ".install-lock", timeout=0)
        except sqlite3.OperationalError:
            raise SetupError(
                f"Cannot write in {self.root}. Copy the course to a folder of your own."
            ) from None
        with closing(lock):
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                # Some network drives have no locks at all. That is no reason to stop.
                if error.sqlite_errorname == "SQLITE_BUSY":
                    raise SetupError(
                        "Another window is installing the course. Let it finish, then try again."
                    ) from None
            yield

    def _create(self) -> None:
        if Path(sys.prefix).resolve() == self.folder.resolve():
            return  # This very program runs on it. pip will write over what is there.
        if importlib.util.find_spec("ensurepip") is None:
            raise SetupError(
                "This Python cannot make virtual environments. On Debian or Ubuntu, run\n"
                f"    sudo apt install python3.{sys.version_info.minor}-venv\n"
                "and try again. Without administrator rights, see docs/install.md."
            )
        print(f"Making a private Python environment in {self.folder}", flush=True)
        if self.folder.exists():
            self.unfinished.touch()
            shutil.rmtree(self.folder)
        self.folder.mkdir(parents=True)
        self.unfinished.touch()
        if subprocess.run([sys.executable, "-I", "-m", "venv", str(self.folder)]).returncode:
            raise SetupError(f"Could not make {self.folder}; the reason is above.")

    def _install(self, extras: list[str], afresh: bool) -> bool:
        print("Installing the course's packages. The first time takes a few minutes.", flush=True)
        command = [str(self.python), "-I", "-m", "pip", "install", "-r", "requirements.txt"]
        command += ["--only-binary=:all:", "--disable-pip-version-check", "--retries", "2"]
        if extras:
            command += ["-e", f".[{','.join(extras)}]"]
        if afresh:
            command += ["--ignore-installed" if self.unfinished.exists() else "--force-reinstall"]
        self.unfinished.touch()
        # PIP_USER overrides a user's `user = true`, which pip refuses in a virtual environment.
        variables = self.variables() | {"PIP_USER": "0"}
        del variables["PYTHONPATH"]
        return subprocess.run(command, cwd=self.root, env=variables).returncode == 0
