"""Reach the parts of course_utils that need only the standard library."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).resolve().parent.parent


def load(name: str) -> ModuleType:
    """course_utils.NAME, without course_utils/__init__.py, which needs numpy and may be broken."""
    bare = sys.modules.setdefault("bare_course_utils", ModuleType("bare_course_utils"))
    bare.__path__ = [str(ROOT / "course_utils")]
    return import_module(f"{bare.__name__}.{name}")
