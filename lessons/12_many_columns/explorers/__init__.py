"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .codes import codes
from .coefficients import coefficients
from .groups import group_lines

__all__ = ["codes", "coefficients", "group_lines"]
