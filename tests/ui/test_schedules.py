from contextlib import closing
from datetime import UTC, datetime

from assistant.jobs import runner
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.store.jobs import ERRAND, Jobs
from assistant.store.reports import Reports
from assistant.store.timing import Timing
from tests.jobs.conftest import METER
from tests.ui.driving import chatting


async def test_the_chat_opens_with_what_was_done_runs_what_is_due_and_opens_what_waits(site, monkeypatch):
    monkeypatch.setattr(runner, "ROUND_S", 0.1)
    now, daily = datetime.now(UTC), Timing(words="every 24 hours", seconds=24 * 3600)
    with closing(open_ledger(Profile.open().database)) as ledger:
        data = {"request": "type 48290 into Reading and click Send", "address": site.page(METER)}
        job = Jobs(ledger).add(ERRAND, "send the [b]reading", daily, data, due=now)
        Reports(ledger).add(job, now, "done", "Sent last week.")
        async with chatting() as user:
            await user.until(lambda: "Waiting item 2" in user.transcript)
            assert "“send the [b]reading”. Sent last week." in user.transcript
            assert not site.received()

            await user.send("/waiting")
            await user.until_seen("It needs your yes")
            await user.press("o")
            await user.until_review()
            await user.press("y")
            await user.until(lambda: "model call" in user.transcript)
            assert (len(site.received()), Reports(ledger).waiting(), Reports(ledger).untold()) == (1, [], [])

            await user.send("/schedules")
            await user.until_seen("The next run is on")
            await user.press("p")
            await user.until_seen("It is paused")
            assert Jobs(ledger).get(job.id).is_paused
            await user.press("escape")

            slow = {"request": f"go to {site.page(METER, '/slow')} and wait 300 seconds", "address": ""}
            Jobs(ledger).add(ERRAND, "wait", daily, slow, due=now)
            await user.until(lambda: site.received("/slow"))
            await user.press("escape")
            await user.until(lambda: "It was stopped. Nothing was sent." in user.transcript)
            assert "fault" not in user.transcript
