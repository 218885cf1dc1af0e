"""Lecture mode in a real browser.

LECTURE_ONLY="03 04" checks those lessons alone, and LECTURE_SHOTS=FOLDER saves each slide there.
"""

import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from tools.lecture.demos import demos
from tools.lessons import ROOT, lessons

pytestmark = pytest.mark.browser
pytest.importorskip("voila", reason="the lecture extra is not installed")

SIZES = [(1280, 720), (1920, 1080)]
TAUGHT = [
    lesson for lesson in lessons(*os.environ.get("LECTURE_ONLY", "").split()) if demos(lesson)
]
FAULTS = """() => {
    const slide = document.querySelector('.cu-current'), faults = [];
    const shadow = slide.querySelector('.cu-picture').shadowRoot;
    const parts = [...slide.querySelectorAll(`.widget-htmlmath-content, mjx-container, button,
        .widget-label, .widget-readout, .slider-container`), ...shadow.querySelectorAll('img, p')];
    const seen = parts.filter(part => part.checkVisibility({visibilityProperty: true}));
    const boxes = seen.map(part => part.getBoundingClientRect());
    seen.forEach((part, i) => {
        const box = boxes[i], name = part.textContent || part.className || part.tagName;
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
            faults.push(`off the screen: ${name}`);
        if (part.matches('button, .widget-label, .widget-readout')
            && part.scrollWidth > part.clientWidth + 1) faults.push(`cut short: ${name}`);
        if (part.matches('.slider-container') && box.width < innerWidth / 12)
            faults.push('a slider is too short');
        if (part.textContent && parseFloat(getComputedStyle(part).fontSize) < innerHeight / 37)
            faults.push(`small type: ${name}`);
        if (part.matches('img') && box.height < 0.55 * innerHeight)
            faults.push(`the picture is ${box.height} high`);
    });
    const page = document.documentElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push('scrolls');
    for (const text of slide.querySelectorAll('.cu-formula, .cu-question'))
        if (text.querySelector('mjx-merror, [style*="color: red"]')
            || /[$\\\\]/.test(text.textContent))
            faults.push(`bad TeX: ${text.textContent}`);
    if (!shadow.querySelector('.error').hidden) faults.push(shadow.textContent);
    return faults;
}"""


@contextmanager
def lecture(*numbers):
    """The command as an instructor runs it. Gives its address and its process."""
    port = f"--port={20000 + secrets.randbelow(10000)}"
    command = [sys.executable, "-m", "tools.lecture", *numbers, "--no-browser", port]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().split()[-1], psutil.Process(server.pid)
        finally:
            server.terminate()


@contextmanager
def projector(browser, address):
    """The page. It must log no error, and ask nothing of any other server."""
    problems, own = [], (address.partition("?")[0], "data:", "blob:")
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(60_000)
    page.route(lambda url: not url.startswith(own), lambda route: route.abort())
    page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
    page.on("pageerror", lambda event: problems.append(event))
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    try:
        page.goto(address, wait_until="commit")
        page.locator(".cu-current .cu-question").wait_for(timeout=300_000)
        yield page
        assert problems == []
    finally:
        page.context.close()


@pytest.fixture(scope="module")
def descent():
    with lecture("03") as running:
        yield running


def frame(page):
    return page.locator(".cu-current .cu-picture").get_attribute("data-frame")


def press_for_new_frame(page, key):
    before = frame(page)
    page.keyboard.press(key)
    page.locator(f'.cu-current .cu-picture[data-frame]:not([data-frame="{before}"])').wait_for()


def move(page, name):
    """Work the main slider, and any button for a new sample, from the keyboard."""
    marks = page.locator(".cu-current .marks")
    before = marks.inner_html()
    press_for_new_frame(page, "ArrowUp" if frame(page)[0] == "0" else "ArrowDown")
    assert marks.inner_html() != before, name
    if page.locator(".cu-current .fa-random").count():
        press_for_new_frame(page, "s")


def faults_of(page, name):
    if folder := os.environ.get("LECTURE_SHOTS"):
        page.screenshot(path=f"{folder}/{page.viewport_size['width']}-{name}.png")
    return [f"{name}: {fault}" for fault in page.evaluate(FAULTS)]


@pytest.fixture(scope="module")
def course(browser):
    """Every lesson in one deck, which is much quicker than a server for each."""
    numbers = [lesson.number for lesson in TAUGHT]
    with lecture(*numbers) as (address, _), projector(browser, address) as page:
        yield page


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_every_demo_fits_and_moves(course, width, height):
    page, slide, faults = course, course.locator(".cu-current"), []
    page.set_viewport_size({"width": width, "height": height})
    page.keyboard.press("Home")
    for lesson in TAUGHT:
        for position, demo in enumerate(demos(lesson), start=1):
            name = f"{lesson.number}-{position}"
            assert slide.locator(".cu-title").text_content().strip() == demo.title
            slide.locator(".cu-formula mjx-container").wait_for(state="attached")
            assert slide.locator(".cu-picture").is_hidden()
            faults += faults_of(page, f"{name}-question")

            page.keyboard.press("PageDown")
            slide.locator(".marks svg").wait_for()
            assert slide.locator(".cu-question").is_hidden()
            faults += faults_of(page, f"{name}-reveal")

            if (width, height) == SIZES[0]:  # once is enough
                move(page, name)
            page.keyboard.press("n")
    assert "import" not in page.locator("body").inner_text().split()
    assert faults == [], "\n".join(faults)


def test_keys(browser, descent):
    with projector(browser, descent[0]) as page:
        slide, press = page.locator(".cu-current"), page.keyboard.press

        def shows(words):
            slide.get_by_text(words).wait_for()

        def at_preset(name):
            slide.get_by_role("button", name=name, pressed=True).wait_for()

        assert "token" not in page.url
        for key in ["PageUp", "n", "N", "ArrowRight"]:  # nothing comes before the first question
            press(key)
        shows("Zigzagging")
        for key, preset in [("PageDown", "Crawl"), ("Space", "Good"), ("4", "Diverge")]:
            press(key)
            at_preset(preset)
        shows("Diverging")
        press("PageDown")
        shows("which step size lands")
        press("ArrowLeft")
        at_preset("Diverge")
        press("q")
        shows("steadily worse")
        press("PageDown")  # back to the picture as it was left
        shows("Diverging")

        slide.locator(".noUi-handle").focus()  # it takes the arrows, but not the clicker's keys
        before = int(frame(page))
        press_for_new_frame(page, "ArrowLeft")
        assert int(frame(page)) == before - 1
        press("PageUp")
        at_preset("Zigzag")
        press("r")
        slide.get_by_role("button", pressed=True).wait_for(state="detached")

        (kernel,) = descent[1].children()
        page.reload()
        shows("steadily worse")
        kernel.wait(60)  # the page that was left has stopped its kernel
        for key in ["End", "n", "p"]:  # nothing comes after the last demo
            press(key)
        shows("Can it still arrive?")


def test_only_this_computer_with_the_token_gets_in(descent):
    address, server = urlsplit(descent[0]), descent[1]

    def status(path, **headers):
        connection = HTTPConnection(address.hostname, address.port, timeout=60)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    listening = [c.laddr.ip for c in server.net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
    assert address.query.partition("=")[2] not in " ".join(server.cmdline())
    assert status("/") == status("/?token=wrong") == 302  # to the page that asks for it
    kernel = "/api/kernels/0-0-0-0-0"
    assert status(kernel) == status(f"{kernel}/channels") == 403
    assert status(f"{kernel}?{address.query}") == 404
    assert status(f"{kernel}?{address.query}", Host="course.invalid") == 403
