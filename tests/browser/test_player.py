"""The player in real JupyterLab: what it shows always belongs to the controls' values."""

import re

import pytest

from tools.browser import READY, command, move_slider, notebook_page

pytestmark = pytest.mark.browser

EXPLORER = """
import time
from course_utils.explore.style import panels
from course_utils.live import Explorer, Sample, Slider

def make():
    figure, (axes,) = panels(height=1.5)
    axes.set(xlim=(0, 30), ylim=(0, 5))
    def draw(k, sample):
        if k == 30:
            raise ValueError("<b>too far</b>")
        time.sleep(0.02)
        axes.plot([k], [sample], "o")
        return f"k={k} sample={sample}"
    controls = {"k": Slider("k", range(31), 5), "sample": Sample()}
    return Explorer(figure, draw, controls, presets={"Far": {"k": 25}}, alt="A dot.")
"""


@pytest.fixture
def page(browser, lab):
    name = lab.write(EXPLORER, "e = make(); e", "make()", "pass")
    with notebook_page(browser, lab, name) as page:
        command(page, "notebook:run-all-cells")
        shows(page, "k=5 sample=0", 1)
        yield page


def shows(page, caption, position=0):
    page.locator(".cu-explorer").nth(position).get_by_text(caption, exact=True).wait_for()


def run_python(page, code):
    page.evaluate(
        "code => jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({code}).done.then(reply => reply.content.status)",
        code,
    )


def test_keys_buttons_python_and_errors(page):
    first = page.locator(".cu-explorer").first
    assert not page.get_by_text("This is a stored picture").first.is_visible()
    move_slider(first)
    shows(page, "k=6 sample=0")
    first.get_by_role("button", name="New sample").click()
    shows(page, "k=6 sample=1")
    first.get_by_role("button", name="Far").click()
    shows(page, "k=25 sample=1")
    run_python(page, "e.controls['k'].value = 29")
    shows(page, "k=29 sample=1")
    move_slider(first)
    assert first.get_by_role("alert").inner_text() == "ValueError: <b>too far</b>"
    first.get_by_role("button", name="Reset").click()
    shows(page, "k=5 sample=0")
    assert not first.get_by_role("alert").is_visible()
    shows(page, "k=5 sample=0", 1)  # the other explorer never moved


def test_a_drag_faster_than_the_kernel_ends_on_the_sliders_value(page):
    first = page.locator(".cu-explorer").first
    track = first.locator(".noUi-base").bounding_box()
    first.locator(".noUi-handle").hover()
    page.mouse.down()
    for share in (0.9, 0.1, 0.8, 0.5):
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=4)
        assert first.locator(".marks svg").count() == 1
    page.mouse.up()
    page.wait_for_timeout(1000)  # for any stale frame to arrive
    shows(page, f"k={first.locator('.widget-readout').inner_text()} sample=0")


def test_frames_ahead_need_no_kernel(page):
    first = page.locator(".cu-explorer").first
    first.locator(".noUi-handle").focus()
    page.wait_for_timeout(3000)
    page.evaluate(
        "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }"
    )
    for _ in range(3):
        move_slider(first)
    shows(page, "k=8 sample=0")
    page.evaluate("() => { WebSocket.prototype.send = window.send }")


def test_a_second_view_a_reload_and_tomorrow(page):
    run_python(page, "e.set(k=9)")
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    command(page, "notebook:create-output-view")
    move_slider(page.locator(".jp-LinkedOutputView .cu-explorer"))
    shows(page, "k=10 sample=0")
    page.locator(".jp-Notebook .cu-explorer").first.click()
    command(page, "docmanager:save")
    page.reload()
    shows(page, "k=10 sample=0")
    move_slider(page.locator(".cu-explorer").first)
    shows(page, "k=11 sample=0")

    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.reload()
    page.wait_for_function(READY)
    page.get_by_text("This is a stored picture").first.wait_for()
    assert page.get_by_alt_text("A dot.").first.is_visible()


def test_running_a_cell_again_frees_its_widgets(page):
    count = "import ipywidgets; counts.append(len(ipywidgets.widgets.widget._instances))"
    run_python(page, "counts = []")
    for _ in range(4):
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
        command(page, "notebook:run-cell")
        run_python(page, count)
    run_python(page, "e.set(k=10 + max(counts) - min(counts))")
    shows(page, "k=10 sample=0")
    assert page.locator(".cu-explorer").count() == 2


def test_the_play_button_runs_the_slider(browser, lab):
    name = lab.write("import course_utils as cu; cu.explore.descent_steps()")
    with notebook_page(browser, lab, name) as page:
        command(page, "notebook:run-all-cells")
        explorer = page.locator(".cu-explorer")
        explorer.get_by_role("button", name="Start", exact=True).click()
        explorer.get_by_text("Step 0:").wait_for()
        explorer.locator(".widget-play button").first.click()
        explorer.get_by_text(re.compile(r"Step [1-9]\d:")).wait_for()
