import pytest

from tools.lessons import lessons


@pytest.fixture(scope="module")
def lesson(request):
    """The lesson that a test file is named after: 03 for test_03.py."""
    return lessons(request.path.stem.split("_")[1])[0]


@pytest.fixture(scope="module")
def says(lesson):
    """Asserts that the lesson or its quiz holds a phrase. Build the phrase from computed values."""
    text = "\n".join(cell.source for cell in lesson.cells() if cell.cell_type == "markdown")

    def check(phrase):
        assert phrase.replace("−", "-") in text.replace("−", "-"), f"the lesson lacks {phrase!r}"

    return check


@pytest.fixture(scope="module")
def key(lesson):
    """The right option of the one quiz question that holds these words."""

    def find(words):
        (question,) = [question for question in lesson.quiz if words in question.text]
        return question.right[0]

    return find


@pytest.fixture(scope="session")
def browser():
    from tools.browser import chromium, find_chromium

    pytest.importorskip("playwright", reason="the browser extra is not installed")
    if not find_chromium():
        pytest.skip("no Chromium on the PATH or in the variable CHROMIUM")
    with chromium() as running:
        yield running


@pytest.fixture(params=["chromium", "firefox"])
def each_browser(request, browser):
    """Use in place of `browser` to run a test in both. `-k firefox` picks one."""
    from tools.browser import Missing, firefox

    if request.param == "chromium":
        yield browser
        return
    try:
        with firefox() as running:
            yield running
    except Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def axe():
    """`assert axe(locator) == []` checks that part of a page with axe-core."""
    from tools.browser import Missing, accessibility_faults, axe_script

    try:
        axe_script()
    except Missing as missing:
        pytest.skip(str(missing))
    return accessibility_faults


@pytest.fixture(scope="session")
def lab(browser):
    from tools.browser import jupyterlab

    with jupyterlab() as running:
        yield running
