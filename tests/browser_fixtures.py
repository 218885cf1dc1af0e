"""Fixtures for the browser tests, in tests/ and in the lessons' folders."""

import pytest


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
