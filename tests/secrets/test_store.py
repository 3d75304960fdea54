import json
from contextlib import closing

import pytest
from keyring.backends import null
from typer.testing import CliRunner

from assistant.cli.secret import app
from assistant.errors import InputError, StoreError
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from tests.support.full_disk import full_disk
from tests.support.keyring import choose_backend, gnome_keyring, use_gnome_keyring

LOGIN = Secret("Shop", "login", "example.com", {"username": "ada", "password": "hünter 2"})


def secret(*arguments, typed=""):
    return CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False).stdout


def assert_in_no_file(profile):
    assert not [path for path in profile.folder.rglob("*") if path.is_file() and b"nter 2" in path.read_bytes()]


def assert_kept_for_this_run_only(profile, problem):
    secrets = Secrets(profile)
    assert secrets.save(LOGIN) is False
    assert problem in secrets.problem()
    assert secrets.logins("example.com") == [LOGIN]
    assert Secrets(profile).all() == []
    assert_in_no_file(profile)
    secrets.delete("shop")
    assert secrets.get("shop") is None


@pytest.mark.parametrize("words", [("work", "--kind", "totp"), ("example.com", "--kind", "totp"), ("work",)])
def test_a_key_is_added_to_a_stored_login(real_keyring, words):
    key = "otpauth://totp/Example:ada?secret=JBSWY3DPEHPK3PXP"
    with pytest.raises(InputError, match="no login"):
        secret("add", *words, typed=key)
    secret("add", "work", "--site", "example.com", typed="ada\nhunter2")
    assert "Added" in secret("add", *words, typed=key)
    [login] = Secrets(Profile.open()).all()
    assert (login.name, login.fields) == ("work", {"username": "ada", "password": "hunter2", "totp": key})


def test_a_secret_survives_a_restart_until_deleted(real_keyring, profile):
    assert Secrets(profile).save(LOGIN) is True
    later = Secrets(profile)
    assert later.problem() is None
    assert later.get("shop") == LOGIN
    assert (later.logins("example.com"), later.logins("example.org")) == ([LOGIN], [])
    assert_in_no_file(profile)
    later.delete("Shop")
    assert Secrets(profile).all() == []
    with pytest.raises(InputError, match="no secret named"):
        later.delete("Shop")


def test_profiles_do_not_share_secrets(real_keyring, profile, tmp_path):
    Secrets(profile).save(LOGIN)
    for other in (Profile.open("work"), Profile.open(home=tmp_path / "elsewhere")):
        Secrets(other).save(Secret("key", "other", None, {"value": "x"}))
        assert [found.name for found in Secrets(other).all()] == ["key"]


def test_printing_a_secret_shows_no_value():
    assert "nter" not in f"{LOGIN} {LOGIN!r}"


def test_with_no_keyring_a_secret_lasts_for_the_run(profile):
    assert_kept_for_this_run_only(profile, "No secure keyring")


def test_a_keyring_that_discards_is_not_trusted(profile, monkeypatch):
    choose_backend(monkeypatch, null.Keyring())
    assert_kept_for_this_run_only(profile, "No secure keyring")


def test_a_keyring_that_was_never_set_up_is_reported(profile, monkeypatch):
    with gnome_keyring(set_up=False) as address:
        use_gnome_keyring(monkeypatch, address)
        assert_kept_for_this_run_only(profile, "cannot be opened")


def test_a_locked_keyring_is_reported(profile, monkeypatch):
    with gnome_keyring() as address:
        import secretstorage

        use_gnome_keyring(monkeypatch, address)
        with closing(secretstorage.dbus_init()) as connection:
            secretstorage.get_default_collection(connection).lock()
        assert_kept_for_this_run_only(profile, "locked")


def test_no_connection_to_the_keyring_starts_with_a_call_that_can_abort_its_daemon(real_keyring, profile, monkeypatch):
    from jeepney import HeaderFields
    from jeepney.io.blocking import DBusConnection

    first_calls, send = {}, DBusConnection.send_and_get_reply

    def noted(connection, message, **options):
        if message.header.fields[HeaderFields.destination] == "org.freedesktop.secrets":
            first_calls.setdefault(connection, message.body)
        return send(connection, message, **options)

    monkeypatch.setattr(DBusConnection, "send_and_get_reply", noted)
    secret("add", "Shop", "--site", "https://www.example.com/login", typed="ada\nhunter2\n")
    secret("remove", "shop")
    assert set(first_calls.values()) == {("org.freedesktop.Secret.Service", "Collections")}


def test_the_command_saves_lists_and_removes_a_login(real_keyring, profile):
    secret("add", "Shop", "--site", "https://www.example.com/login", typed="ada\r\nhünter 2\r\n")
    assert Secrets(profile).all() == [LOGIN]
    assert json.loads(secret("list", "--json")) == [{"name": "Shop", "kind": "login", "site": "example.com"}]
    secret("remove", "shop")
    assert secret("list") == ""


def test_the_command_saves_nothing_incomplete(real_keyring, profile):
    with pytest.raises(InputError, match="no password"):
        secret("add", "example.com", typed="ada\n")
    with pytest.raises(InputError, match="--site"):
        secret("add", "shop", typed="ada\nx\n")
    assert Secrets(profile).all() == []


def test_the_command_does_not_pretend_to_save_without_a_keyring():
    with pytest.raises(StoreError, match="Nothing was saved"):
        secret("add", "example.com", typed="ada\nx\n")


def test_profiles_stay_apart_after_a_first_use_on_a_full_disk(real_keyring, profile):
    other = Profile.open("other")
    for one in (profile, other):
        with full_disk():
            problem = Secrets(one).problem()
        assert problem
    assert Secrets(profile).save(Secret("door", "other", None, {"value": "1234"}))
    assert Secrets(other).all() == []
