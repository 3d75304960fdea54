import pytest

from tests.server.http.served import FORM, SUBMIT, serving
from tests.support.web import EMAIL, NAME


@pytest.fixture(scope="package")
def _running(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def server(_running):
    """A server with no model that knows NAME and EMAIL. The tests share it."""
    _running.remember(f"My full name is {NAME}", f"My email is {EMAIL}")
    yield _running
    while _running.streams:
        _running.streams.pop().close()
    assert _running.start("What is my email?").result()["status"] == "done"


@pytest.fixture
def at_review(server, site):
    """A stream that has stopped at the review of a form, and that event."""
    stream = server.start(SUBMIT, url=site.page(FORM))
    return stream, stream.until("review")
