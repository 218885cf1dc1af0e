"""Keeps a student's function from printing, asking and drawing once for every input."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

from .feedback import notebook

MOST_PRINTED = 1500  # characters that are kept, as a loop may print for ever


class AskedForInput(Exception):
    """The function called `input`."""


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


@contextmanager
def contained(printed: Printed) -> Iterator[None]:
    def ask(*_: Any) -> NoReturn:
        raise AskedForInput("nobody is there to answer")

    def publish(data: dict[str, Any], *_: Any, **__: Any) -> None:
        print(data.get("text/plain", ""))

    with ExitStack() as undo:

        def swap(owner: Any, name: str, value: Any) -> None:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

        undo.enter_context(redirect_stdout(printed))
        undo.enter_context(redirect_stderr(printed))
        swap(builtins, "input", ask)
        if shell := notebook():
            swap(shell.display_pub, "publish", publish)
        earlier = _figures()
        if plt := sys.modules.get("matplotlib.pyplot"):
            swap(plt, "show", lambda *_, **__: None)
            if earlier:  # they must not be drawn on
                undo.callback(plt.figure, plt.gcf())
                plt.figure()
        try:
            yield
        finally:
            for number in _figures() - earlier:
                sys.modules["matplotlib.pyplot"].close(number)


def _figures() -> set[int]:
    plt = sys.modules.get("matplotlib.pyplot")
    return set(plt.get_fignums()) if plt else set()
