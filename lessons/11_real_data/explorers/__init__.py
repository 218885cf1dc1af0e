"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .diagnostics import extrapolation, leftovers
from .workbench_panel import workbench
from .workbench_sources import workbench_data

__all__ = ["extrapolation", "leftovers", "workbench", "workbench_data"]
