"""One figure of the web edition, with all its frames: handles, a phone, and late frames."""

import pytest

from tests.browser.figures import EXPLORER, caption, drag, middle, shows, spot, swipe
from tools.browser import assert_no_error_text
from tools.lessons import Lesson

pytestmark = pytest.mark.browser
for module in ("sphinx", "myst_parser", "furo"):
    pytest.importorskip(module, reason="the site extra is not installed")
expect = pytest.importorskip("playwright.sync_api", reason="no browser extra").expect

PHONE = {"viewport": {"width": 390, "height": 600}, "has_touch": True, "is_mobile": True}
# Keeps back the script of frames until the test calls `release`.
HOLD = """{
    const append = HTMLHeadElement.prototype.append;
    HTMLHeadElement.prototype.append = function (node) {
        if (!node.src?.includes("figures/")) return append.call(this, node);
        window.release = (suffix) => append.call(this, Object.assign(node, { src: node.src + suffix }));
    };
}"""  # noqa: E501


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    from tools.site.project import build_html

    folder = tmp_path_factory.mktemp("lessons") / "98_handles"
    folder.mkdir()
    cells = f"```python{EXPLORER}```\n\n```python\nmake(0, None)\n```\n\n" + "Text.\n\n" * 40
    (folder / "lesson.md").write_text(f"# 98 · Handles\n\n{cells}", encoding="utf-8")
    site = build_html([Lesson(folder)], tmp_path_factory.mktemp("site"), 1400)
    return (site / "98_handles.html").as_uri()


@pytest.fixture
def visit(address):
    pages, problems = [], []

    def open_figure(browser, script="", **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: problems.append(error))
        page.add_init_script(script)
        page.goto(address)
        figure = page.locator(".cu-explorer")
        figure.evaluate("e => e.scrollIntoView({behavior: 'instant', block: 'center'})")
        shows(figure)
        return figure

    yield open_figure
    assert problems == []


def test_handles_buttons_and_keys(each_browser, visit):
    figure = visit(each_browser)
    drag(figure, 0, 0.5, 0.75)
    shows(figure, k=15, slope=0.5)
    drag(figure, 1, 0.8, 20 / 60)
    drag(figure, 2, 1.1, 0.5)
    shows(figure, k=15, slope=-1, size=100)
    assert figure.locator(".widget-readout").all_inner_texts() == ["15", "-1.000", "100"]
    figure.get_by_role("button", name="Far").click()
    figure.page.keyboard.press("ArrowLeft")
    shows(figure, k=24, slope=-1, size=100)
    assert_no_error_text(figure.page)
    figure.page.context.close()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_controls_have_names(browser, visit, axe, theme):
    figure = visit(browser, color_scheme=theme)
    assert axe(figure) == []
    figure.page.context.close()


def test_a_finger_drags_a_handle_and_scrolls_elsewhere(browser, visit):
    figure = visit(browser, **PHONE)
    page, grip = figure.page, figure.locator(".cu-handle").first
    expect(figure.locator(".panels .tile")).to_have_count(3)
    grip.evaluate("e => e.scrollIntoView({behavior: 'instant', block: 'center'})")
    top = page.evaluate("scrollY")
    swipe(page, middle(grip), spot(figure, 0, 0.2, 1))
    shows(figure, k=6, slope=1)
    assert page.evaluate("scrollY") == top
    x, y = spot(figure, 0, 0.8, 0.2)
    swipe(page, (x, y), (x, y - 100))
    page.wait_for_function("top => scrollY > top", arg=top)
    shows(figure, k=6, slope=1)
    page.context.close()


def test_on_a_phone_the_slider_and_the_caption_stay_in_view(browser, visit):
    figure = visit(browser, **PHONE)
    expect(figure.locator(".panels .tile")).to_have_count(3)
    figure.locator(".tile").first.evaluate(
        "e => scrollBy({top: e.getBoundingClientRect().top, behavior: 'instant'})"
    )
    figure.page.touchscreen.tap(*middle(figure.get_by_role("slider").first))
    shows(figure, k=15)
    assert figure.page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(figure.locator(".caption")).to_be_in_viewport(ratio=0.99)
    figure.page.context.close()


def test_after_going_back_the_thumb_agrees_with_the_picture(browser, visit, address):
    figure = visit(browser)
    figure.get_by_role("button", name="Far").click()
    shows(figure, k=25)
    figure.page.goto(address.replace("98_handles", "index"))
    figure.page.go_back()
    shows(figure, k=figure.get_by_role("slider").first.input_value())
    figure.page.context.close()


@pytest.mark.parametrize("arrives", [True, False])
def test_a_picture_whose_frames_are_late_says_so(each_browser, visit, arrives):
    figure = visit(each_browser, HOLD)
    figure.get_by_role("button", name="Far").click()
    expect(figure.get_by_role("status")).to_contain_text(
        "out of date. Its frames are still loading"
    )
    expect(figure.get_by_text(caption(), exact=True)).to_be_visible()
    figure.page.evaluate("suffix => release(suffix)", "" if arrives else ".missing")
    if arrives:
        shows(figure, k=25)
        expect(figure.get_by_role("status")).to_be_empty()
    else:
        expect(figure.get_by_role("status")).to_contain_text("did not load. Reload the page")
    assert_no_error_text(figure.page)
    figure.page.context.close()
