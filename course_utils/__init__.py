"""Helpers for the regression course: `import course_utils as cu`."""

from .data import *  # noqa: F403
from .maths import *  # noqa: F403
