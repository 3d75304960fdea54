"""Stored logins for the shared assistant."""

import pytest

from assistant.demo.bank import KEY, PASSWORD
from assistant.secrets import Secret
from tests.support.inside import parts_in


def customer(user="ada", **more):
    """One of the practice bank's."""
    fields = {"username": user, "password": PASSWORD, "totp": KEY, **more}
    return Secret(f"{user} at 127.0.0.1", "login", "127.0.0.1", {k: v for k, v in fields.items() if v})


@pytest.fixture
def secrets(me):
    """With no keyring, these last for the run."""
    kept, sessions = parts_in(me).secrets, parts_in(me).sessions
    yield kept
    for secret in kept.all():
        kept.delete(secret.name)
    sessions.by_site.clear()
    sessions.spent_codes.clear()
    sessions.begun = None
