"""The workbench in real JupyterLab: upload a file, change a column, ask for the test error."""

import pytest

from tools.browser import READY, assert_no_error_text, command, move_slider, notebook_page

pytestmark = pytest.mark.browser

ROWS = "".join(f"{i},{i * 7 % 11},{i * i + i % 5}\n" for i in range(40))


def test_upload_change_a_column_and_test(browser, lab):
    name = lab.write("import course_utils as cu\ncu.explore.workbench()")
    with notebook_page(browser, lab, name) as page:
        command(page, "notebook:run-all-cells")
        bench = page.locator(".cu-workbench")

        def upload(text):
            file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()}
            with page.expect_file_chooser() as chooser:
                bench.get_by_role("button", name="Upload").click()
            chooser.value.set_files(file)

        def picture():
            bench.locator(".marks svg").wait_for()
            return bench.locator(".marks").inner_html()

        cars = picture()
        upload("1,2\n" * 3_000_000)  # more than the socket of a plain JupyterLab takes
        bench.get_by_role("alert").get_by_text('workbench("mine.csv")').wait_for()
        upload("")
        bench.get_by_text("empty").wait_for()
        assert bench.get_by_text('workbench("mine.csv")').count() == 0
        upload("no numbers\nat all\n")
        bench.get_by_text("still shows the earlier choice").wait_for()
        assert picture() == cars

        upload("size,<b>age</b>,cost ($) per $100\n" + ROWS)
        bench.get_by_text("mine.csv: cost ($) per $100 from size.").wait_for()
        bench.get_by_text("still shows the earlier choice").wait_for(state="detached")
        bench.get_by_role("checkbox", name="<b>age</b>").check()
        bench.get_by_text("from size, <b>age</b>.").wait_for()
        bench.locator('.cu-picture[data-frame="2,0"]').wait_for()
        assert picture() != cars
        assert bench.locator(".cu-picture").count() == 1
        assert page.get_by_text("This is a stored picture").is_hidden()
        assert "Look 1" not in bench.inner_text()

        bench.get_by_role("button", name="Test this choice").click()
        bench.get_by_text("95% interval").wait_for()
        move_slider(bench)
        bench.get_by_text("train.y, 3)").wait_for()  # the code follows, the test error does not
        assert bench.get_by_text("95% interval").count() == 1
        bench.get_by_role("button", name="Test this choice").click()
        bench.get_by_text("You have looked 2 times").wait_for()

        upload("size,<b>age</b>,cost ($) per $100\n" + ROWS.replace("\n", ".5\n"))  # corrected
        bench.get_by_text("The test error is hidden").wait_for()
        assert_no_error_text(page)

        command(page, "docmanager:save")
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.goto(lab.address(name))
        page.wait_for_function(READY)
        page.get_by_text("model not found").wait_for(state="attached")
        assert page.locator(".cu-stored img").is_visible()
        assert_no_error_text(page)
