"""Stops a student's function that does not end, on any system and in any thread.

It looks at the clock before each line of the student's code, and never breaks into a library.
So it cannot stop one call that hangs, such as `input()` or `sum(itertools.count())`.
"""

import dis
import linecache
import math
import os
import sys
import time
import weakref
from collections.abc import Callable
from types import FrameType
from typing import Any

SECONDS = 2.0  # of this thread's processor time, which a busy computer does not use up
FREE_LINES = 1000  # run before the clock starts, so that imports and large arrays cost nothing
WAITING = 20  # a loop that mostly sleeps is stopped after this many times the limit
LIBRARIES = (*(os.path.dirname(file) + os.sep for file in (weakref.__file__, __file__)), "<frozen")
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass` starts no new line


class DidNotEnd(Exception):
    """The function was stopped at the line whose number is `line` and whose text is `source`."""

    def __init__(self, line: int, source: str) -> None:
        super().__init__(f"stopped at line {line}" + (f": {source}" if source else ""))
        self.line, self.source = line, source


def call_limited(function: Callable[..., Any], *args: Any, seconds: float = SECONDS) -> Any:
    """Return `function(*args)`, or raise DidNotEnd once it has used up its time."""
    watch, earlier = _Watch(seconds), sys.gettrace()
    sys.settrace(watch.on_call)
    try:
        return function(*args)
    finally:
        sys.settrace(earlier)
        watch.frames.clear()
        if watch.verdict:  # whatever the function made of being stopped
            raise watch.verdict from None


def _processor_time() -> float:
    return getattr(time, "thread_time", time.monotonic)()  # Python in a browser has only the second


class _Stop(BaseException):
    """Passes through `except Exception`."""


class _Watch:
    """The trace functions for one call: see `sys.settrace`."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.lines = seconds, 0
        self.processor_deadline = math.inf
        self.wall_deadline = time.monotonic() + WAITING * seconds
        self.frames: list[FrameType] = []  # the student's calls under way, outermost first
        self.verdict: DidNotEnd | None = None

    def on_call(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        file = frame.f_code.co_filename
        if "-packages" in file or file.startswith(LIBRARIES):
            return None
        self.frames.append(frame)
        if JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, _frame: FrameType, event: str, _arg: Any) -> Any:
        if event == "return":
            self.frames.pop()
        elif event in ("line", "opcode") and self._time_is_up():
            frame = self.frames[0]
            source = linecache.getline(frame.f_code.co_filename, frame.f_lineno).strip()
            self.verdict = self.verdict or DidNotEnd(frame.f_lineno, source)
            raise self._stop()
        return self.on_line

    def _time_is_up(self) -> bool:
        self.lines += 1
        if self.lines == FREE_LINES:
            self.processor_deadline = _processor_time() + self.seconds
        # The processor's clock is slow to read.
        late = self.lines % 16 == 0 and _processor_time() > self.processor_deadline
        return late or self.verdict is not None or time.monotonic() > self.wall_deadline

    def _stop(self) -> _Stop:
        """Raising this ends the tracing. If a bare `except:` drops it, the tracing resumes."""
        stop = _Stop()
        weakref.finalize(stop, self._resume)
        return stop

    def _resume(self) -> None:
        if self.frames:
            sys.settrace(self.on_call)
            for frame in self.frames:
                frame.f_trace = self.on_line
