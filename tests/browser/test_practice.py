"""Quizzes, problems, progress and the pages for revision, in real JupyterLab."""

import re

import pytest

from course_utils import catalog
from tools.browser import assert_no_error_text, command, notebook_page
from tools.build import NOTEBOOKS
from tools.lessons import lessons

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api", reason="no browser extra").expect
WAIT = {"timeout": 30_000}


def test_a_quiz_and_a_problem_are_answered_and_remembered(browser, lab, axe, tmp_path):
    start = f"import os; os.environ['COURSE_PROGRESS'] = {str(tmp_path)!r}"
    cells = [f"{start}; import course_utils as cu", "cu.progress()", "cu.quiz(3)", "cu.practice(3)"]
    name, question = lab.write(*cells), lessons("03")[0].quiz[0]
    size = {"viewport": {"width": 1280, "height": 3200}}
    with notebook_page(browser, lab, name, **size) as page:
        command(page, "notebook:run-all-cells")
        quiz, problems = page.locator(".cu-panel").nth(0), page.locator(".cu-panel").nth(1)
        key = "ABCD"[question.options().index(question.right)]
        quiz.get_by_role("button", name=key, exact=True).first.click()
        expect(quiz).to_contain_text(f"{key} is right.", **WAIT)
        expect(quiz).to_contain_text("Score: 1 of 1", **WAIT)
        box = problems.get_by_label("the limit")
        box.press_sequentially("1234,5")
        box.press("Enter")
        expect(problems).to_contain_text("Compare your steps", **WAIT)
        for label in ("learning rate", "factor"):  # and by the button, with no pause after typing
            problems.get_by_label(label, exact=True).press_sequentially("1234")
        problems.get_by_role("button", name="Check").last.click()
        expect(problems.get_by_text("Compare your steps")).to_have_count(2, **WAIT)
        expect(problems).not_to_contain_text("$", use_inner_text=True, **WAIT)
        assert axe(quiz) == axe(problems) == []
        command(page, "docmanager:save")
    with notebook_page(browser, lab, name, **size) as page:
        notebook = page.locator(".jp-Notebook")
        expect(notebook).to_contain_text(question.right[0], use_inner_text=True, **WAIT)
        assert "is right." not in notebook.inner_text()
        assert_no_error_text(page)
        command(page, "notebook:run-all-cells")
        expect(notebook).to_contain_text(re.compile(r"1 passed.*2 missed"), **WAIT)


def test_a_term_of_the_glossary_opens_its_section(browser, lab):
    (lab.folder / "revision").mkdir(exist_ok=True)
    (lab.folder / catalog.GLOSSARY).write_bytes((NOTEBOOKS / catalog.GLOSSARY).read_bytes())
    lab.copy(lessons("03")[0].notebook_path())
    with notebook_page(browser, lab, catalog.GLOSSARY) as page:
        page.locator(".jp-RenderedMarkdown p", has_text=re.compile("^condition number")).locator(
            "a"
        ).click()
        expect(page.get_by_role("heading", name="The condition number")).to_be_in_viewport(**WAIT)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_two_pages(browser, paper):
    with browser.new_page() as page:
        page.goto((NOTEBOOKS / catalog.FORMULA_SHEET).as_uri())
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) <= 2
