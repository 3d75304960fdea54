"""When a standing job is due: once, at an interval, or by the calendar of a time zone."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import tzlocal
from cronsim import CronSim
from dateutil import tz

from assistant.text import spelled


@dataclass(frozen=True, kw_only=True)
class Timing:
    """With neither `seconds` nor `crons`, the job runs once."""

    words: str
    """For people to read, such as "every Monday at 09:00"."""
    seconds: int = 0
    """Between runs, whatever the clocks do."""
    crons: tuple[str, ...] = ()
    """Cron expressions, each of a fixed time of day. The job is due whenever one of them is."""
    days_apart: int = 1
    since: str = ""
    """The first run, if later ones keep in step with it: by `seconds`, or a multiple of `days_apart` after it."""
    zone: str = ""
    """Where `crons` are read, such as "Europe/London". Empty is this machine's."""

    @property
    def repeats(self) -> bool:
        return bool(self.seconds or self.crons)

    def is_as_often_as(self, other: "Timing") -> bool:
        return (self.seconds, set(self.crons), self.days_apart) == (other.seconds, set(other.crons), other.days_apart)

    def after(self, moment: datetime) -> datetime | None:
        """The first run after a moment.

        A time that the clocks skip is run as soon as they have changed, and one that they repeat is run the first time.
        """
        if self.seconds:
            start = (datetime.fromisoformat(self.since) if self.since else moment).astimezone(UTC)
            interval = timedelta(seconds=self.seconds)
            return start + ((moment - start) // interval + 1) * interval
        return min((self._by(cron, moment) for cron in self.crons), default=None)

    def _by(self, cron: str, moment: datetime) -> datetime:
        runs = CronSim(cron, moment.astimezone(zone_named(self.zone)))
        # Asked in the second round of a repeated hour, CronSim answers with the first, which is past.
        return next(run.astimezone(UTC) for run in runs if run.timestamp() > moment.timestamp() and self._counts(run))

    def _counts(self, run: datetime) -> bool:
        return not self.since or (run.date() - datetime.fromisoformat(self.since).date()).days % self.days_apart == 0


def in_words(moment: datetime, zone: str) -> str:
    """As in "Monday 4 January 2027 at 09:00"."""
    local = moment.astimezone(zone_named(zone))
    return f"{local:%A} {spelled(local)} at {local:%H:%M}"


def local_zone() -> str:
    """The name of the user's time zone. Empty if the system gives it none."""
    try:
        tzlocal.reload_localzone()  # The machine may have travelled since the chat was opened.
        return tzlocal.get_localzone_name() or ""
    except (LookupError, ValueError, OSError):
        return ""


def zone_named(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        return tz.tzlocal()
