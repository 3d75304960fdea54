"""Finding a control that is described and not named: "the pencil icon", "Note in the sidebar", "Add to basket"."""

import re
from collections.abc import Iterator
from itertools import groupby, permutations
from pathlib import Path
from typing import Any

from assistant.browser.script import call
from assistant.browser.snapshot import Control, Snapshot
from assistant.language.values.quotations import unquoted
from assistant.planner.steps.targets import find, placed, split_at_place
from assistant.task.skill import Roles
from assistant.text import folded, holds
from assistant.word_lists import WordLists

_WORDS = WordLists(Path(__file__).with_suffix(".toml"))
_CONFIRMING = "Confirm in the dialog"
_SHORTEST_STEM = 4
_AROUND_AN_ICON = re.compile(r"^(?:the|an?) | (?:icon|button|symbol|menu)$")


async def find_described(said: str, snapshot: Snapshot, roles: Roles) -> list[Control]:
    """For words that are no control's name. Quoted ones are meant to the letter, and describe nothing."""
    if unquoted(said) != said:
        return []
    if said == _CONFIRMING:
        return _ways_to_agree(snapshot)
    others = list(_other_wordings(said))
    if said.lower().startswith("my ") and roles.allowed is None:  # Not for a box: "check my email" ticks none.
        others.append(said[len("my ") :])
    for other in others:
        found = find(other, snapshot, roles, loosely=False)
        if found:
            return found
    for what, place in [(said, ""), *split_at_place(said)]:
        selector = _part_of_page(place)
        if selector:
            found = find(what, snapshot, roles) or await _icons(what, snapshot, roles)
            inside = await _ask_about(found, "areInside", selector)
            found = [control for control in found if inside[control]]
        else:
            found = await _icons(what, snapshot, roles)
            if found and place:
                found = placed(found, place, snapshot)
        if found:
            return found
    return []


def _ways_to_agree(snapshot: Snapshot) -> list[Control]:
    """A dialog's yes may be called anything. It is the button that is left beside its no."""
    buttons = [one for one in snapshot.controls if one.in_cover and one.role == "button" and not one.wordless]
    return [one for one in buttons if folded(one.name) and not _WORDS.starts_with(one.name, "refusing")]


def _other_wordings(said: str) -> Iterator[str]:
    for group in _WORDS.entries["same"]:
        for word, other in permutations(group, 2):
            if holds(said, word):
                yield re.sub(rf"\b{word}\b", other, said, flags=re.I)


def _part_of_page(place: str) -> str:
    for names, selector in _WORDS.entries["parts"].items():
        if folded(place).removeprefix("the ") in names.split(", "):
            return str(selector)
    return ""


async def _icons(said: str, snapshot: Snapshot, roles: Roles) -> list[Control]:
    called = _AROUND_AN_ICON.sub("", said.lower())
    marks = [mark for icon in _WORDS.entries["icon"] if called in icon["said"] for mark in icon["marked"]]
    # Any other icon goes by its own word, which a page may inflect: the flag is "Not flagged".
    stem = folded(called) if said.lower().endswith(" icon") and len(called) >= _SHORTEST_STEM else ""
    if not (marks or stem):
        return []
    wordless = [control for control in snapshot.usable_controls if control.wordless and roles.admit(control)]
    pictures = await _ask_about(wordless, "pictures")
    words = {one: folded(f"{one.name} {pictures[one]}") for one in wordless}
    if marks:
        return [one for one in wordless if any(holds(words[one], mark) for mark in marks)]
    return [one for one in wordless if f" {stem}" in f" {words[one]}"]


async def _ask_about(controls: list[Control], question: str, *args: object) -> dict[Control, Any]:
    """What each control's own frame says of it."""
    answers: dict[Control, Any] = {}
    for frame, group in groupby(controls, key=lambda control: control.frame):
        framed = list(group)
        answers.update(zip(framed, await call(frame, question, [one.id for one in framed], *args), strict=True))
    return answers
