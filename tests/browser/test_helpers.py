"""The checks that other browser tests rely on can fail, in both browsers."""

import pytest

from tools.browser import assert_no_error_text, command, notebook_page

pytestmark = pytest.mark.browser


def test_axe_looks_at_the_part_that_it_is_given(each_browser, axe):
    with each_browser.new_page() as page:
        page.set_content("<p id=good><button>Go</button></p><p id=bad><button></button></p>")
        assert axe(page.locator("#good")) == []
        (fault,) = axe(page.locator("#bad"))
        assert fault.startswith("button-name")


def test_only_errors_that_can_be_seen_count(each_browser):
    with each_browser.new_page() as page:
        page.set_content("<p>The test error</p><p hidden>Error displaying widget</p><div></div>")
        assert_no_error_text(page)
        page.locator("div").evaluate(
            "div => div.attachShadow({mode: 'open'}).innerHTML = '<p>ValueError: no</p>'"
        )
        with pytest.raises(AssertionError, match="ValueError: no"):
            assert_no_error_text(page)


def test_a_traceback_and_a_dead_widget_count_but_code_does_not(each_browser, lab):
    name = lab.write("import ipywidgets; ValueError; ipywidgets.IntSlider()", "1 / 0")
    with notebook_page(each_browser, lab, name) as page:
        command(page, "notebook:run-cell-and-select-next")
        page.locator(".noUi-handle").wait_for()
        assert_no_error_text(page)
        command(page, "notebook:run-cell")
        page.get_by_text("division by zero").wait_for()
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        page.locator(".jupyter-widgets-disconnected").wait_for()
        with pytest.raises(AssertionError, match="a broken link.*ZeroDivisionError"):
            assert_no_error_text(page)
