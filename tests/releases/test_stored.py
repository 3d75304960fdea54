"""What each release stored still opens whole. A folder here was written by that release, and is never changed."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import keyring
import pytest

from assistant import Assistant
from assistant.paths import Profile
from assistant.planner.watching.watch import Noted
from assistant.secrets import Secrets
from assistant.store.conversations import Conversations
from assistant.store.history import History
from assistant.store.jobs import Jobs
from assistant.store.pages import Pages
from assistant.store.permissions import Permissions
from assistant.store.reports import Reports
from assistant.store.running import cut_short
from assistant.upkeep.restore import restore
from tests.releases.record import SECRETS, SITES
from tests.support.inside import parts_in

HERE = Path(__file__).parent


def each(name, *patterns, but=None):
    found = sorted(path for pattern in patterns for path in HERE.glob(pattern) if path.parent.name != but)
    assert found
    return pytest.mark.parametrize(name, found, ids=lambda path: path.relative_to(HERE).as_posix())


every_profile = each("kept", "*/profile", "*/backup.zip")
since_schema_4 = each("kept", "*/profile", "*/backup.zip", but="0.1")


@pytest.fixture
async def upgraded(kept):
    if kept.is_dir():
        shutil.copytree(kept, Profile.named(None).folder)
    else:
        restore(kept, None)
    async with Assistant.open(headless=True, model="none") as me:
        yield me


def read_json(path):
    return json.loads(path.read_bytes())


def rows_then(kept, query):
    with closing(
        sqlite3.connect(f"{(kept.parent / 'profile/ledger.sqlite3').as_uri()}?immutable=1", uri=True)
    ) as ledger:
        return ledger.execute(query).fetchall()


def memories_in(export):
    """A mark was a memory of its own, and is now a field of the one that it named."""
    return [one for one in read_json(export)["memories"] if not one["text"].startswith("Treat as sensitive: ")]


async def answer(me, request):
    result = await me.run(request)
    assert result.status == "done", result.answer
    return result.answer


@every_profile
async def test_memories_keep_their_words_and_history(upgraded, kept):
    assert {memory.id: memory.text for memory in await upgraded.memory.all()} == {
        memory["id"]: memory["text"] for memory in memories_in(kept.parent / "export.json")
    }
    [email] = [memory for memory in await upgraded.memory.search("ada@example.org") if memory.key in ("Email", "email")]
    [earlier] = await upgraded.memory.history(email.id)
    assert earlier.text == email.text.replace("example.org", "old.example")


@every_profile
async def test_history_permissions_bookmarks_and_conversations_are_there(upgraded, kept):
    database = parts_in(upgraded).database
    history, pages, conversations = History(database), Pages(database), Conversations(database)
    [past] = conversations.search("garden")
    now = {
        "request, status, answer FROM tasks": [(task.request, task.status, task.answer) for task in history.tasks()],
        "action, approved FROM decisions": [(decision.action, decision.approved) for decision in history.decisions()],
        "site, action FROM permissions": [(allowed.site, allowed.action) for allowed in Permissions(database).all()],
        "address, title FROM bookmarks": [(page.address, page.title) for page in pages.bookmarks()],
        "address, title FROM visits": [(page.address, page.title) for page in pages.visits()],
        "kind, text, detail FROM messages": [
            (said.kind, said.text, said.detail) for said in conversations.messages(past.id)
        ],
    }
    for query, rows in now.items():
        assert sorted(rows) == sorted(rows_then(kept, f"SELECT {query}")) != [], query
    unbound = {Permissions(database).is_unbound(*allowed) for allowed in now["site, action FROM permissions"]}
    assert unbound == {kept.parent.name.startswith("0.1")}


@every_profile
async def test_schedules_watches_and_waiting_items_are_those_that_were_left(upgraded, kept):
    database = parts_in(upgraded).database
    jobs, waiting = Jobs(database).all(), Reports(database).waiting()
    if kept.parent.name.startswith("0.1"):  # It had none.
        assert (jobs, waiting) == ([], [])
        return
    assert [(job.kind, job.title) for job in jobs] == rows_then(kept, "SELECT kind, title FROM jobs")
    assert [(item.request,) for item in waiting] == rows_then(kept, "SELECT request FROM job_reports")
    schedule, watch = jobs
    assert (schedule.timing.crons, watch.timing.seconds) == (("0 9 * * 1",), 7200)
    assert Noted.read(watch.seen).amount.value == 55


@every_profile
async def test_a_routine_still_runs(upgraded, practice):
    routine = upgraded.profile.routines / "garden.toml"
    routine.write_text(routine.read_text().replace(SITES, practice.url))
    result = await upgraded.run("run routine garden with search: soup", url=practice.url)
    assert result.status == "done", result.answer
    assert "soup" in [received.values.get("q") for received in practice.received]


@since_schema_4
async def test_settings_still_hold(upgraded):
    settings = parts_in(upgraded).settings
    assert (settings.max_steps, settings.learning, settings.vision.temperature) == (30, False, 0.5)


@since_schema_4
async def test_sensitive_facts_stay_masked(upgraded):
    parts = parts_in(upgraded)
    await parts.masker.catch_up(parts.database)
    assert parts.masker.mask("X12345678, 7741, Ada") == "••••••, ••••••, Ada"


@since_schema_4
async def test_what_was_sent_and_what_was_cut_short_are_still_known(upgraded, kept):
    [task] = cut_short(parts_in(upgraded).database)
    [(request, said)] = rows_then(kept, "SELECT request, answer FROM running_tasks")
    assert (task.request, said in task.answer) == (request, True)
    assert "HW-204817" in await answer(upgraded, "where have I applied?")
    assert "127.0.0.1" in await answer(upgraded, "which sites have my phone number?")


@since_schema_4
async def test_the_library_and_the_documents_are_there(upgraded):
    assert "41 metres" in await answer(upgraded, "search my saved pages for how tall the lighthouse is")
    assert "lease.txt" in await answer(upgraded, "list my documents")


@each("export", "*/export.json")
async def test_an_export_still_imports(export):
    async with Assistant.open(model="none") as me:
        await me.memory.import_file(export)
        assert {memory.text for memory in await me.memory.all()} == {memory["text"] for memory in memories_in(export)}


@each("entries", "*/keyring.json")
def test_secrets_are_still_found_in_the_keyring(entries, real_keyring):
    shutil.copytree(entries.parent / "profile", Profile.named(None).folder)
    for service, texts in read_json(entries).items():
        for name, text in texts.items():
            keyring.set_password(service, name, text)
    assert Secrets(Profile.open()).all() == list(SECRETS)


@each("results", "*/results.json")
def test_a_scoring_run_resumes_with_its_results(results, home):
    (folder := home / "bench" / "first").mkdir(parents=True)
    shutil.copy(results, folder)
    flags = ["--model", "none", "--headless", "--id", "first"]
    resumed = subprocess.run(
        [sys.executable, "-m", "assistant", "bench", results.with_name("tasks.json"), *flags],
        capture_output=True,
        text=True,
    )
    assert resumed.returncode == 0, resumed.stderr
    *earlier, last = read_json(folder / "results.json")["tasks"]
    assert last["verdict"] == "passed"
    for then, now in zip(read_json(results)["tasks"], earlier, strict=True):
        assert then.items() <= now.items()
