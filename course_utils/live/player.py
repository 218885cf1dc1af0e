"""Carries frames from the kernel to the page. Its other half is player.js."""

import time
from base64 import b64encode
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .scene import Frame

HERE = Path(__file__).parent
BATCH_SECONDS = 0.025  # then the kernel is free again for cells, and for frames needed now


def key_of(indices: Iterable[int]) -> str:
    """The name of a frame: the index of each control's value, such as "3,0,12"."""
    return ",".join(map(str, indices))


def png_url(png: bytes) -> str:
    return "data:image/png;base64," + b64encode(png).decode("ascii")


class Player(anywidget.AnyWidget):
    """Shows the backdrop and the controls' frame, and asks `frame_at` for those that it lacks."""

    _esm = (HERE / "player.js").read_text(encoding="utf-8")
    _css = (HERE / "player.css").read_text(encoding="utf-8")

    backdrop = traitlets.Unicode().tag(sync=True)  # a URL
    shape: Any = traitlets.List().tag(sync=True)  # its width and height
    alt = traitlets.Unicode().tag(sync=True)
    controls: Any = traitlets.List().tag(sync=True)  # each one's widget id and size
    still_class = traitlets.Unicode().tag(sync=True)  # the stored picture, to hide while live
    drawn = traitlets.Dict().tag(sync=True)  # the last frame that Python asked for

    def __init__(self, frame_at: Callable[[list[int]], Frame], **state: Any) -> None:
        super().__init__(**state)
        self.frame_at = frame_at
        self.on_msg(self._answer)

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        deadline = time.perf_counter() + BATCH_SECONDS
        frames = {}
        for key in request["keys"]:
            try:
                frames[key] = self.frame_at([int(index) for index in key.split(",")])._asdict()
            except Exception as error:  # no cell is running, so the page has to show it
                frames[key] = {"error": f"{type(error).__name__}: {error}"}
            if time.perf_counter() > deadline:
                break
        self.send({"lane": request["lane"], "frames": frames})
