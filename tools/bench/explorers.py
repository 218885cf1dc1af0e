"""Every explorer in its own lesson: Run All, a frame that is cached, and one that is not."""

import re
from statistics import median

import nbformat
from playwright.sync_api import Locator, Page

from ..browser import Lab, chromium, jupyterlab
from ..lessons import Lesson, lessons
from .timing import LABEL, away_from_the_end, focus, press, print_table, timed_page


def time_explorers(page: Page, lesson: Lesson) -> list[tuple[str, float, float]]:
    """Each explorer's name and its main slider's median milliseconds, warm and cold."""
    sliders: dict[str, Locator] = {}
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


def with_a_label(lab: Lab, lesson: Lesson) -> str:
    """The lesson with a bare label at its end: a long page slows a label too."""
    notebook = nbformat.read(lesson.notebook_path(), as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(LABEL))
    nbformat.write(notebook, lab.folder / f"{lesson.name}.ipynb")
    return f"{lesson.name}.ipynb"


def main() -> None:
    rows, runs, trips = [], [], []
    with jupyterlab() as lab, chromium() as browser:
        for lesson in lessons():
            with timed_page(browser, lab, with_a_label(lab, lesson)) as (page, seconds):
                focus(page.locator(".widget-hslider").last)
                trip = median(press(page, ["ArrowRight", "ArrowLeft"] * 8, settle=40))
                rows += [(*row, row[2] / trip) for row in time_explorers(page, lesson)]
                runs.append(f"{seconds:.1f}")
                trips.append(f"{trip:.0f}")
    numbers = [lesson.number for lesson in lessons()]
    print_table(["Lesson", *numbers], [["Run All, s", *runs], ["A label alone, ms", *trips]])
    print_table(
        ["Explorer", "Cached, ms", "Not cached, ms", "Times a label"],
        [
            [name, f"{warm:.1f}", f"{cold:.0f}", f"{ratio:.1f}"]
            for name, warm, cold, ratio in sorted(rows, key=lambda row: -row[2])
        ],
    )
