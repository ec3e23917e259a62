import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsing import Tab


@pytest.fixture(scope="module")
def browser(do_without):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        do_without("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def tab(browser, server):
    """Opens a browser of its own. No page may raise an error, or break its security policy."""
    tabs = []

    def open_tab(**options):
        tabs.append(Tab(browser, server, **options))
        return tabs[-1]

    yield open_tab
    for each in tabs:
        each.page.context.close()
        assert each.complaints == []
