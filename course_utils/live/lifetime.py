"""Frees widgets when the cell that made them runs again. Jupyter would keep them for ever."""

from collections import defaultdict
from collections.abc import Callable

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

_closers: dict[str, list[Callable[[], None]]] = defaultdict(list)  # by cell
_last_run: dict[str, str] = {}


def close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when a later run of the running cell comes this way."""
    shell = get_ipython()
    request = shell.get_parent() if hasattr(shell, "kernel") else {}  # type: ignore[union-attr]
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:  # a script, a test, or a widget's callback
        return
    run = request["header"]["msg_id"]
    if _last_run.get(cell) != run:
        _last_run[cell] = run
        for close_earlier in _closers.pop(cell, []):
            close_earlier()
    _closers[cell].append(close)


def close_tree(widget: widgets.Widget) -> None:
    """Close a widget and the widgets that it is made of."""
    parts = [getattr(widget, name, None) for name in ("link", "layout", "style")]
    for part in [*parts, *getattr(widget, "children", ())]:
        if part is not None:
            close_tree(part)
    widget.close()
