"""Telling a request for later from one for now: "every Monday at 9, pay the cleaner" from "book a table at 9"."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from assistant.errors import InputError
from assistant.language.requests.deeds import deed_in
from assistant.language.requests.steps import parse
from assistant.language.requests.wants import is_question
from assistant.language.values.timings import When, when_in
from assistant.text import clipped
from assistant.word_lists import WordLists

_WORDS = {
    name: re.compile(expression, re.I)
    for name, expression in WordLists(Path(__file__).with_suffix(".toml")).entries.items()
}
_MOST_WORDS = 16
_TAKE_NO_TEXT = ("click", "download", "open", "open_page", "open_site", "check")
_Read = Callable[[str], When | None]


@dataclass(frozen=True)
class Later:
    request: str
    said: str
    """The words that say when."""
    when: When
    is_sure: bool = True
    """If not, those words may be part of the request, as in "add a meeting every Monday at 9"."""
    is_likely: bool = True


@dataclass(frozen=True)
class Upkeep:
    """A request about the schedules that there are."""

    verb: str
    number: str = ""


def may_be_for_later(request: str) -> bool:
    return bool(_WORDS["cue"].search(request))


def later_in(request: str, now: datetime, zone: str) -> Later | None:
    """Raises `InputError` for a request that is plainly for later, and whose time cannot be used."""
    text = _WORDS["politeness"].sub("", request.strip())
    read = partial(when_in, now=now, zone=zone)
    later = _time_first(text, read) or _routine_first(text, read) or _time_last(text, read)
    return None if later and _WORDS["watching"].match(later.request) else later


def upkeep_in(request: str) -> Upkeep | None:
    text = _WORDS["politeness"].sub("", request.strip()).rstrip(".?!")
    for verb in ("list", "waiting", "pause", "resume", "delete", "open", "dismiss"):
        if said := _WORDS[verb].fullmatch(text):
            return Upkeep(verb, said.groupdict().get("number", ""))
    return None


def _time_first(text: str, read: _Read) -> Later | None:
    for gap in reversed(list(re.finditer(r"[,:]?\s+", text[:200]))[:_MOST_WORDS]):
        said, rest = text[: gap.start()], _WORDS["politeness"].sub("", text[gap.end() :])
        is_set_apart = gap[0][0] in ",:"
        is_a_question = is_set_apart and is_question(rest) and bool(_WORDS["repeating"].search(said))
        if not (_WORDS["opening"].match(said) and (is_a_question or _is_an_order(rest))):
            continue
        when = read(said)
        if when and (when.timing.repeats or when.names_a_time or _WORDS["routine"].match(rest)):
            return Later(rest, said, when, is_sure=when.timing.repeats or not _WORDS["has_own_time"].match(rest))
    said, _, rest = text.partition(",")
    if _WORDS["repeating"].match(said) and not _WORDS["a_fact"].search(said) and _is_an_order(rest.strip()):
        raise InputError(
            f"I cannot read “{clipped(said, 100)}” as a schedule, so nothing was done.",
            "Say it like “every Monday at 9”, “every 2 days at 17:30” or “on the first of each month”.",
        )
    return None


def _routine_first(text: str, read: _Read) -> Later | None:
    """The time may follow the routine's name, or its parameters."""
    if not (routine := _WORDS["routine"].match(text)):
        return None
    text = f"run routine {text[routine.end() :].rstrip('.!')}"
    named, joint, given = text.partition(" with ")
    if (later := _ending(named, read)) and later.request != "run routine":
        return replace(later, request=f"{later.request}{joint}{given}")
    if not given or not (later := _ending(text, read)) or later.request.endswith((":", "=")):
        return None
    is_sure = bool(_WORDS["whole_value"].search(text[: len(later.request) + 1]))
    return replace(later, is_sure=is_sure, is_likely=is_sure)


def _time_last(text: str, read: _Read) -> Later | None:
    with suppress(InputError):
        later = _ending(text.rstrip(".!"), read)
        if not (later and later.when.timing.repeats and _is_an_order(later.request)) or _WORDS["routine"].match(text):
            return None
        steps = parse(text)
        is_a_value = steps and steps[-1].skill not in _TAKE_NO_TEXT
        if not (is_a_value or _WORDS["leads_on"].search(later.request)):
            return replace(later, is_sure=False, is_likely=False)
    return None


def _ending(text: str, read: _Read) -> Later | None:
    """By the longest run of last words that is a time."""
    for gap in list(re.finditer(r",?\s+", text))[-_MOST_WORDS:]:
        if when := read(said := text[gap.end() :]):
            return Later(text[: gap.start()], said, when)
    return None


def _is_an_order(text: str) -> bool:
    if _WORDS["a_fact"].match(text):
        return False
    return bool(_WORDS["order"].match(text) or deed_in(text))
