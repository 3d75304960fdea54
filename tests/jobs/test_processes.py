"""Real processes on one profile: side by side, and killed in mid-run."""

import json
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta

from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.store.jobs import ERRAND, Jobs
from assistant.store.permissions import Permissions, Scope
from assistant.store.reports import Reports
from assistant.store.timing import Timing
from tests.faults.running import ASSISTANT, PLAINLY, kill, offspring, output_of, press_ctrl_c, running, said_by, until
from tests.jobs.conftest import METER
from tests.support.web import Reply

YEARLY = Timing(words="every 365 days", seconds=365 * 24 * 3600)


def overdue(database, url):
    """A schedule that was missed for years, on a form that is always allowed."""
    Permissions(database).allow("127.0.0.1", "Click “Send”", [Scope("POST 127.0.0.1/send by “send”", ("reading",))])
    data = {"request": "type 48290 into Reading and click Send", "address": url}
    return Jobs(database).add(ERRAND, "meter", YEARLY, data, due=datetime.now(UTC) - timedelta(days=1000))


def test_with_two_processes_open_a_missed_run_is_sent_once(site):
    with closing(open_ledger(Profile.open().database)) as database:
        overdue(database, site.page(METER))
        with (
            running(*ASSISTANT, "serve", "--port", "0", *PLAINLY) as server,
            running(*ASSISTANT, "serve", "--port", "0", *PLAINLY) as other,
        ):
            for process in (server, other):
                assert "Listening" in process.stdout.readline()
            until(Reports(database).all)
            until(lambda: not offspring(server) and not offspring(other))
            press_ctrl_c(server)
            press_ctrl_c(other)
            output_of(server), output_of(other)
        assert [report.state for report in Reports(database).untold()] == ["done"]
    assert said_by("schedule", "run").strip() == "Nothing is due."
    assert [arrival.text for arrival in site.received()] == ["/send reading=48290"]


def test_a_run_that_is_killed_while_it_sends_is_reported_and_not_sent_again(site):
    is_killed = threading.Event()
    site.replies["/send"] = Reply(lambda _: is_killed.wait(120) and Reply())
    with closing(open_ledger(Profile.open().database)) as database:
        job = overdue(database, site.page(METER))
    with running(*ASSISTANT, "schedule", "run", *PLAINLY) as process:
        until(site.received)
        kill(process)
    is_killed.set()

    told = said_by("schedule", "run", *PLAINLY)
    assert "cut short" in told
    assert "May have been sent to 127.0.0.1: Click “Send”" in told
    assert len(site.received()) == 1
    (listed,) = json.loads(said_by("schedule", "list", "--json"))
    assert listed["id"] == job.id
    assert datetime.fromisoformat(listed["next_run"]) > datetime.now(UTC)
