import subprocess
import sys
from contextlib import closing

import pytest

from assistant.language.facts.statements import Statement
from assistant.memory import Memories
from assistant.memory.index import vectors_of
from assistant.memory.ledger import Ledger
from assistant.memory.opening import open_ledger

# Each writer is forked from one warm process, which has no threads and no open ledger.
KILLER = """
import asyncio, itertools, os, pathlib, random, signal, sys, time
from assistant.memory import Memories
from assistant.memory.opening import open_ledger

async def write(path, run):
    memories = Memories(open_ledger(path), path.with_name("index"), None)
    for number in itertools.count():
        memory = await memories.remember(f"I planted tree {number} in row {run}")
        os.write(1, f"{memory.text}\\n".encode())

for run in range(100):
    if not (writer := os.fork()):
        asyncio.run(write(pathlib.Path(sys.argv[1]), run))
    time.sleep(random.uniform(0, 0.06))
    os.kill(writer, signal.SIGKILL)
    assert os.waitpid(writer, 0)[1] == signal.SIGKILL, "a writer failed by itself"
"""


def files_of(profile):
    return b"".join(path.read_bytes() for path in profile.folder.rglob("*") if path.is_file())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_killing_a_writer_at_100_random_moments_loses_no_acknowledged_memory(profile):
    acknowledged = subprocess.check_output([sys.executable, "-c", KILLER, profile.database], text=True).splitlines()
    assert acknowledged
    with closing(open_ledger(profile.database)) as db:
        assert db.rows("PRAGMA integrity_check")[0][0] == "ok"
        assert {memory.text for memory in Ledger(db).matching("tree", 10**6)} >= set(acknowledged)


@pytest.mark.parametrize("cut_short", [False, True])
async def test_a_forgotten_memorys_vectors_are_in_no_file(memories, db, profile, embedder, cut_short):
    kept = await memories.remember("I like tea")
    await memories.search("anything")
    traces = []
    for text in ("my nickname is Quokkington", "my nickname is Wombatsworth"):
        memory = await memories.remember(text)
        await memories.search("anything")
        traces.append(vectors_of([text], embedder)[0][:4].tobytes())
        assert traces[-1] in files_of(profile)
    spare = await memories.remember("I keep bees")
    if cut_short:
        Ledger(db).erase(spare.id)
        Ledger(db).erase(memory.id)
        await memories.search("anything")
    else:
        without_a_model = Memories(db, profile.index, None)
        await without_a_model.forget(spare.id)  # The next is erased from the vectors that this sets aside.
        await without_a_model.forget(memory.id)
        await without_a_model.close()
    assert not [trace for trace in traces if trace in files_of(profile)]
    memories.searching.on_progress = lambda *_: pytest.fail("the other vectors were lost")
    assert await memories.search("hot drinks") == [kept]


async def test_a_graph_that_is_yet_to_be_written_holds_nothing_of_the_process(memories, profile):
    kept = await memories.remember("I like tea")
    await memories.search("anything")
    [graph] = profile.index.glob("*/*/data_level0.bin")
    graph.write_bytes(b"stale" + graph.read_bytes()[5:])
    assert (await memories.search("hot drinks"), set(graph.read_bytes())) == ([kept], {0})


@pytest.mark.slow
async def test_a_large_index_is_kept_between_runs_and_rebuilt_once_its_graph_is_damaged(memories, db, profile):
    # Chroma writes its graph to disk after a thousand vectors.
    Ledger(db).keep([Statement("I keep bees"), *(Statement(str(number)) for number in range(1100))], "test")
    finished = []
    memories.searching.on_progress = lambda done, total: finished.append(done == total)
    for damaged, builds in ((False, 1), (False, 1), (True, 2)):
        if damaged:
            [graph] = profile.index.glob("*/*/data_level0.bin")
            graph.write_bytes(bytes(graph.stat().st_size))
        assert (await memories.search("honey"))[0].text == "I keep bees"
        assert sum(finished) == builds
        await memories.close()
