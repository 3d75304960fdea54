import json

import pytest
from typer.testing import CliRunner

from assistant.cli.history import app
from assistant.errors import InputError
from assistant.events import Result, Review, ReviewedValue
from assistant.secret_patterns import holds_secret, replace_secrets
from assistant.store.history import History
from assistant.store.permissions import Permissions, Scope
from assistant.store.running import RunningTask


def history(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_tasks_are_listed_newest_first(db):
    RunningTask(db).end("first", Result(status="done", answer="Did it.", model_calls=2))
    RunningTask(db).end("second", Result(status="failed", answer="No."))
    assert [(task["request"], task["model_calls"]) for task in json.loads(history("--json"))] == [
        ("second", 0),
        ("first", 2),
    ]
    assert "second" in history("--limit", "1")
    assert "first" not in history("--limit", "1")


def test_a_decision_keeps_the_fields_but_not_their_values(db):
    email = ReviewedValue(field="Email", value="ada@example.com", source="memory")
    review = Review(site="shop.test", action="Click “Join”", destinations=("mail.test",), values=(email,))
    History(db).record_decision(review, False, "wrong list")
    assert "declined  Click “Join” on shop.test\n    Email to mail.test\n    Reason: wrong list" in history("decisions")
    assert "ada@example.com" not in history("decisions", "--json")


def test_secrets_in_a_request_never_reach_the_history(db):
    request = "log in with password hunter2 and pay with 4242 4242 4242 4242"
    RunningTask(db).end(request, Result(status="failed", answer=""))
    assert History(db).tasks()[0].request == "log in with password [secret] and pay with [secret]"


def test_a_permission_covers_one_kind_of_request_on_one_site_until_revoked(db):
    permissions, joining = Permissions(db), Scope("POST /join", ("email", "name"))
    permissions.allow("shop.test", "Join", [joining])
    permissions.allow("shop.test", "Join", [joining])
    assert permissions.allows("shop.test", Scope("POST /join", ("email",)))
    assert not permissions.allows("shop.test", Scope("POST /join", ("passport",)))
    assert not permissions.allows("shop.test", Scope("POST /buy"))
    assert not permissions.allows("other.test", joining)
    assert str(joining) in history("permissions")
    [listed] = json.loads(history("permissions", "--json"))
    assert "will ask again" in history("revoke", str(listed["id"]))
    assert not permissions.allows("shop.test", joining)
    with pytest.raises(InputError, match="no permission"):
        permissions.revoke(listed["id"])


def test_the_profile_can_be_named_before_or_after_the_subcommand(db):
    Permissions(db).allow("shop.test", "Join", [])
    assert "Join" in history("permissions")
    assert history("--profile", "other", "permissions") == history("permissions", "--profile", "other") == ""


@pytest.mark.parametrize(
    "text",
    [
        "my password is correct horse",
        "Wifi password: abc",
        "my password for the bank is abc",
        "abc is my email password",
        "PIN=1234",
        "my card is 4242-4242-4242-4242 12/29",
        "amex 3782 822463 10005",
    ],
)
def test_passwords_and_cards_are_recognised(text):
    assert holds_secret(text)


@pytest.mark.parametrize(
    "text",
    ["my password manager is Bitwarden", "click the password field", "PIN code: 560001", "order 4242424242424241"],
)
def test_lookalikes_are_not_taken_for_secrets(text):
    assert not holds_secret(text)


@pytest.mark.parametrize("name", ["current_password", "card_pin"])
def test_a_secret_is_found_under_a_routines_name_for_it(name):
    request = f"run routine change with {name}: 73912"
    assert holds_secret(request) and "73912" not in replace_secrets(request)
