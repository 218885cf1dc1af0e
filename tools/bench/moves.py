"""Memory of the kernel and the page over 2,000 moves, with more frames than the player keeps."""

import psutil

from ..browser import chromium, jupyterlab
from .timing import print_table, timed_page

CELLS = ["import os; os.getpid()", "import course_utils as cu; cu.explore.fit_by_hand()"]


def main() -> None:
    rows = []
    with (
        jupyterlab() as lab,
        chromium() as browser,
        timed_page(browser, lab, lab.write(*CELLS)) as (page, _),
    ):
        kernel = psutil.Process(int(page.locator(".jp-OutputArea-output").first.inner_text()))
        tools = page.context.new_cdp_session(page)
        handles = page.locator(".noUi-handle")
        for move in range(2001):
            if move % 500 == 0:
                page.evaluate("probe.calm(500)")
                tools.send("HeapProfiler.collectGarbage")
                heap = tools.send("Runtime.getHeapUsage")["usedSize"]
                nodes = tools.send("Memory.getDOMCounters")["nodes"]
                megabytes = [f"{size / 1e6:.1f}" for size in (kernel.memory_info().rss, heap)]
                rows.append([move, *megabytes, nodes])
            sweep, step = divmod(move, 25)  # a sweep of one slider, then a step of the other
            if step == 0:
                handles.nth(1).press("ArrowLeft" if sweep // 30 % 2 else "ArrowRight")
                handles.nth(0).focus()
            else:
                page.keyboard.press("ArrowRight" if sweep % 2 else "ArrowLeft", delay=15)
    print_table(["Moves", "Kernel, MB", "Page heap, MB", "Page nodes"], rows)
