import json
import sqlite3
import stat
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from assistant import Assistant
from assistant.errors import AssistantError, InputError
from assistant.jobs.runner import Runner
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from assistant.settings import Settings
from assistant.upkeep import profiles
from assistant.upkeep.backup import back_up
from assistant.upkeep.restore import restore
from tests.library.papers import everything_in
from tests.releases.record import KETTLE, leave_jobs


@pytest.fixture
def profile():
    return Profile.open("ada")


def write(profile, files):
    for name, text in files.items():
        (profile.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (profile.folder / name).write_text(text, encoding="utf-8")


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


async def test_a_backup_of_a_running_assistant_has_its_memories_with_their_history(profile, tmp_path):
    async with Assistant.open(profile="ada", model="none") as me:
        await me.run("Remember that my shoe size is 38")
        await me.run("Remember that my shoe size is 39")
        file, _ = back_up(profile, tmp_path)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    restore(file, "copy")
    async with Assistant.open(profile="copy", model="none") as me:
        assert "39" in (await me.run("What is my shoe size?")).answer
        assert "38" in (await me.run("What was my shoe size before?")).answer


async def test_a_restored_watch_is_paused_and_once_resumed_still_knows_its_price(profile, site, tmp_path):
    async with Assistant.open(profile="ada", headless=True, model="none") as me:
        await leave_jobs(me, site)
    restore(back_up(profile, tmp_path)[0], "copy")
    site.page(KETTLE.format(35), "/kettle")
    async with Assistant.open(profile="copy", headless=True, model="none") as me:
        runner = Runner(me, lambda: datetime.now(UTC) + timedelta(30))
        assert await runner.run_due() == []
        assert (await me.run("Resume watch 2")).status == "done"
        [news] = await runner.run_due()
    assert news.state == "news" and "£55" in news.text and "£35" in news.text


def test_every_file_travels_but_the_browsers_data(profile, tmp_path):
    kept = ["routines/lunch.toml", "downloads/yarn.lock", "documents/cv/Résumé 2026.pdf", "prompts/plan.txt", "new"]
    cookies = ["browser/Default/Cookies", "firefox/cookies.sqlite", "mine/assistant.lock", "mine/Default/Cookies"]
    write(profile, dict.fromkeys(kept, "kept") | dict.fromkeys(cookies, "crumb"))
    (profile.folder / "elsewhere").symlink_to(tmp_path)
    file, manifest = back_up(profile, tmp_path / "ada.zip")
    assert not any(b"crumb" in data for data in members(file).values()) and manifest.left_out == ["elsewhere"]
    copy = restore(file, "copy").profile
    assert [(copy.folder / name).read_text() for name in kept] == ["kept"] * len(kept)


def test_keys_stay_behind_and_the_other_machines_paths_become_comments(profile, tmp_path):
    config = """model = "qwen3.5:4b" # My favourite.
        # api_key = "sk-old"
        ollama_host = "http://ada:sk-host@127.0.0.1:11434"
        browser_executable = "/opt/chrome"
        browser_folder = "/home/ada/chrome"
        embedding_model = "/home/ada/models/mini"
        [vision]
        api_key = "sk-new"
        """
    write(profile, {"config.toml": config})
    file, _ = back_up(profile, tmp_path)
    assert b"sk-" not in members(file)["profile/config.toml"]
    restored = restore(file, "copy")
    settings = Settings.load(restored.profile)
    assert (settings.model, settings.browser_executable, settings.browser_folder) == ("qwen3.5:4b", None, None)
    assert restored.settings_left_out == ["browser_executable", "browser_folder", "embedding_model"]
    assert "# My favourite." in restored.profile.config.read_text()


def test_a_copy_names_the_logins_and_cannot_reach_them(real_keyring, profile, tmp_path):
    Secrets(profile).save(Secret("shop.example", "login", "shop.example", {"username": "ada77", "password": "hunter2"}))
    file, _ = back_up(profile, tmp_path)
    assert not any(b"hunter2" in data or b"ada77" in data for data in members(file).values())
    restored = restore(file, "copy")
    assert [secret.name for secret in restored.manifest.secrets] == ["shop.example"]
    assert Secrets(restored.profile).all() == []
    profiles.erase("copy")
    assert Secrets(profile).get("shop.example")


def test_no_file_and_no_profile_is_replaced(profile, tmp_path):
    write(profile, {"routines/lunch.toml": "old"})
    file, _ = back_up(profile, tmp_path)
    assert back_up(profile, tmp_path)[0] != file
    with pytest.raises(InputError, match="exists already"):
        back_up(profile, file)
    write(profile, {"routines/lunch.toml": "new"})
    with pytest.raises(InputError, match="already a profile"):
        restore(file, None)
    assert (profile.routines / "lunch.toml").read_text() == "new"


def test_a_profile_that_was_only_set_up_is_filled_and_keeps_its_logins(real_keyring, profile, tmp_path):
    write(profile, {"routines/lunch.toml": "old"})
    Secrets(fresh := Profile.open("fresh")).save(Secret("key", "other", None, {"value": "x"}))
    restore(back_up(profile, tmp_path)[0], "fresh")
    assert (fresh.routines / "lunch.toml").exists() and Secrets(fresh).get("key")


def newer_ledger():
    with closing(sqlite3.connect(":memory:")) as ledger:
        ledger.execute("PRAGMA user_version = 999")
        return ledger.serialize()


@pytest.mark.parametrize(
    ("changes", "files", "cause"),
    [
        ({"format": 2}, {}, "has format 2"),
        ({"format": "one"}, {}, "damaged"),
        ({"files": ["gone.txt"]}, {}, "damaged"),
        ({"profile": "../ada"}, {}, "cannot name a profile"),
        ({}, {"../../planted.txt": b"x"}, "outside the profile"),
        ({}, {"..\\planted.txt": b"x"}, "outside the profile"),
        ({}, {"C:/planted.txt": b"x"}, "outside the profile"),
        ({}, {"ledger.sqlite3": b"not a database" * 99}, "its ledger.sqlite3 is damaged"),
        ({}, {"ledger.sqlite3": newer_ledger()}, "has format 999"),
        ({}, {"config.toml": b"format = 7"}, "has format 7"),
    ],
)
def test_a_bad_archive_is_refused_and_leaves_nothing(home, tmp_path, changes, files, cause):
    files = {"first.txt": b"first"} | files
    manifest = {"format": 1, "profile": "ada", "made": "2026-01-01T00:00:00Z", "files": [*files], "secrets": []}
    with zipfile.ZipFile(file := tmp_path / "ada.zip", "w") as archive:
        archive.writestr("backup.json", json.dumps(manifest | changes))
        for name, data in files.items():
            archive.writestr(f"profile/{name}", data)
    with pytest.raises(AssistantError, match=cause):
        restore(file, None)
    assert Profile.all() == [] and everything_in(home) == b""


@pytest.mark.parametrize("spoil", [lambda data: data[:-40], lambda data: data[:70] + b"\0\0\0" + data[73:]])
def test_a_copy_that_was_cut_short_or_garbled_is_refused(profile, tmp_path, spoil):
    file, _ = back_up(profile, tmp_path)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        restore(file, "copy")
    assert Profile.all() == [profile]
