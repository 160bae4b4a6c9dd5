import os
import shutil

import pytest

from tools.browser import chromium


def need(program):
    if not shutil.which(program):
        pytest.skip(f"needs {program} on PATH")


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright holds the event loop that nbval also wants."""
    need("chromium")
    with chromium() as started:
        yield started


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("RIDGE_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed here: {report.longrepr}"
    return report
