"""Helpers for the regression course: `import course_utils as cu`."""

from . import explore as explore
from .data import *  # noqa: F403
from .exercises import check as check
from .exercises import hint as hint
from .exercises import solution as solution
from .maths import *  # noqa: F403
from .setup_check import check_setup as check_setup
