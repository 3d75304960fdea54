import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from assistant.errors import StoreError
from assistant.memory import opening
from assistant.memory.ledger import Ledger
from assistant.memory.opening import MIGRATIONS, open_ledger
from assistant.store import database
from assistant.store.permissions import Permissions

WRITER = """
import sys, pathlib
from assistant.memory.opening import open_ledger
from assistant.store.permissions import Permissions
permissions = Permissions(open_ledger(pathlib.Path(sys.argv[1])))
for number in range(10):
    permissions.allow(sys.argv[2], str(number), [])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_the_ledger(db, profile):
    for suffix in ("", "-wal"):
        assert (profile.folder / f"{profile.database.name}{suffix}").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_ledger_is_refused_untouched(profile, journal):
    with closing(sqlite3.connect(profile.database)) as connection:
        connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute("PRAGMA user_version = 999")
    before = profile.database.read_bytes()
    with pytest.raises(StoreError, match=r"format 999.*Upgrade"):
        open_ledger(profile.database)
    assert profile.database.read_bytes() == before


def test_a_newer_ledger_left_by_a_crash_is_refused_with_its_log_untouched(db, profile, tmp_path):
    db.rows("PRAGMA user_version = 999")
    files = {tmp_path / f"copy{end}": Path(f"{profile.database}{end}").read_bytes() for end in ("", "-wal")}
    for path, content in files.items():
        path.write_bytes(content)
    with pytest.raises(StoreError, match="format 999"):
        open_ledger(tmp_path / "copy")
    assert {path: path.read_bytes() for path in files} == files


def test_a_damaged_ledger_is_explained_and_left_alone(profile):
    profile.database.write_text("not a database " * 100)
    with pytest.raises(StoreError, match=r"damaged.*backup"):
        open_ledger(profile.database)
    assert profile.database.read_text() == "not a database " * 100


def test_an_upgrade_keeps_the_data_and_a_failed_one_changes_nothing(db, profile, monkeypatch):
    Permissions(db).allow("example.com", "Subscribe", [])
    step = ("ALTER TABLE permissions ADD COLUMN note TEXT",)
    monkeypatch.setattr(opening, "MIGRATIONS", [*MIGRATIONS, (*step, "DROP TABLE missing")])
    with pytest.raises(StoreError):
        open_ledger(profile.database)
    monkeypatch.setattr(opening, "MIGRATIONS", [*MIGRATIONS, step])
    with closing(open_ledger(profile.database)) as upgraded:
        assert [tuple(row) for row in upgraded.rows("SELECT site, note FROM permissions")] == [("example.com", None)]


def test_processes_can_create_and_write_one_ledger_at_once(profile):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, profile.database, site]) for site in "abcd"]
    assert [writer.wait() for writer in writers] == [0, 0, 0, 0]
    with closing(open_ledger(profile.database)) as db:
        assert len(Permissions(db).all()) == 40


def test_threads_can_share_one_connection(db):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: Permissions(db).allow("example.com", str(number), []), range(40)))
    assert len(Permissions(db).all()) == 40


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS)))
def test_a_ledger_of_each_earlier_version_is_upgraded_with_its_memories(profile, tmp_path, monkeypatch, version):
    with monkeypatch.context() as earlier:
        earlier.setattr(opening, "MIGRATIONS", MIGRATIONS[:version])
        with closing(open_ledger(profile.database)) as old, old.writing() as connection:
            connection.execute(
                "INSERT INTO memories (id, slot, revision, text, source, created, updated)"
                " VALUES ('abc123', 'text/i like tea', 'r', 'I like tea', 'you said', ?1, ?1)",
                (database.now(),),
            )
    schema = "SELECT sql FROM sqlite_master ORDER BY name"
    with closing(open_ledger(profile.database)) as upgraded, closing(open_ledger(tmp_path / "new")) as new:
        assert upgraded.rows(schema) == new.rows(schema)
        assert [memory.id for memory in Ledger(upgraded).matching("tea", 5)] == ["abc123"]
