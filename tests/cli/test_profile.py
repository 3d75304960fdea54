import json

import keyring
import pytest
from filelock import FileLock
from typer.testing import CliRunner

from assistant.cli.app import app
from assistant.errors import BrowserError, InputError, StoreError
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from tests.support.keyring import choose_backend


def assistant(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def names():
    return [profile["name"] for profile in json.loads(assistant("profile", "list", "--json"))]


def test_profiles_are_separate_and_can_be_created_listed_and_deleted():
    assistant("profile", "create", "Work")
    assistant("memory", "add", "I like tea")
    assert assistant("memory", "list", "--profile", "work") == ""
    assert names() == ["default", "work"]
    with pytest.raises(InputError, match="already"):
        assistant("profile", "create", "work")
    with pytest.raises(InputError, match="--yes"):
        assistant("profile", "delete", "work")
    assistant("profile", "delete", "work", "--yes")
    assert names() == ["default"]


@pytest.mark.parametrize("name", ["", "..", "missing"])
def test_a_mistaken_name_deletes_nothing(profile, name):
    with pytest.raises(InputError):
        assistant("profile", "delete", name, "--yes")
    assert names() == ["default"]


def test_a_profile_whose_browser_is_in_use_is_kept(profile):
    profile.browser.mkdir()
    with FileLock(profile.browser / "assistant.lock"), pytest.raises(BrowserError, match="in use"):
        assistant("profile", "delete", "default", "--yes")
    assert names() == ["default"]


def test_deleting_a_profile_removes_its_keyring_entries_and_no_others(real_keyring, profile):
    work, secret = Profile.open("work"), Secret("bank", "other", None, {"value": "hunter2"})
    assert all(Secrets(owner).save(secret) for owner in (profile, work))
    entries = {"service": (work.folder / "keyring-scope").read_text()}
    collection = keyring.get_keyring().get_preferred_collection()
    assert list(collection.search_items(entries))
    assistant("profile", "delete", "work", "--yes")
    assert not list(collection.search_items(entries))
    assert Secrets(profile).all() == [secret]


def test_a_profile_is_kept_while_its_secrets_are_out_of_reach(real_keyring, profile, monkeypatch):
    Secrets(profile).save(Secret("bank", "other", None, {"value": "hunter2"}))
    choose_backend(monkeypatch, keyring.backends.fail.Keyring())
    with pytest.raises(StoreError, match="was kept"):
        assistant("profile", "delete", "default", "--yes")
    assert names() == ["default"]
