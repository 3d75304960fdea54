"""What the second release kept in keys and sentences is in fields now. That release wrote `sentences/`."""

import shutil
from contextlib import closing
from datetime import date

import pytest

from assistant.forms.answers.people import People
from assistant.memory import Memories, ledger
from assistant.memory.career.entries import entries_among
from assistant.memory.opening import open_ledger
from assistant.memory.sensitivity import sensitive_among
from tests.releases.test_stored import HERE, memories_in

THEN = HERE / "0.1-schema4" / "sentences"


@pytest.fixture(params=["ledger", "export", "export of the upgraded ledger"])
async def upgraded(request, tmp_path):
    shutil.copy(THEN / "ledger.sqlite3", tmp_path)
    with closing(open_ledger(tmp_path / "ledger.sqlite3")) as db, closing(open_ledger(tmp_path / "new")) as new:
        memories, other = Memories(db, tmp_path / "index", None), Memories(new, tmp_path / "index", None)
        await memories.export_file(tmp_path / "export.json")
        await other.import_file((THEN if request.param == "export" else tmp_path) / "export.json")
        yield memories if request.param == "ledger" else other


async def recalled(memories, question):
    return [memory.value for memory in await memories.recall(question)]


async def test_every_memory_keeps_its_id_words_dates_and_history(upgraded):
    now = [
        (one.id, one.text, one.updated.isoformat(), sorted(old.text for old in await upgraded.history(one.id)))
        for one in await upgraded.all()
    ]
    assert now == [
        (one["id"], one["text"], one["updated"], sorted(old["text"] for old in one["history"]))
        for one in memories_in(THEN / "export.json")
    ]


async def test_past_moves_are_known_and_a_typo_is_none(upgraded):
    assert await recalled(upgraded, "What was my previous address?") == ["12 Elm Street, Leeds"]
    assert await recalled(upgraded, "When did I move?") == ["2021-03-01"]


async def test_planned_moves_wait_for_their_day_and_then_start(upgraded, monkeypatch):
    planned = {one.key: one.since for one in await upgraded.all() if one.kind == "next-address"}
    assert planned == {"next address": "2090-05-01", "sister's next address": None}
    assert await recalled(upgraded, "Where am I moving?") == ["9 Hill Lane, Bath"]
    assert await recalled(upgraded, "What is my address?") == ["88 Quay Street, York"]

    class MovingDay(date):
        @classmethod
        def today(cls):
            return date(2090, 5, 1)

    monkeypatch.setattr(ledger, "date", MovingDay)
    [address] = await upgraded.recall("What is my address?")
    assert (address.value, address.since, address.sensitive) == ("9 Hill Lane, Bath", "2090-05-01", True)


async def test_jobs_and_courses_have_their_fields(upgraded):
    entries = entries_among(await upgraded.all())
    assert [(one.kind, one.role, one.place, str(one.period)) for one in entries] == [
        ("job", "Ward Manager", "Oak Hospital", "since July 2022"),
        ("job", "Nurse", "Elm Clinic", "from May 2019 to June 2022"),
        ("education", "BSc Nursing", "Leeds University", "until 2018"),
    ]


async def test_what_was_marked_is_still_hidden(upgraded):
    hidden = [part for parts in sensitive_among(await upgraded.all()).values() for part in parts]
    assert hidden == ["9 Hill Lane, Bath", "7741-B", "I keep the spare key under the stairs"]


async def test_a_companions_details_are_theirs(upgraded):
    theirs = People(await upgraded.all()).memories_of("wife")
    assert {one.value or one.text for one in theirs} == {"Sam Quill", "3 May 1990", "I am vegetarian"}
