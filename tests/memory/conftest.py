import pytest

from assistant.memory import Memories


@pytest.fixture
async def memories(db, profile, embedder):
    memories = Memories(db, profile.index, embedder)
    yield memories
    await memories.close()


@pytest.fixture
def load(memories, tmp_path):
    """Import a file with this content."""

    async def load(content, name="preferences.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return await memories.import_file(tmp_path / name)

    return load
