import browsers
import pytest
from driver import Page
from hosts import FileHost, Program


def pytest_addoption(parser):
    parser.addoption("--on", choices=["serve", "site"], default="serve", help="what serves the page")
    parser.addoption("--browser", choices=["chromium", "firefox"], default="chromium")


def pytest_configure(config):
    config.addinivalue_line("markers", "only(name): it needs this host or this browser")


def pytest_collection_modifyitems(config, items):
    given = {config.getoption("on"), config.getoption("browser")}
    items[:] = [item for item in items if all(mark.args[0] in given for mark in item.iter_markers("only"))]


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def host(request):
    started = (FileHost if request.config.getoption("on") == "site" else Program)().start()
    yield started
    started.stop()


@pytest.fixture(scope="session")
def browser(request, downloads):
    with getattr(browsers, request.config.getoption("browser"))(downloads) as started:
        yield started


@pytest.fixture
def page(browser, host, downloads):
    page = Page(browser, host, downloads)
    browser.errors()
    yield page
    assert page.expects_errors or browser.errors() == []
