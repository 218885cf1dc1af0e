"""Lets nbval check the course's notebooks: pytest --nbval -p course_utils.nbval_plugin"""

from typing import Any


def pytest_collectstart(collector: Any) -> None:
    """nbval skips pictures. Ours are also inside HTML, whose words are compared as plain text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
