"""Every explorer in its own lesson: Run All, a frame that is cached, and one that is not."""

import re
from statistics import median

from playwright.sync_api import Page

from ..browser import chromium, jupyterlab
from ..lessons import Lesson, lessons
from .timing import LABEL, away_from_the_end, focus, press, print_table, timed_page


def time_explorers(page: Page, lesson: Lesson) -> list[tuple[str, float, float]]:
    """Each explorer's name and its main slider's median milliseconds, warm and cold."""
    sliders = {}
    for position, cell in enumerate(lesson.cells()):
        called = re.search(r"cu\.explore\.(\w+)\(", cell.source)
        slider = page.locator(".jp-Cell").nth(position).locator(".widget-hslider").first
        if called and cell.cell_type == "code" and slider.count():
            sliders.setdefault(f"{lesson.number} `{called[1]}`", slider)
    cold, warm = {}, {}
    page.evaluate("probe.prefetch = false")
    for name, slider in sliders.items():
        focus(slider)
        cold[name] = median(press(page, away_from_the_end(slider, 7), settle=40))
    page.evaluate("probe.prefetch = true; probe.calm(3000)")  # the player gives up on the dropped
    page.evaluate("document.activeElement.blur(); document.dispatchEvent(new Event('focusin'))")
    for name, slider in sliders.items():
        focus(slider)
        times = [press(page, away_from_the_end(slider, 7), settle=40) for _ in range(3)]
        warm[name] = median(sum(times, []))
    return [(name, warm[name], cold[name]) for name in sliders]


def main() -> None:
    rows, runs = [], []
    with jupyterlab() as lab, chromium() as browser:
        with timed_page(browser, lab, lab.write(LABEL)) as (page, _):
            focus(page.locator(".widget-hslider"))
            trip = median(press(page, ["ArrowRight", "ArrowLeft"] * 20))
        for lesson in lessons():
            with timed_page(browser, lab, lab.copy(lesson.notebook_path())) as (page, seconds):
                runs.append(f"{seconds:.1f}")
                rows += time_explorers(page, lesson)
    print_table(["Lesson", *(lesson.number for lesson in lessons())], [["Run All, s", *runs]])
    print(f"A label alone takes {trip:.1f} ms.\n")
    print_table(
        ["Explorer", "Cached, ms", "Not cached, ms", "Times a label"],
        [
            [name, f"{warm:.1f}", f"{cold:.0f}", f"{cold / trip:.1f}"]
            for name, warm, cold in sorted(rows, key=lambda row: -row[2])
        ],
    )
