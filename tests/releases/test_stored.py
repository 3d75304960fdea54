"""What each release stored still opens whole. A folder here was written by that release, and is never changed."""

import json
import shutil
from pathlib import Path

import pytest

from assistant import Assistant
from assistant.core import Backstage
from assistant.paths import Profile
from assistant.store.conversations import Conversations
from assistant.store.history import History
from assistant.store.pages import Pages
from assistant.store.permissions import Permissions

RELEASES = sorted(folder.parent for folder in Path(__file__).parent.glob("*/profile"))
SITES_THEN = "http://127.0.0.1:8642"

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
async def upgraded(release):
    shutil.copytree(release / "profile", Profile.named(None).folder)
    async with Assistant.open(headless=True, model="none") as me:
        yield me


def exported(release):
    return json.loads((release / "export.json").read_text(encoding="utf-8"))["memories"]


async def test_memories_keep_their_words_and_history(upgraded, release):
    assert {memory.id: memory.text for memory in await upgraded.memory.all()} == {
        memory["id"]: memory["text"] for memory in exported(release)
    }
    [email] = [memory for memory in await upgraded.memory.search("ada@example.org") if memory.key == "Email"]
    assert [earlier.text for earlier in await upgraded.memory.history(email.id)] == ["Email: ada@old.example"]


async def test_history_permissions_bookmarks_and_conversations_are_there(upgraded):
    database = Backstage(upgraded).means.database
    assert len(History(database).tasks()) == 4
    assert [(decision.action, decision.approved) for decision in History(database).decisions()] == [
        ("Click “Sign up”", True)
    ]
    assert Permissions(database).allows("shop.example", "Click “Subscribe”")
    assert [page.title for page in Pages(database).bookmarks()] == ["Results for garden · Dog-Ear Books"]
    assert [past.requests for past in Conversations(database).search("garden")] == [4]


async def test_a_routine_still_runs(upgraded, practice):
    routine = upgraded.profile.routines / "garden.toml"
    routine.write_text(routine.read_text().replace(SITES_THEN, practice.url))
    result = await upgraded.run("run routine garden with search: soup", url=practice.url)
    assert result.status == "done", result.answer
    assert "soup" in [received.values.get("q") for received in practice.received]


async def test_an_export_still_imports(release):
    async with Assistant.open(model="none") as me:
        await me.memory.import_file(release / "export.json")
        assert {memory.text for memory in await me.memory.all()} == {memory["text"] for memory in exported(release)}
