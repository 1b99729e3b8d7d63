import pytest
from driver import served


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(downloads):
    with served(downloads) as page:
        yield page


@pytest.fixture
def page(browser):
    yield browser
    assert browser.errors() == []
