"""Each lesson in real JupyterLab: Run All, then move and drag every explorer."""

import pytest

from tools.browser import assert_no_error_text, command, move_slider, notebook_page
from tools.lessons import lessons

pytestmark = pytest.mark.browser

SETTLED = "({ dataset }) => dataset.frame === dataset.wanted"
UNRENDERED = """() => [...document.querySelectorAll('.jp-RenderedMarkdown')].flatMap(cell => {
    const prose = cell.cloneNode(true);
    const broken = [...prose.querySelectorAll('mjx-merror')].map(e => e.textContent);
    prose.querySelectorAll('mjx-container, code').forEach(e => e.remove());
    return [...broken, ...(prose.textContent.match(/.{0,30}(\\$|\\*\\*|\\\\[a-z]).{0,30}/g) ?? [])];
})"""


def drag_changes_the_picture(page, shown, handle):
    """To and fro on both diagonals."""
    picture, seen = shown.locator(".cu-picture"), set()
    handle.hover()
    at = handle.bounding_box()
    x, y = at["x"] + at["width"] / 2, at["y"] + at["height"] / 2
    seen.add(picture.get_attribute("data-frame"))
    page.mouse.down()
    for across, down in [(70, -45), (-70, 45), (-35, -45), (35, 45)]:
        page.mouse.move(x + across, y + down, steps=3)
        page.wait_for_function(SETTLED, arg=picture.element_handle())
        seen.add(picture.get_attribute("data-frame"))
    page.mouse.up()
    return len(seen) > 1


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_lesson(browser, lab, lesson):
    problems = []

    def note_request(request):
        if not request.url.startswith((lab.url, "data:", "blob:")):
            problems.append(request.url)

    def watch(page):
        page.on("request", note_request)
        page.on("pageerror", lambda event: problems.append(event))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))

    with notebook_page(browser, lab, lab.copy(lesson.notebook_path()), watch) as page:
        command(page, "notebook:run-all-cells")
        command(page, "notebook:expand-all-headings")
        for position, cell in enumerate(lesson.cells()):
            page.evaluate("i => jupyterapp.shell.currentWidget.content.scrollToItem(i)", position)
            shown = page.locator(f'.jp-Cell[data-windowed-list-index="{position}"]')
            if cell.cell_type == "code" and "cu.explore." in cell.source:
                shown.locator(".marks svg").wait_for()
                before = shown.locator(".marks").inner_html()
                now = shown.locator(".noUi-handle").first.get_attribute("aria-valuenow")
                move_slider(shown, key="ArrowLeft" if float(now) else "ArrowRight")
                assert shown.locator(".marks svg").count() == 1, cell.source
                assert shown.locator(".marks").inner_html() != before, cell.source
                for handle in shown.locator(".cu-handle:visible").all()[:1]:
                    assert drag_changes_the_picture(page, shown, handle), cell.source
        page.wait_for_timeout(500)
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        assert page.evaluate(UNRENDERED) == []
        assert_no_error_text(page)
        assert problems == []
