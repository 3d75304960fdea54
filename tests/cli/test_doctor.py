"""`assistant doctor` finds the parts that are there but do not work, and names each fix."""

import json
import sys
from contextlib import closing

import pytest

from assistant.errors import BrowserError, StoreError
from assistant.language.facts.statements import keyed
from assistant.memory.ledger import Ledger
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from assistant.settings import Settings
from assistant.upkeep.readiness import describe_browser
from assistant.upkeep.trials import try_folder
from tests.faults.disks import small_disk
from tests.support.terminal import terminal


def test_each_broken_part_gets_its_own_line_and_fix(command, tmp_path, monkeypatch):
    profile = Profile.open()
    with closing(open_ledger(profile.database)):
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


@pytest.mark.parametrize("damage", [b"", b"private-web-assistant/default/12", b"\xff\x00\xfe"])
@pytest.mark.parametrize("fix", ["write the name", "delete"])
def test_a_damaged_keyring_scope_is_named_and_either_fix_works(real_keyring, damage, fix):
    secrets, scope = Secrets(Profile.open()), Profile.open().folder / "keyring-scope"
    secrets.save(pin := Secret("pin", "other", None, {"value": "4711"}))
    name = scope.read_text()
    scope.write_bytes(damage)
    assert f"{scope} is empty or damaged" in secrets.problem()

    if fix == "delete":
        scope.unlink()
        secrets.save(pin)
    else:
        scope.write_text(f"{name}\n")
    assert (secrets.problem(), secrets.all()) == (None, [pin])


@pytest.mark.slow
def test_doing_what_it_says_mends_each_part(command, real_keyring, monkeypatch, tmp_path):
    def faults():
        findings = json.loads(command("doctor", "--model", "none", "--json").stdout)
        return {finding["part"]: finding["remedy"] for finding in findings if not finding["ok"]}

    for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    for variable in ("ASSISTANT_RERANKER_MODEL", "ASSISTANT_VOICE_MODEL"):  # They are slow to load.
        monkeypatch.setenv(variable, str(tmp_path))
    profile = Profile.open()
    profile.config.write_text(f"headless = false\nbrowser_folder = '{profile.config}/in-a-file'\n")
    profile.routines.mkdir()
    files = [profile.database, profile.folder / "library.sqlite3", profile.folder / "keyring-scope"]
    for file in (*files, profile.routines / "bills.toml"):
        file.write_text("damaged " * 100)

    found = faults()
    assert "move it away" in found.pop("Ledger") and "move it away" in found.pop("Library")
    assert "delete the file" in found.pop("Keyring")
    assert "assistant routine delete bills" in found.pop("Routines")
    assert found.pop("Browser")
    assert sys.platform != "linux" or "Remove that setting" in found.pop("Display")

    for file in files:
        file.rename(tmp_path / file.name)
    command("routine", "delete", "bills", "--yes")
    profile.config.write_text("")
    assert faults().keys() == found.keys() <= {"Memory", "Voice"}


@pytest.mark.slow
def test_it_offers_to_move_a_secret_out_of_the_memory(real_keyring, monkeypatch, tmp_path):
    for variable in ("RERANKER_MODEL", "EMBEDDING_MODEL", "VOICE_MODEL", "BROWSER_EXECUTABLE"):  # They are slow to try.
        monkeypatch.setenv(f"ASSISTANT_{variable}", str(tmp_path))
    with closing(open_ledger(Profile.open().database)) as db:
        Ledger(db).keep([keyed("wifi key", "sunshine")], "you said")
        with terminal("doctor", "--model", "none") as shown:
            shown.until_seen("to the keyring? [y/N]")
            assert "sunshine" not in shown.sees
            shown.press("y\r")
            shown.until_seen("Erased them")
        assert Ledger(db).all() == []
    assert [one.fields["value"] for one in Secrets(Profile.open()).all()] == ["wifi key: sunshine"]


def test_a_browser_named_with_a_tilde_that_is_no_users_is_only_not_found():
    with pytest.raises(BrowserError, match="is not a program"):
        describe_browser(Settings(browser_executable="~no-such-user/chrome"))


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["fill", "lock"])
def test_a_disk_that_cannot_be_written_is_named_and_the_other_parts_are_still_checked(
    fault, home, tmp_path, monkeypatch
):
    for variable in ("ASSISTANT_RERANKER_MODEL", "ASSISTANT_VOICE_MODEL"):
        monkeypatch.setenv(variable, str(tmp_path))
    with small_disk(home) as disk:
        disk.says("memory", "add", "My shoe size is 38")
        getattr(disk, fault)()
        findings = {one["part"]: one for one in json.loads(disk.says("doctor", "--model", "none", "--json")[1])}
    assert "disk space" in findings["Profile"]["remedy"]
    assert findings["Ledger"]["ok"] and findings["Chat model"]["ok"]
