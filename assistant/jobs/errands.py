"""The kind of job that does a request on a schedule."""

from datetime import timedelta

from assistant.jobs.run import Run

# A machine that has just woken has no network yet.
_PAUSES = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=30))


async def run(run: Run) -> None:
    data, tries = run.job.data, run.job.seen.get("tries", 0)
    if tries:
        await run.note({})
    hosts, may_put_off = data.get("hosts", ()), tries < len(_PAUSES)
    if not await run.errand(data["request"], data["address"], hosts=hosts, may_put_off=may_put_off):
        await run.note({"tries": tries + 1})
        await run.again_in(_PAUSES[tries])
