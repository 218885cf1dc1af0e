"""The lessons' explorers, as `cu.explore.NAME`, and the drawing helpers that they share."""

from importlib import import_module
from typing import Any

from .. import catalog


def __getattr__(name: str) -> Any:
    if name == "style":
        return import_module(".style", __name__)
    if name == "__all__":
        return __dir__()
    if explorer := catalog.find("explorers", name):
        from ..live import course_look  # only now, since it needs matplotlib

        return course_look()(explorer)
    raise AttributeError(f"There is no explorer {name!r}. dir(cu.explore) lists them.")


def __dir__() -> list[str]:
    return [name for folder in catalog.folders() for name in catalog.offered(folder, "explorers")]
