"""The disk is full or read-only: what is stored can still be read, and nothing goes that cannot be recorded."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.faults.disks import small_disk
from tests.faults.running import PLAINLY, output_of, running
from tests.support.web import EMAIL

pytestmark = pytest.mark.slow

CAUSES = {"fill": ("is full", "No space left"), "lock": ("Read-only",)}
# Runs each line of its input as a request, and prints the result. A review waits for a line too, and is approved.
ONE_TASK_A_LINE = """
import asyncio, json, sys
from assistant import Assistant

async def approve(review):
    print(json.dumps(["review", ""]), flush=True)
    return bool(await asyncio.to_thread(sys.stdin.readline))

async def main():
    async with Assistant.open(headless=True, model="none", approve=approve) as me:
        while line := await asyncio.to_thread(sys.stdin.readline):
            result = await me.run(line)
            print(json.dumps([result.status, result.answer]), flush=True)

asyncio.run(main())
"""
CHOOSING_A_MODEL = """
from assistant.errors import StoreError
from assistant.paths import Profile
from assistant.upkeep.config import save_setting

try:
    save_setting(Profile.open(), "model", "another")
except StoreError as error:
    print(error)
"""


@pytest.fixture
def disk(home):
    with small_disk(home) as mounted:
        assert mounted.says("memory", "add", "My shoe size is 38")[0] == 0
        yield mounted


def conversation_on(disk):
    return running(*disk.inside, sys.executable, "-c", ONE_TASK_A_LINE, stdin=subprocess.PIPE)


def reply_to(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@pytest.mark.parametrize("fault", CAUSES)
def test_what_is_stored_can_be_read_and_carried_to_another_disk(disk, fault, tmp_path):
    getattr(disk, fault)()
    for reading in (("memory", "search", "shoe"), ("memory", "export"), ("run", "what is my shoe size?", *PLAINLY)):
        code, output = disk.says(*reading)
        assert (code, "38" in output) == (0, True), output
    assert disk.says("profile", "backup", tmp_path / "rescued.zip")[0] == 0
    with zipfile.ZipFile(tmp_path / "rescued.zip") as backup:
        assert b"38" in backup.read(next(name for name in backup.namelist() if name.endswith("ledger.sqlite3")))


@pytest.mark.parametrize("fault", CAUSES)
def test_a_write_that_fails_names_the_cause_and_leaves_no_part_of_a_file(disk, fault, home):
    getattr(disk, fault)()
    for writing in (
        ("memory", "add", "I like tea"),
        ("memory", "export", home / "left.json"),
        ("profile", "backup", home / "left.zip"),
        ("memory", "list", "--profile", "new"),
    ):
        code, output = disk.says(*writing)
        assert code == 1
        assert any(cause in output for cause in CAUSES[fault]), output
    assert not [*disk.files.glob("left.*"), *disk.files.glob("profiles/new/*")]
    disk.mend()
    assert [memory["text"] for memory in json.loads(disk.says("memory", "list", "--json")[1])] == ["My shoe size is 38"]


@pytest.mark.parametrize("fault", CAUSES)
def test_an_assistant_opened_on_such_a_disk_recovers_once_it_is_mended(disk, fault, site):
    getattr(disk, fault)()
    with conversation_on(disk) as me:
        assert reply_to(me, "remember that I like tea")[0] == "failed"
        assert reply_to(me, f"go to {site.page('Here')}")[0] == "failed"
        disk.mend()
        assert reply_to(me, "remember that I like tea")[0] == "done"
        assert reply_to(me, f"go to {site.page('Here')}")[0] == "done"
    assert "tea" in disk.says("memory", "list")[1]


def test_a_yes_that_cannot_be_recorded_sends_nothing_and_can_be_given_again(disk, site):
    form = site.page('<form action="/send" method="post">{fields}<button>Send</button></form>')
    with conversation_on(disk) as me:
        assert reply_to(me, f"go to {form}, then type {EMAIL} into Email, then click Send")[0] == "review"
        disk.fill()
        status, answer = reply_to(me, "yes")
        assert (status, site.received()) == ("failed", [])
        assert "was not sent, because it could not be recorded" in answer
        disk.mend()
        assert reply_to(me, "click Send")[0] == "review"
        assert reply_to(me, "yes")[0] == "done"
    assert [EMAIL in arrival.text for arrival in site.received()] == [True]


def test_files_that_a_task_cannot_finish_are_not_left_behind(disk, site, tmp_path):
    page = site.page(f'<title>Shop</title><a href="{site.page(bytes(1 << 20), "/big.bin")}" download>Catalogue</a>')
    (note := tmp_path / "note.txt").write_text("The boiler is serviced in March.\n" * 50)
    profile = disk.files / "profiles" / "default"
    with conversation_on(disk) as me:
        assert reply_to(me, f"go to {page}")[0] == "done"
        disk.fill()
        for request in ("save that as shop", "click Catalogue", f"add {note} to my library", "take a screenshot"):
            disk.fill()  # Chrome frees a little now and then.
            status, answer = reply_to(me, request)
            assert status == "failed", answer
            assert any(cause in answer for cause in CAUSES["fill"]), answer
    assert not [*profile.glob("downloads/*"), *profile.glob("routines/*")]


def test_a_setting_or_a_document_that_does_not_fit_leaves_the_old_one_whole(disk, tmp_path):
    (old := tmp_path / "old.txt").write_text("Ines Valcourt, archivist")
    (new := tmp_path / "new.txt").write_text("Ines Valcourt, librarian")
    assert disk.says("run", f"my CV is {old}", *PLAINLY)[0] == 0
    profile = disk.files / "profiles" / "default"

    def stored():
        return {file: file.read_bytes() for file in (profile / "config.toml", *profile.glob("documents/**/*.txt"))}

    before = stored()
    assert len(before) == 2
    disk.fill()
    assert disk.says("run", f"my CV is {new}", *PLAINLY)[0] == 1
    with running(*disk.inside, sys.executable, "-c", CHOOSING_A_MODEL) as process:
        assert "No space left" in output_of(process)
    assert stored() == before
