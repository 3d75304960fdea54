import pytest

from assistant.demo import practice_sites


@pytest.fixture
def practice():
    """The practice sites, with nothing received yet."""
    with practice_sites(port=0) as sites:
        yield sites
