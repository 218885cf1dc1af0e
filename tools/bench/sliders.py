"""The degree and step-size explorers against `interact`, bqplot and a bare label."""

import random
from contextlib import ExitStack
from statistics import median, quantiles

from playwright.sync_api import Browser

from ..browser import Lab, chromium, jupyterlab
from .timing import away_from_the_end, drag, focus, press, print_table, timed_page

ROUNDS = 4


def compare(browser: Browser, lab: Lab, name: str) -> None:
    cells = {
        "this course": f"import course_utils as cu; cu.explore.{name}()",
        "bqplot": f"from tools.bench import baselines; baselines.with_bqplot({name!r})",
        "interact": f"from tools.bench import baselines; baselines.with_interact({name!r})",
        "a label alone": "from tools.bench import baselines; baselines.label()",
    }
    times: dict[str, list[float]] = {design: [] for design in cells}
    drags: dict[str, list[dict[str, float]]] = {design: [] for design in cells}
    with ExitStack() as stack:
        pages = {
            design: stack.enter_context(timed_page(browser, lab, lab.write(cell)))[0]
            for design, cell in cells.items()
        }
        for _ in range(ROUNDS):  # in turns, so that all meet the same state of the machine
            for design in random.sample(list(pages), len(pages)):
                slider = pages[design].locator(".widget-hslider").first
                focus(slider)
                for _ in range(2):
                    times[design] += press(slider.page, away_from_the_end(slider, 6))
                drags[design].append(drag(slider))
    rows = [
        [
            design,
            f"{median(times[design]):.1f}",
            f"{quantiles(times[design], n=10)[-1]:.1f}",
            f"{median(times[design]) / median(times['this course']):.1f}",
            f"{median(run['rate'] for run in drags[design]):.0f}",
            sum(run["blank"] for run in drags[design]),
            max(run["jump"] for run in drags[design]),
        ]
        for design in cells
    ]
    heading = ["Median ms", "90th percentile", "Times ours", "Drag, frames/s", "Blank", "Jump, px"]
    print_table([f"`{name}`", *heading], rows)


def main() -> None:
    with jupyterlab() as lab, chromium() as browser:
        for name in ("degree", "step_size"):
            compare(browser, lab, name)
