import asyncio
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


def command(*arguments):
    script = "from assistant.cli.memory import app; app()"
    return subprocess.check_output([sys.executable, "-c", script, *arguments], text=True)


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


@pytest.mark.parametrize("damaged", [None, "stamp.json", "*/chroma.sqlite3", "*/*/*.bin"])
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
    progress = []
    memories.searching.on_progress = lambda *step: progress.append(step)
    assert await best(memories, "food intolerance") == "I am allergic to peanuts"
    assert progress == [(0, 3), (3, 3)] or damaged == "*/*/*.bin"  # Chroma refills these from its own log.


@pytest.mark.slow
async def test_two_processes_see_each_others_writes_in_search(memories):
    await memories.search("anything")
    command("add", "I drive a Volvo")
    command("search", "anything")
    assert await best(memories, "car") == "I drive a Volvo"
    await memories.remember("I keep bees")
    assert "I keep bees" in command("search", "honey", "--limit", "1")
    command("forget", (await memories.search("car"))[0].id, "--yes")
    assert {found.text for found in await memories.search("car", 9)} == {one.text for one in await memories.all()}
    assert await best(memories, "car") != "I drive a Volvo"


@pytest.mark.slow
async def test_another_embedding_model_gets_an_index_of_its_own_vectors(memories, db, profile):
    await memories.search("anything")
    await memories.close()
    other = Embedder("sentence-transformers/all-MiniLM-L12-v2")
    other.fetch()
    changed = Memories(db, profile.index, other)
    progress = []
    changed.searching.on_progress = lambda *step: progress.append(step)
    assert await best(changed, "food intolerance") == "I am allergic to peanuts"
    assert progress == [(0, 3), (3, 3)]
    await changed.close()
    assert other.model_name in (profile.index / "stamp.json").read_text()


async def test_a_search_by_keyword_alone_says_so_once(db, profile):
    memories, notices = Memories(db, profile.index, Embedder("nobody/not-fetched")), []
    memories.searching.on_notice = notices.append
    await memories.search("seat")
    await memories.search("locker")
    [notice] = notices
    assert "keyword only" in notice
    assert "assistant setup" in notice


async def test_one_chance_word_does_not_outrank_the_meaning(memories):
    for text in ("I drive a Skoda estate", "I own a third of a holiday cottage"):
        await memories.remember(text)
    assert await best(memories, "which car do I own?") == "I drive a Skoda estate"


@pytest.mark.slow
async def test_answers_are_reranked_only_once_the_reranker_is_warm(memories):
    search = memories.searching
    search.reranker.fetch()
    seats, peanuts, _ = await memories.all()
    assert search.reranked("what am I allergic to?", [seats, peanuts]) == [seats, peanuts]
    while not search.reranker.is_warm:
        await asyncio.sleep(0.1)
    assert search.reranked("what am I allergic to?", [seats, peanuts]) == [peanuts, seats]
