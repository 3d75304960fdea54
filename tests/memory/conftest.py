import pytest

from assistant.memory import Memories
from assistant.models.embeddings import Embedder
from tests.store.conftest import db, profile

__all__ = ["db", "profile"]


@pytest.fixture(scope="session")
def embedder():
    embedder = Embedder()
    embedder.fetch()
    return embedder


@pytest.fixture
async def memories(db, profile, embedder):
    memories = Memories(db, profile.index, embedder)
    yield memories
    await memories.close()
