from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from assistant.jobs.runner import Runner
from assistant.store.jobs import Jobs
from assistant.store.permissions import Permissions
from assistant.store.reports import Reports
from tests.support.inside import parts_in

METER = '<title>Meter</title><form method=post action=/send><label>Reading <input name="reading"></label><button>Send</button></form>'


@dataclass
class Away:
    """An assistant whose clock the test sets."""

    me: object
    now: datetime

    def __post_init__(self):
        self.database = parts_in(self.me).database
        self.jobs, self.reports = Jobs(self.database), Reports(self.database)
        self.runner = Runner(self.me, lambda: self.now)

    async def schedule(self, request, url=None):
        result = await self.me.run(request, url)
        assert result.status == "done", result.answer
        return self.jobs.all()[-1]

    async def at(self, moment):
        self.now = moment
        return await self.runner.run_due()


@pytest.fixture
def away(me):
    away = Away(me, datetime.now(UTC))
    yield away
    me.memory.private = False
    with away.database.writing() as connection:
        connection.execute("DELETE FROM jobs")
        connection.execute("DELETE FROM job_reports")
    for permission in Permissions(away.database).all():
        Permissions(away.database).revoke(permission.id)
