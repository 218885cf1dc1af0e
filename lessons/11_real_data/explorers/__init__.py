"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .diagnostics import extrapolation, leftovers
from .workbench_panel import workbench

__all__ = ["extrapolation", "leftovers", "workbench"]
