"""The test's own profile and ledger, and the embedding model."""

from contextlib import closing

import pytest

from assistant.models.embeddings import Embedder
from assistant.paths import Profile
from assistant.store.database import Database


@pytest.fixture
def profile():
    return Profile.open()


@pytest.fixture
def db(profile):
    with closing(Database.open(profile.database)) as database:
        yield database


@pytest.fixture(scope="session")
def embedder():
    embedder = Embedder()
    embedder.fetch()
    return embedder
