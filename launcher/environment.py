"""Make the course's virtual environment, keep it up to date, and mend it."""

import hashlib
import importlib.util
import json
import os
import sqlite3
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from launcher import location, platforms
from launcher.location import WINDOWS, venv_folder

FREEZE_LINE = "-c constraints.txt"


class SetupError(Exception):
    """A problem that the user can mend. The message says how."""


class Environment:
    """The virtual environment of one course folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = venv_folder(root)
        self.python = self.folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
        self.record = self.folder / location.RECORD
        self.unfinished = self.folder / location.UNFINISHED

    def project(self) -> dict[str, Any]:
        return tomllib.loads((self.root / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    def variables(self) -> dict[str, str]:
        """Environment variables that put this environment's programs, package and kernel first."""
        variables = dict(os.environ, VIRTUAL_ENV=str(self.folder), PYTHONPATH=str(self.root))
        variables.pop("PYTHONHOME", None)
        variables.setdefault("PYTHONIOENCODING", ":replace")  # a pipe on Windows lacks most letters
        first = {"PATH": self.python.parent, "JUPYTER_PATH": self.folder / "share" / "jupyter"}
        for name, folder in first.items():
            variables[name] = os.pathsep.join(filter(None, [str(folder), os.environ.get(name)]))
        return variables

    def prepare(self, extras: set[str]) -> None:
        """Install the requirements and these extras, unless they are installed already."""
        if location.is_foreign(self.folder):
            raise SetupError(
                f"The course's packages go in {self.folder}, but that holds files which run.py "
                "did not make.\nRename it, and try again."
            )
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
            location.make_writable(self.folder)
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
            raise SetupError(platforms.install_advice(self._frozen()))

    def _last_install(self) -> dict[str, Any]:
        try:
            return json.loads(self.record.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return {}

    def _requirements(self) -> list[str]:
        text = (self.root / "requirements.txt").read_text(encoding="utf-8-sig")
        return [line.strip() for line in text.splitlines()]

    def _frozen(self) -> bool:
        return FREEZE_LINE in self._requirements() and platforms.has_frozen_packages()

    def _fingerprint(self) -> str:
        """Changes whenever pip would be asked for something else."""
        lines = self._requirements()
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
        if platforms.is_32_bit():
            raise SetupError(
                f"{sys.executable} is a 32-bit Python, for which the course's packages are not "
                f"made.\nInstall a 64-bit one {platforms.GET_PYTHON}"
            )
        if importlib.util.find_spec("ensurepip") is None:
            raise SetupError(
                "This Python cannot make virtual environments. On Debian or Ubuntu, run\n"
                f"    sudo apt install python3.{sys.version_info.minor}-venv\n"
                "and try again. Without administrator rights, see docs/install.md."
            )
        print(f"Making a private Python environment in {self.folder}", flush=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.unfinished.touch()
        location.clear(self.folder)
        if subprocess.run([sys.executable, "-I", "-m", "venv", str(self.folder)]).returncode:
            raise SetupError(f"Could not make {self.folder}; the reason is above.")

    def _requirements_file(self) -> str:
        """requirements.txt, or a copy without the freeze where that could only fail."""
        lines = self._requirements()
        if FREEZE_LINE not in lines or self._frozen():
            return "requirements.txt"
        print("The frozen versions are not all made for this processor. Taking the newest.")
        copy = self.folder / "course-requirements.txt"
        copy.write_text("\n".join(line for line in lines if line != FREEZE_LINE), encoding="utf-8")
        return str(copy)

    def _install(self, extras: list[str], afresh: bool) -> bool:
        print("Installing the course's packages. The first time takes a few minutes.", flush=True)
        command = [str(self.python), "-I", "-m", "pip", "install", "-r", self._requirements_file()]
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
