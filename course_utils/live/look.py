"""The course's matplotlib settings. They hold only while one of its figures is being drawn."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib import rc_params_from_file, rcParams, rcParamsDefault

_STYLE = rc_params_from_file(Path(__file__).with_name("course.mplstyle"))  # over the defaults
_SETTINGS: dict[Any, Any] = {
    key: _STYLE[key] for key in rcParamsDefault if not key.startswith(("backend", "interactive"))
}
_turn = threading.RLock()  # Jupyter may answer widgets on one thread and run a cell on another
_theirs: dict[Any, Any] = {}  # the user's settings, while ours are in force


@contextmanager
def course_look() -> Iterator[None]:
    """Draw with the course's settings, whatever the user's are. Also a decorator."""
    with _turn:
        if _theirs:
            yield
            return
        # matplotlib documents _get and _set as stable. rc_context would take longer than a frame.
        _theirs.update({key: rcParams._get(key) for key in _SETTINGS})
        try:
            for key, value in _SETTINGS.items():
                rcParams._set(key, value)
            yield
        finally:
            while _theirs:
                rcParams._set(*_theirs.popitem())
