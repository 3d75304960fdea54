"""Standing jobs and their reports in words, as every door lists them."""

from assistant.store.jobs import Job
from assistant.store.reports import Report
from assistant.store.timing import in_words, local_zone
from assistant.text import to_the_minute

NO_JOBS = "There are no schedules. Say “run routine NAME every Monday at 9”."
NOTHING_WAITS = "Nothing is waiting."
HOW_TO_OPEN = "Say “open waiting item” and its number to prepare one afresh, or see /waiting."
_HEADINGS = {"done": "Done", "failed": "Failed", "news": "News", "waiting": "Waiting"}


def job_line(job: Job) -> str:
    return f"{job.id}. {job.title}: {job.timing.words}. {next_run(job)}"


def next_run(job: Job) -> str:
    if job.lacks_something_forgotten:
        return "It is paused, as it needs something that you had me forget."
    if job.is_paused:
        return "It is paused."
    if not job.due:
        return "Its last run has begun."
    zone = job.timing.zone
    elsewhere = f" ({zone})" if zone and zone != local_zone() else ""
    return f"The next run is on {in_words(job.due, zone)}{elsewhere}."


def waiting_line(item: Report) -> str:
    return f"Waiting item {item.id}, since {to_the_minute(item.at)}: “{item.title}”. {item.text}"


def report_line(report: Report) -> str:
    if report.state == "waiting":
        return waiting_line(report)
    return f"{_HEADINGS[report.state]}, {to_the_minute(report.at)}: “{report.title}”. {report.text}"
