"""A way forward for a request that is no direct step: a set answer, or the step that it may have meant."""

import difflib
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from assistant.errors import InputError
from assistant.language.requests.kind import wants_action
from assistant.language.requests.steps import Step, parse
from assistant.language.requests.wordings import wordings
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.steps.locating import ANY
from assistant.planner.steps.targets import find
from assistant.task.task import Task
from assistant.text import folded

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_ABILITIES = """\
I run errands in your browser, and send nothing until you say yes. Try:
- remember that my email is ada@example.org
- go to example.com and fill in the form
- submit it
- click Sign up
- what do you know about me?
Steps like these need no model. `assistant skills`, or /skills in the chat, lists them all."""
_LONGEST = 300
_FIRST_WORD_OF_A_STEP = re.compile(r"(?:^|(?<=\band )|(?<=\bthen )|(?<=\bplease )|(?<=[,.;] ))[a-z]{3,}\b", re.I)
_ALIKE = 0.8


def set_answer(task: Task, when: Literal["always", "without_a_model"]) -> str | None:
    """Raises if the answer is that the request belongs somewhere else."""
    for entry, _ in _fitting(task, when):
        if remedy := entry.get("remedy"):
            raise InputError(entry["answer"], remedy.format(profile=task.means.profile.name))
        return entry["answer"].format(abilities=_ABILITIES)
    return None


async def step_meant(task: Task) -> str | None:
    """A direct step that is close to the request, and that the open page allows."""
    if not _may_be_pointed(task):
        return None
    for name in RoutineFolder(task.means.profile.routines).names():
        if folded(task.request).removeprefix("run ") == folded(name):
            return f"run routine {name}"
    for entry, match in _fitting(task, "rewordings"):
        steps = parse(said := match.expand(entry["step"])) or []
        if len(steps) == 1 and await _can_be_done(task, steps[0]):
            return said
    return None if parse(task.request) else respelled(task.request)


def respelled(request: str) -> str | None:
    """The request with a mistyped verb put right, if that makes direct steps of it."""
    if len(request) > _LONGEST:
        return None
    for word in _FIRST_WORD_OF_A_STEP.finditer(request):
        for verb in _verbs_like(word[0].lower()):
            if parse(said := request[: word.start()] + verb + request[word.end() :]):
                return said
    return None


def _may_be_pointed(task: Task) -> bool:
    """Another agent is not told what the page or the profile holds, and a secret is not said back."""
    return not task.caller and len(task.request) <= _LONGEST and not task.means.placeholders.holds_one(task.request)


def _fitting(task: Task, table: str) -> Iterator[tuple[dict[str, str], re.Match[str]]]:
    if _may_be_pointed(task):
        said = re.sub(r"(?i)^please,? |(?<=\w)(?:,? please)?[.!?]*$", "", " ".join(task.request.split()))
        yield from ((entry, match) for entry in _TABLES[table] if (match := re.fullmatch(entry["said"], said, re.I)))


async def _can_be_done(task: Task, step: Step) -> bool:
    tab = task.browser.current
    if control := step.arguments.get("target") or step.arguments.get("field"):
        return bool(tab and find(control, await tab.snapshot(), ANY))
    return bool(tab) or step.skill != "search_site"


def _verbs_like(word: str) -> list[str]:
    if word in _verbs() or wants_action(word):  # "Pay" is no slip for "play".
        return []
    swapped = [verb for verb in _verbs() if sorted(verb) == sorted(word)]
    return swapped + difflib.get_close_matches(word, _verbs(), cutoff=_ALIKE)


@cache
def _verbs() -> list[str]:
    """The words with which direct steps begin."""
    firsts = (wording.example.partition(" ")[0] for wording in wordings())
    return sorted({word for word in firsts if word.isalpha() and word.islower()})
