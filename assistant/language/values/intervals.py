"""How long to wait between two runs: "10 minutes", "other hour", "half a day"."""

import re

from assistant.language.values.days import COUNT, count_of
from assistant.text import counted

_SECONDS = {"sec": 1, "min": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_SAID_BACK = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_INTERVAL = re.compile(
    rf"(?:(?P<count>other|half(?: an?)?|\d{{4}}|{COUNT}) )?(?P<unit>{'|'.join(_SECONDS)})(?:ond|ute)?s?"
)


def seconds_in(phrase: str) -> int | None:
    """Of what follows "every" or "in". None unless the whole phrase is read."""
    said = _INTERVAL.fullmatch(phrase.lower())
    if not said:
        return None
    length, count = _SECONDS[said["unit"]], said["count"] or "one"
    if count.startswith("half"):
        return length // 2
    return length * (2 if count == "other" else count_of(count))


def every(count: int, unit: str) -> str:
    return f"every {unit if count == 1 else counted(count, unit)}"


def how_often(seconds: int) -> str:
    """In the largest unit that fits, as in "every 2 hours"."""
    unit = next(unit for unit, length in _SAID_BACK.items() if seconds % length == 0)
    return every(seconds // _SAID_BACK[unit], unit)
