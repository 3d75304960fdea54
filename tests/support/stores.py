"""The test's own profile and ledger, and the embedding model."""

from contextlib import closing

import pytest

from assistant.memory.opening import open_ledger
from assistant.models.embeddings import Embedder
from assistant.paths import Profile


@pytest.fixture
def profile():
    return Profile.open()


@pytest.fixture
def db(profile):
    with closing(open_ledger(profile.database)) as database:
        yield database


@pytest.fixture(scope="session")
def embedder():
    embedder = Embedder()
    embedder.fetch()
    return embedder
