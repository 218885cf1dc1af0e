"""Presses and drags sliders in a page, and reads the times from probe.js."""

import random
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page

from ..browser import Lab, command, notebook_page

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")


@contextmanager
def timed_page(browser: Browser, lab: Lab, name: str) -> Iterator[tuple[Page, float]]:
    """The notebook after Run All, and the seconds that Run All took."""
    with notebook_page(browser, lab, name) as page:
        page.evaluate(PROBE)
        begun = time.perf_counter()
        command(page, "notebook:run-all-cells")
        seconds = time.perf_counter() - begun
        command(page, "notebook:expand-all-headings")
        page.evaluate("probe.calm(500)")
        yield page, seconds


def focus(slider: Locator) -> None:
    """Give a slider the focus, and let the player fetch what it wants."""
    slider.evaluate("slider => slider.scrollIntoView({block: 'start'})")
    slider.locator(".noUi-handle").focus()
    slider.page.evaluate("probe.calm(400)")


def press(page: Page, keys: Iterable[str], settle: int = 100) -> list[float]:
    """Milliseconds from each key press to its picture."""
    times = []
    for key in keys:
        time.sleep(random.uniform(0, 1 / 60))  # or every press would meet the screen in one phase
        page.keyboard.down(key)
        times.append(page.evaluate("ms => probe.latency(ms)", settle))
        page.keyboard.up(key)
    return times


def away_from_the_end(slider: Locator, most: int) -> list[str]:
    """Key presses that each move the slider to a new stop."""
    handle = slider.locator(".noUi-handle")
    now, last = (round(float(handle.get_attribute(f"aria-value{x}") or 0)) for x in ("now", "max"))
    key, room = ("ArrowRight", last - now) if now < last / 2 else ("ArrowLeft", now)
    return [key] * min(room, most)


def drag(slider: Locator, seconds: float = 2) -> dict[str, float]:
    slider.locator(".noUi-handle").hover()
    slider.page.mouse.down()
    track = slider.locator(".noUi-base")
    result: dict[str, float] = track.evaluate("(track, s) => probe.drag(track, s)", seconds)
    slider.page.mouse.up()
    slider.page.evaluate("probe.calm(1000)")
    return result


def print_table(heading: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    for row in [heading, ["---"] * len(heading), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
