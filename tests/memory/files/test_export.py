import json
from contextlib import closing

import pytest

from assistant.errors import InputError
from assistant.memory import Memories
from assistant.memory.opening import open_ledger
from tests.memory.files.test_import import FILE
from tests.support.full_disk import full_disk


@pytest.fixture
async def exported(memories, load, tmp_path):
    await load(FILE)
    for text in ("my email is now zoe@new.example", "my email is now zoe@newer.example"):
        email = await memories.remember(text, source="you answered")
    await memories.used([email.id])
    (tmp_path / "export.json").write_text(await memories.export(), encoding="utf-8")
    return tmp_path / "export.json"


@pytest.fixture
def other_db(tmp_path):
    with closing(open_ledger(tmp_path / "other.sqlite3")) as db:
        yield db


@pytest.fixture
def other(other_db, tmp_path):
    return Memories(other_db, tmp_path / "index", None)


def contents(db):
    rows = [*db.rows("SELECT * FROM memories"), *db.rows("SELECT * FROM earlier_memories ORDER BY updated")]
    return [dict(row) | {"number": None, "revision": None} for row in rows]


async def test_an_export_carries_every_column_and_can_be_imported_twice(exported, db, other_db, other):
    assert [(await other.import_file(exported)).changed for _ in range(2)] == [9, 0]
    assert contents(other_db) == contents(db)
    assert await other.export() == exported.read_text(encoding="utf-8")


async def test_an_old_export_does_not_undo_a_later_change(exported, other):
    email = await other.remember("my email is latest@example.com")
    await other.import_file(exported)
    await other.import_file(exported)
    assert [one.value for one in await other.all() if one.id == email.id] == ["latest@example.com"]
    assert len(await other.history(email.id)) == 3


async def test_a_newer_export_is_refused(exported, other):
    exported.write_text(json.dumps(json.loads(exported.read_bytes()) | {"version": 2}))
    with pytest.raises(InputError, match=r"version 2.*Upgrade"):
        await other.import_file(exported)
    assert await other.all() == []


@pytest.mark.parametrize(
    "fault",
    [
        {"text": None},
        {"created": "yesterday"},
        {"a); --": "b"},
        {"history": [7]},
        {"since": "2030-13-01"},
        {"sensitive": "yes"},
        {"details": {"career": {"kind": "job"}}},
        {"details": {"about": {"id": "x"}}},
    ],
)
async def test_one_faulty_memory_keeps_the_whole_export_out(exported, other, fault):
    document = json.loads(exported.read_bytes())
    document["memories"][4] |= fault
    exported.write_text(json.dumps(document))
    with pytest.raises(InputError, match="memory 5"):
        await other.import_file(exported)
    assert await other.all() == []


async def test_an_export_that_fails_leaves_no_file_to_be_taken_for_a_copy(memories, tmp_path):
    await memories.remember("I like tea")
    with pytest.raises(InputError, match="cannot be written"), full_disk():
        await memories.export_file(tmp_path / "memories.json")
    assert not (tmp_path / "memories.json").exists()
