"""Each lesson in real JupyterLab: Run All, then move every explorer."""

import pytest

from tools.browser import command, move_slider, notebook_page
from tools.lessons import lessons

pytestmark = pytest.mark.browser

UNRENDERED = """() => [...document.querySelectorAll('.jp-RenderedMarkdown')].flatMap(cell => {
    const prose = cell.cloneNode(true);
    const broken = [...prose.querySelectorAll('mjx-merror')].map(e => e.textContent);
    prose.querySelectorAll('mjx-container, code').forEach(e => e.remove());
    return [...broken, ...(prose.textContent.match(/.{0,30}(\\$|\\*\\*|\\\\[a-z]).{0,30}/g) ?? [])];
})"""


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
        page.wait_for_timeout(500)
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        assert page.evaluate(UNRENDERED) == []
        assert problems == []
