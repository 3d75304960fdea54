import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from assistant.errors import StoreError
from assistant.store import database
from assistant.store.database import Database
from assistant.store.permissions import Permissions
from assistant.store.schema import MIGRATIONS

WRITER = """
import sys, pathlib
from assistant.store.database import Database
from assistant.store.permissions import Permissions
permissions = Permissions(Database.open(pathlib.Path(sys.argv[1])))
for number in range(10):
    permissions.allow(sys.argv[2], str(number))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_the_ledger(db, profile):
    for suffix in ("", "-wal"):
        assert (profile.folder / f"{profile.database.name}{suffix}").stat().st_mode & 0o077 == 0


def test_a_newer_ledger_is_refused_untouched(profile):
    with closing(sqlite3.connect(profile.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = profile.database.read_bytes()
    with pytest.raises(StoreError, match=r"format 999.*Upgrade"):
        Database.open(profile.database)
    assert profile.database.read_bytes() == before


def test_a_damaged_ledger_is_explained_and_left_alone(profile):
    profile.database.write_text("not a database " * 100)
    with pytest.raises(StoreError, match=r"damaged.*backup"):
        Database.open(profile.database)
    assert profile.database.read_text() == "not a database " * 100


def test_an_upgrade_keeps_the_data_and_a_failed_one_changes_nothing(db, profile, monkeypatch):
    Permissions(db).allow("example.com", "Subscribe")
    step = ("ALTER TABLE permissions ADD COLUMN note TEXT",)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, (*step, "DROP TABLE missing")])
    with pytest.raises(StoreError):
        Database.open(profile.database)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, step])
    with closing(Database.open(profile.database)) as upgraded:
        assert [tuple(row) for row in upgraded.rows("SELECT site, note FROM permissions")] == [("example.com", None)]


def test_processes_can_create_and_write_one_ledger_at_once(profile):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, profile.database, site]) for site in "abcd"]
    assert [writer.wait() for writer in writers] == [0, 0, 0, 0]
    with closing(Database.open(profile.database)) as db:
        assert len(Permissions(db).all()) == 40


def test_threads_can_share_one_connection(db):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: Permissions(db).allow("example.com", str(number)), range(40)))
    assert len(Permissions(db).all()) == 40
