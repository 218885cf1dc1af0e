"""Decide where the virtual environment lives, and clear one that run.py made."""

import hashlib
import os
import re
import shutil
import stat
from pathlib import Path

WINDOWS = os.name == "nt"
# Windows allows 259 characters in a path, and JupyterLab's own files need up to 180 of them.
LONGEST_VENV_PATH = 259 - 180
SYNCED = re.compile(r"OneDrive|Dropbox|iCloudDrive|Mobile Documents|CloudStorage|(Google|My) Drive")
# Either file marks an environment as run.py's own.
RECORD = "course-install.json"  # what the last whole install was for
UNFINISHED = "course-install-unfinished"  # exists while the environment is being changed
VENV_PARTS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share", "pyvenv.cfg"}


def venv_folder(root: Path, windows: bool = WINDOWS) -> Path:
    """`.venv` in the course folder where that will do, or else a folder in the user's home."""
    beside = root / ".venv"
    away = Path.home() / ".regression-course" / hashlib.sha256(os.fsencode(root)).hexdigest()[:8]
    if windows and len(str(beside)) > LONGEST_VENV_PATH:
        return away
    if is_ours(beside):
        return beside
    return away if is_ours(away) or is_foreign(beside) or is_synced(root) else beside


def is_ours(folder: Path) -> bool:
    return (folder / RECORD).is_file() or (folder / UNFINISHED).is_file()


def is_foreign(folder: Path) -> bool:
    """Whether something is there that run.py did not make."""
    if folder.is_dir():
        return any(folder.iterdir()) and not is_ours(folder)
    return os.path.lexists(folder)


def is_synced(folder: Path) -> bool:
    """Whether a cloud drive would upload, and lock, the environment's 30,000 files."""
    names = ["OneDrive", "OneDriveCommercial", "OneDriveConsumer"]  # set by Windows
    drives = [os.environ[name] for name in names if os.environ.get(name)]
    return any(map(SYNCED.match, folder.parts)) or any(map(folder.is_relative_to, drives))


def make_writable(folder: Path) -> None:
    """Windows will neither replace nor delete a read-only file."""
    for path in folder.rglob("*"):
        mode = path.lstat().st_mode
        if not mode & stat.S_IWUSR and not stat.S_ISLNK(mode):
            path.chmod(mode | stat.S_IWUSR)


def clear(folder: Path) -> None:
    """Delete what venv and pip wrote. The marks stay, and so does anything put beside them."""
    for path in [path for path in folder.iterdir() if path.name.lower() in VENV_PARTS]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
