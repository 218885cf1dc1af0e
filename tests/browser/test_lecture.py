"""Lecture mode in a real browser.

LECTURE_ONLY="03 04" checks those lessons alone, and LECTURE_SHOTS=FOLDER saves each slide there.
"""

import os
import re
import secrets
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest

from tools.browser import assert_no_error_text
from tools.lecture.demos import demos
from tools.lessons import ROOT, lessons

pytestmark = pytest.mark.browser
pytest.importorskip("voila", reason="the lecture extra is not installed")

OPENING = "x=5 y=5 red"
SIZES = [(1280, 720), (1920, 1080)]
TAUGHT = [
    lesson for lesson in lessons(*os.environ.get("LECTURE_ONLY", "").split()) if demos(lesson)
]
FAULTS = """() => {
    const slide = document.querySelector('.cu-current'), faults = [];
    const shadow = slide.querySelector('.cu-picture').shadowRoot;
    const parts = [...slide.querySelectorAll(`.widget-htmlmath-content, mjx-container, button,
        .widget-label, .widget-readout, .slider-container`),
        ...shadow.querySelectorAll('img, .caption')];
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
    for (const alarm of shadow.querySelectorAll('.error'))
        if (alarm.textContent) faults.push(alarm.textContent);
    return faults;
}"""
# Serves three demos of tests/browser/trial_deck.py, whatever the lessons hold.
TRIAL = """
import signal
from tools.lecture import __main__, server
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
server.CELL = "from tests.browser.trial_deck import deck\\ndeck({numbers})"
__main__.main()
"""


@contextmanager
def lecture(*numbers, port=None):
    """The command as an instructor runs it, or the trial deck. Gives its address and process."""
    port = f"--port={port or 20000 + secrets.randbelow(10000)}"
    what = ["-m", "tools.lecture", *numbers] if numbers else ["-c", TRIAL, "03"]
    command = [sys.executable, *what, "--no-browser", port]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().split()[-1], psutil.Process(server.pid)
        finally:
            server.terminate()


