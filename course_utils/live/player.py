"""Carries frames from the kernel to the page. Its other half is in page/."""

import time
from base64 import b64encode
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

HERE = Path(__file__).parent
BATCH_SECONDS = 0.02  # then the kernel is free again for cells, and for frames needed now
SCRIPTS = ["picture", "handles", "frames", "ahead", "inputs", "player"]


def key_of(indices: Iterable[int]) -> str:
    """The name of a frame: the index of each control's value, such as "3,0,12"."""
    return ",".join(map(str, indices))


def png_url(png: bytes) -> str:
    return "data:image/png;base64," + b64encode(png).decode("ascii")


def script(*more: str) -> str:
    """The player's files as one script, since a widget's module cannot import its neighbours."""
    files = [HERE / "page" / f"{name}.js" for name in [*SCRIPTS, *more]]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


class Player(anywidget.AnyWidget):
    """Shows the controls' frame, and asks `frame_at` for those that it lacks."""

    _esm = script("notebook")
    _css = (HERE / "player.css").read_text(encoding="utf-8")

    setup = traitlets.Dict().tag(sync=True)  # see Explorer.page_setup
    drawn = traitlets.Dict().tag(sync=True)  # the last frame that Python asked for

    def __init__(self, frame_at: Callable[[list[int]], dict[str, Any]], **state: Any) -> None:
        super().__init__(**state)
        self.frame_at = frame_at
        self.on_msg(self._answer)

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        deadline = time.perf_counter() + BATCH_SECONDS
        frames = {}
        for key in request["keys"]:
            try:
                frames[key] = self.frame_at([int(index) for index in key.split(",")])
            except Exception as error:  # no cell is running, so the page has to show it
                frames[key] = {"error": f"{type(error).__name__}: {error}"}
            except KeyboardInterrupt:
                if request["lane"] == "now":  # or the page would ask for it again at once
                    frames[key] = {"error": "This picture was interrupted. Run its cell again."}
                break
            if time.perf_counter() > deadline:
                break
        self.send({"lane": request["lane"], "frames": frames})
