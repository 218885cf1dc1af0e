"""Rules for the whole test run. With COURSE_REQUIRE_ALL=1, as in CI, a skip is a failure."""

import os

import nbval.kernel
import pytest

pytest_plugins = ["tests.browser_fixtures", "course_utils.nbval_plugin"]


def start_kernel(*args, start=nbval.kernel.start_new_kernel, **options):
    """Now and then a kernel that starts beside another never answers. No cell has run by then."""
    try:
        return start(*args, **options)
    except RuntimeError:
        return start(*args, **options)


nbval.kernel.start_new_kernel = start_kernel


def fail_if_skipped(report):
    required = os.environ.get("COURSE_REQUIRE_ALL") == "1"
    if required and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"COURSE_REQUIRE_ALL=1 allows no skips. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.fixture(scope="session", autouse=True)
def progress_elsewhere(tmp_path_factory):
    """What tests answer stays out of the record of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURSE_PROGRESS", str(tmp_path_factory.mktemp("progress")))
        yield
