"""The list of a profile's secrets, within the smallest keyring's limit."""

import json
from itertools import count

import keyring
import pytest

from assistant.errors import StoreError
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from tests.secrets.test_store import secret as command


def login(number):
    return Secret(
        f"zoë at shop{number}.com", "login", f"shop{number}.com", {"username": "zoë", "password": f"p{number}"}
    )


def stored_in_format_1(profile, secrets):
    service = f"private-web-assistant/{profile.name}/0123456789ab"
    (profile.folder / "keyring-scope").write_text(service)
    entries = {f"secret:{one.name}": {**one.label._asdict(), "fields": one.fields} for one in secrets}
    for entry, stored in {**entries, "names": {"entries": [*entries, "secret:never written"]}}.items():
        keyring.set_password(service, entry, json.dumps({"format": 1, **stored}))


def test_2000_logins_import_and_the_right_one_is_found_without_reading_the_others(windows_keyring, tmp_path):
    rows = (f"Shop,https://www.shop{number}.com/login,zoë,p{number}," for number in range(2000))
    (file := tmp_path / "passwords.csv").write_text("\n".join(["name,url,username,password,note", *rows]), "utf-8")
    assert len(json.loads(command("import", str(file), "--json"))["added"]) == 2000
    secrets, windows_keyring.reads = Secrets(Profile.open()), 0
    assert secrets.logins("shop1234.com") == [login(1234)]
    assert windows_keyring.reads < 400
    windows_keyring.reads = 0
    assert secrets.logins("shop7.com") == [login(7)]
    assert windows_keyring.reads < 10
    assert len(secrets.labels()) == 2000
    secrets.delete_all()
    assert windows_keyring.stored == {}


def test_a_list_of_format_1_opens_whole_wherever_its_upgrade_is_cut_short(windows_keyring, profile):
    old = [login(number) for number in range(10, 40)]
    for writes in count():
        windows_keyring.stored, windows_keyring.writes_left = {}, float("inf")
        stored_in_format_1(profile, old)
        windows_keyring.writes_left = writes
        was_saved = Secrets(profile).save(login(99))
        windows_keyring.writes_left = float("inf")
        assert Secrets(profile).all() == old + [login(99)] * was_saved
        if was_saved:
            break
    assert writes > 4


def test_a_change_by_another_process_is_seen(real_keyring, profile):
    one, other = Secrets(profile), Secrets(profile)
    one.save(login(1))
    assert other.all() == [login(1)]
    one.save(login(2))
    other.delete(login(1).name)
    assert one.all() == other.all() == [login(2)]


def test_a_secret_that_the_keyring_refuses_is_not_listed(windows_keyring, profile):
    with pytest.raises(StoreError):
        Secrets(profile).save_all([login(1), Secret("long", "other", None, {"value": "x" * 2000})])
    assert Secrets(profile).labels() == [login(1).label]
