import pytest
from programs import build, need

from tools import edition
from tools.browser import chromium, firefox


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright holds the event loop that kernel clients also want."""
    need("chromium")
    with chromium() as started:
        yield started


@pytest.fixture(scope="module", params=["chromium", "firefox-esr"])
def any_browser(request):
    need(request.param)
    with chromium() if request.param == "chromium" else firefox() as started:
        yield started


@pytest.fixture(scope="session")
def packages():
    need("npm")
    if not edition.PACKAGES.is_dir():
        pytest.skip("needs `npm ci`")


@pytest.fixture(scope="session")
def built(packages, tmp_path_factory):
    need("chromium")
    folder = tmp_path_factory.mktemp("editions")
    for name in ("site", "slides"):
        build(name, "--to", folder / name)
    return folder