@contextmanager
def window(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def open_deck(page, address=None):
    """Go to the address, or reload, and say which demo's question is shown."""
    page.goto(address, wait_until="commit") if address else page.reload(wait_until="commit")
    page.locator(".cu-current .cu-question").wait_for(timeout=300_000)
    return page.locator(".cu-current .cu-place").inner_text()


@contextmanager
def projector(browser, address):
    """The page. It must log no error, and ask nothing of any other server."""
    problems, own = [], (address.partition("?")[0], "data:", "blob:")
    with window(browser) as page:
        page.route(lambda url: not url.startswith(own), lambda route: route.abort())
        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        page.on("pageerror", lambda event: problems.append(event))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        open_deck(page, address)
        yield page
        assert problems == []


@pytest.fixture(scope="module")
def trial(browser):
    with lecture() as (address, _), projector(browser, address) as page:
        yield page


@pytest.fixture
def slide(trial):
    """The first demo of the trial deck, just revealed."""
    trial.set_viewport_size({"width": 1280, "height": 720})
    for key in ["Escape", "Home", "PageDown"]:
        trial.keyboard.press(key)
    shows(trial, OPENING)
    return trial.locator(".cu-current")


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


def shows(page, words):
    page.locator(".cu-current").get_by_text(words, exact=True).wait_for()


def test_keys(trial, slide):
    def after(key, words):
        trial.keyboard.press(key)
        shows(trial, words)

    assert "token" not in trial.url
    after("PageUp", "Question 1")
    after("PageUp", "Question 1")  # nothing comes before it
    after("ArrowRight", OPENING)
    after("PageDown", "x=2 y=8 red")
    after("Space", "x=10 y=8 red")
    slide.get_by_role("button", name="Middle", pressed=True).wait_for()
    after("3", "x=30 y=15 red")
    after("PageDown", "Question 2")
    after("ArrowLeft", "x=30 y=15 red")
    after("ArrowLeft", "x=10 y=8 red")  # as it was on the way here
    after("q", "Question 1")
    after("PageDown", "x=10 y=8 red")
    after("ArrowUp", "x=11 y=8 red")
    assert slide.locator(".widget-readout").all_inner_texts() == ["11", "8"]

    slide.locator(".noUi-handle").first.focus()  # it takes the arrows, but not the clicker's keys
    after("ArrowRight", "x=12 y=8 red")
    after("PageUp", "x=2 y=8 red")
    after("r", OPENING)
    after("End", "Question 3")
    after("n", "Question 3")  # nothing comes after it
    after("P", "Question 2")


@pytest.mark.parametrize("key", ["PageDown", "Space"])
@pytest.mark.parametrize(
    ("button", "clicked", "then"),
    [
        ("Middle", "x=10 y=5 red", "x=30 y=15 red"),
        ("Last", "x=30 y=15 red", "Question 2"),
        ("Reset", OPENING, "x=2 y=8 red"),
        ("blue", "x=2 y=8 blue", "x=10 y=8 blue"),
    ],
)
def test_a_step_goes_on_from_a_click(trial, slide, key, button, clicked, then):
    if button != "Middle":
        trial.keyboard.press("1")
    slide.get_by_role("button", name=button).click()
    shows(trial, clicked)
    trial.keyboard.press(key)
    shows(trial, then)


@pytest.mark.parametrize("key", ["PageDown", "Space"])
def test_a_step_during_play_stops_it(trial, slide, key):
    slide.get_by_role("button", name="Play").click()
    slide.get_by_text(re.compile(r"x=([7-9]|\d\d) y=5")).wait_for()
    trial.keyboard.press(key)
    shows(trial, "x=2 y=8 red")
    trial.wait_for_timeout(1000)  # five ticks of play
    assert slide.get_by_text("x=2 y=8 red").is_visible()


def test_a_typed_number_is_not_taken_for_presets(trial, slide):
    slide.locator(".widget-readout").first.fill("")
    trial.keyboard.type("21\n")
    shows(trial, "x=21 y=5 red")


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_a_handle_follows_the_mouse(trial, slide, width, height):
    def middle():
        grip.hover()  # waits until it holds still
        box = grip.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    trial.set_viewport_size({"width": width, "height": height})
    grip = slide.locator(".cu-handle")
    trial.keyboard.press("3")
    shows(trial, "x=30 y=15 red")
    target = middle()
    trial.keyboard.press("r")
    shows(trial, OPENING)
    middle()
    trial.mouse.down()
    trial.mouse.move(*target, steps=8)
    trial.mouse.up()
    shows(trial, "x=30 y=15 red")
    assert slide.locator(".widget-readout").all_inner_texts() == ["30", "15"]
    dot = slide.locator(".marks use").bounding_box()
    assert (dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2) == pytest.approx(
        middle(), abs=3
    )
    trial.keyboard.press("PageDown")
    shows(trial, "x=2 y=8 red")


def test_axe_finds_nothing_on_a_slide(trial, slide, axe):
    trial.keyboard.press("1")
    assert axe(trial.locator(".cu-deck")) == []
    trial.keyboard.press("q")
    assert axe(trial.locator(".cu-deck")) == []


def says(page, words, name):
    """The notice is on the picture, within the window and large enough for the back row."""
    notice = page.locator(".cu-current").get_by_text(words)
    notice.wait_for()
    assert faults_of(page, name) == []
    assert notice.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 20
    assert_no_error_text(page)


def works(page):
    page.keyboard.press("PageDown")
    move(page, "after the restart")
    assert page.locator(".cu-current .cu-picture").get_attribute("data-trouble") is None
    assert_no_error_text(page)


def second_demo(page):
    page.keyboard.press("n")
    place = page.locator(".cu-current .cu-place").inner_text()
    page.keyboard.press("PageDown")
    return place


def test_a_dead_kernel_says_to_reload(each_browser):
    with lecture() as (address, server), window(each_browser) as page:
        open_deck(page, address)
        place = second_demo(page)
        (kernel,) = server.children()
        kernel.kill()
        says(page, "Reload this page", "dead")
        page.keyboard.press("End")
        page.keyboard.press("PageDown")
        says(page, "Reload this page", "dead-later")
        for key in ["Home", "n"]:
            page.keyboard.press(key)
        assert open_deck(page) == place
        works(page)


def test_a_reload_stops_the_kernel_that_it_leaves(browser):
    with lecture() as (address, server), projector(browser, address) as page:
        place = second_demo(page)
        (kernel,) = server.children()
        assert open_deck(page) == place
        kernel.wait(60)


def test_ctrl_c_and_a_new_start_come_back_to_the_demo(each_browser):
    with window(each_browser) as page:
        with lecture() as (address, server):
            open_deck(page, address)
            place = second_demo(page)
            (kernel,) = server.children()
            server.send_signal(signal.SIGINT)
            says(page, "Run its command again", "ended")
            kernel.wait(60)
        with lecture(port=urlsplit(address).port) as (new_address, _):
            assert new_address != address
            page.reload()
            assert page.locator("body").inner_text().strip().count("\n") == 0
            page.get_by_text("open the address that the lecture command printed").wait_for()
            assert page.locator("input").count() == 0
            new_tab = page.context.new_page()
            assert open_deck(new_tab, new_address) == place
            works(new_tab)
            new_tab.close()
            assert open_deck(page) == place  # the old tab, too


@pytest.fixture
def served():
    with lecture("03") as running:
        yield running


def test_only_this_computer_with_the_token_gets_in(served):
    address, server = urlsplit(served[0]), served[1]

    def status(path, **headers):
        connection = HTTPConnection(address.hostname, address.port, timeout=60)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    listening = [c.laddr.ip for c in server.net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
    assert address.query.partition("=")[2] not in " ".join(server.cmdline())
    assert status("/") == status("/?token=wrong") == 302  # to the page that says what to do
    kernel = "/api/kernels/0-0-0-0-0"
    assert status(kernel) == status(f"{kernel}/channels") == 403
    assert status(f"{kernel}?{address.query}") == 404
    assert status(f"{kernel}?{address.query}", Host="course.invalid") == 403
    for path in ["/login", "/logout"]:
        with urlopen(f"http://{address.netloc}{path}", timeout=60) as response:
            assert address.query.partition("=")[2].encode() not in response.read()
