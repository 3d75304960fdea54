from contextlib import closing

import pytest

from assistant.paths import Profile
from assistant.store.database import Database


@pytest.fixture
def profile():
    return Profile.open()


@pytest.fixture
def db(profile):
    with closing(Database.open(profile.database)) as database:
        yield database
