import shutil
import subprocess
import sys

import pytest

from assistant.memory import Memories
from assistant.models.embeddings import Embedder


@pytest.fixture(autouse=True)
async def known(memories):
    for text in ("I prefer aisle seats", "I am allergic to peanuts", "Locker code: ZX81"):
        await memories.remember(text)


async def best(memories, query):
    return (await memories.search(query, limit=1))[0].text


async def test_search_finds_by_meaning_and_by_exact_word(memories):
    assert await best(memories, "where do I sit on a plane?") == "I prefer aisle seats"
    assert await best(memories, "zx81") == "Locker code: ZX81"


async def test_search_follows_an_edit(memories):
    [locker] = await memories.search("locker", limit=1)
    await memories.edit(locker.id, "I drive a Volvo")
    assert await best(memories, "car") == "I drive a Volvo"


async def test_query_syntax_is_only_text(memories):
    assert await best(memories, 'peanuts" OR NEAR(* -text:') == "I am allergic to peanuts"
    assert await memories.search(' "* ') == []


@pytest.mark.parametrize("embedder_name", [None, "nobody/not-fetched"])
async def test_without_a_model_search_is_by_keyword(db, profile, embedder_name):
    memories = Memories(db, profile.index, embedder_name and Embedder(embedder_name))
    assert [memory.text for memory in await memories.search("which seat?")] == ["I prefer aisle seats"]
    assert not profile.index.exists()


@pytest.mark.parametrize("damaged", [None, "stamp.json", "chroma.sqlite3", "*/*.bin"])
async def test_a_lost_or_damaged_index_is_rebuilt(memories, profile, damaged):
    await memories.search("anything")
    await memories.close()
    if damaged is None:
        shutil.rmtree(profile.index)
    else:
        files = list(profile.index.glob(damaged))
        assert files
        for file in files:
            file.write_bytes(b"rubbish" * 100)
    assert await best(memories, "food intolerance") == "I am allergic to peanuts"


@pytest.mark.slow
async def test_an_open_search_sees_what_another_process_wrote_and_indexed(memories):
    await memories.search("anything")
    for command in (["add", "I drive a Volvo"], ["search", "anything"]):
        subprocess.run([sys.executable, "-c", "from assistant.cli.memory import app; app()", *command], check=True)
    assert await best(memories, "car") == "I drive a Volvo"


@pytest.mark.slow
async def test_another_embedding_model_gets_an_index_of_its_own_vectors(memories, db, profile):
    await memories.search("anything")
    await memories.close()
    other = Embedder("sentence-transformers/all-MiniLM-L12-v2")
    other.fetch()
    changed = Memories(db, profile.index, other)
    assert await best(changed, "food intolerance") == "I am allergic to peanuts"
    await changed.close()
    assert other.model_name in (profile.index / "stamp.json").read_text()
