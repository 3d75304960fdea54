"""`assistant doctor` finds the parts that are there but do not work, and names each fix."""

import json
from contextlib import closing

import pytest

from assistant.errors import StoreError
from assistant.paths import Profile
from assistant.store.database import Database
from assistant.upkeep.trials import try_folder


def test_each_broken_part_gets_its_own_line_and_fix(command, tmp_path, monkeypatch):
    profile = Profile.open()
    with closing(Database.open(profile.database)):
        pass
    with profile.database.open("r+b") as ledger:
        ledger.seek(4096 * 2)
        ledger.write(b"\xff" * 4096)
    (profile.folder / "library.sqlite3").write_text("no database " * 100)
    (browser := tmp_path / "browser").write_text("#!/bin/sh\nexit 1\n")
    browser.chmod(0o755)
    (embedder := tmp_path / "embedder" / "onnx").mkdir(parents=True)
    for name in ("onnx/model.onnx", "config.json", "tokenizer.json"):
        (embedder.parent / name).write_text("cut short")
    monkeypatch.setenv("ASSISTANT_BROWSER_EXECUTABLE", str(browser))
    monkeypatch.setenv("ASSISTANT_EMBEDDING_MODEL", str(embedder.parent))

    done = command("doctor", "--model", "none", "--json")
    fixes = {finding["part"]: finding["remedy"] for finding in json.loads(done.stdout) if not finding["ok"]}
    assert done.returncode == 1
    assert "backup" in fixes["Ledger"]
    assert "backup" in fixes["Library"]
    assert "browser_executable" in fixes["Browser"]
    assert "Copy the model there again" in fixes["Memory"]


def test_a_home_that_cannot_be_made_is_a_finding_too(command, home):
    home.write_text("a file")
    (finding,) = json.loads(command("doctor", "--json").stdout)
    assert (finding["part"], finding["ok"]) == ("Profile", False)
    assert "ASSISTANT_HOME" in finding["remedy"]


def test_a_profile_that_others_can_open_is_named():
    profile = Profile.open()
    profile.folder.chmod(0o755)
    with pytest.raises(StoreError, match="chmod 700"):
        try_folder(profile)
