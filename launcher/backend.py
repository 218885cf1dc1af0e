"""The build backend that pyproject.toml names: setuptools, run on the students' files alone.

They are copied to a scratch folder first, so nothing that lies about, as in build/, gets in.
"""

import os
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from typing import Any

from setuptools import build_meta

from launcher import upgrade
from launcher.package import ROOT, load


def build_wheel(
    wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None
) -> str:
    return _build(build_meta.build_wheel, wheel_directory, config_settings)


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    return _build(build_meta.build_sdist, sdist_directory, config_settings)


def build_editable(
    wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None
) -> str:
    """`pip install -r requirements.txt` leaves the zip's folder as ready as run.py does."""
    upgrade.refresh(ROOT)
    return str(build_meta.build_editable(wheel_directory, config_settings, metadata_directory))


def _student_files() -> dict[str, bytes]:
    if upgrade.is_students_edition(ROOT):
        listed = upgrade.current_list(ROOT)
        names = [*load("start").read_record(listed), upgrade.CURRENT]
        return {n: (ROOT / n).read_bytes() for n in [*names, f"{upgrade.LISTS}/{listed.name}"]}
    from tools.edition import student_files

    try:
        return student_files()
    except ValueError as error:
        raise SystemExit(str(error)) from None


def _build(build: Callable[..., str], target: str, settings: Any) -> str:
    target = os.path.abspath(target)
    files = _student_files() | {"MANIFEST.in": b"global-include *\n"}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name, content in files.items():
            load("start").write_whole(Path(scratch, name), content)
        return build(target, settings)
