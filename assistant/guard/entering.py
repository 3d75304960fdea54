"""Putting a value into a page. The gate hears of every value before the page does."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

from assistant.approval.gate import Entry
from assistant.approval.marks import Contents, hints_of, identifies, marks_of
from assistant.approval.sites import site_of
from assistant.approval.sources import Origin, Source
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.sensitive_facts import ask_before_entering
from assistant.language.facts.statements import SUBMISSION
from assistant.memory import Memory
from assistant.task.task import Task
from assistant.text import holds, words

_PHRASE_WORDS = 3
_NAME_KINDS = ("name", "given-name", "family-name")


def new_entry(tab: Tab, element: Element, field: str, text: str, source: Source, *, secret: bool = False) -> Entry:
    """A typed value, watched unless it is too short or common to identify anyone."""
    watched = len("".join(words(text))) >= 4 if secret else identifies(text)
    marks = marks_of(text) if watched else frozenset()
    return Entry(field, text, source, tab.family, element.frame.url, element.id, marks, secret=secret, typed=True)


def note_choice(task: Task, tab: Tab, element: Element, field: str, text: str, source: Source) -> Entry:
    """A choice among the page's own options is reviewed, but is no secret from the site that offered it."""
    choice = Entry(field, text, source, tab.family, element.frame.url, element.id)
    task.browser.gate.enter(choice)
    return choice


def watch_choice(task: Task, choice: Entry, text: str) -> None:
    """Call this before `text` is typed to find a choice in its list. The list's own site may look it up, unasked."""
    site, contents = site_of(choice.address), Contents(text)
    others = (entry for entry in task.browser.gate.entries if entry is not choice and site not in entry.known_to)
    # What a site knows of the latest entry it may have of any earlier one with that text.
    if not any(contents.hold(entry.marks) for entry in others):
        choice.known_to.add(site)
    if identifies(text):
        choice.marks |= marks_of(text)


async def watch(task: Task, tab: Tab, element: Element, entries: Sequence[Entry]) -> None:
    """Start watching values that are about to be typed into `element`'s frame."""
    await ask_before_entering(task, site_of(element.frame.url) or tab.site, entries)
    gate = task.browser.gate
    plain = [entry for entry in entries if entry.marks and not entry.secret]
    site = site_of(element.frame.url)
    if plain and site:
        served = await call(element.frame, "served", [entry.text for entry in plain])
        cookies = await tab.page.context.cookies(element.frame.url)
        in_cookies = Contents(json.dumps([cookie["value"] for cookie in cookies]))
        # What the page shows may be an echo of what was typed into it a moment ago.
        ours = Contents("\n".join(e.text for e in gate.entries if e.left_at is None and site not in e.known_to))
        for entry, was_served in zip(plain, served, strict=True):
            if (was_served or in_cookies.hold(entry.marks)) and not ours.hold(entry.marks):
                entry.known_to.add(site)
    for entry in entries:
        if entry.secret:
            task.parts.placeholders.hide(entry.text)
        gate.enter(entry)


async def type_entry(element: Element, entry: Entry) -> str:
    """Type a watched value, and return what the field holds."""

    def watch_beginnings(keys: str) -> None:
        if entry.marks:
            beginnings = (keys[:length] for length in range(4, 30))
            entry.marks = entry.marks.union(*(marks_of(text) for text in beginnings if identifies(text)))

    return await element.type(entry.text, before_keys=watch_beginnings)


def refuse_foreign_frame(tab: Tab, origin: str, name: str) -> None:
    if site_of(origin) != tab.site:
        raise StepError(
            f"{name} is in a frame of {site_of(origin) or 'no site'}, and the page is on {tab.site}.",
            "Secrets are typed only on their own site.",
        )


async def source_of(task: Task, text: str) -> Source:
    if task.user_said(text):
        return Source(Origin.REQUEST)
    for memory in await task.parts.memory.all():
        if memory.value and words(memory.value) == words(text):
            return Source(Origin.MEMORY, memory.key or "")
    if text in task.notes.copied:
        return task.notes.copied[text]
    if holds(task.notes.highlighted, text):
        return Source(Origin.HIGHLIGHTED)
    if task.authority.caller and not task.usage.model_calls:
        return Source(Origin.CALLER)
    if not task.authority.is_delegated:
        return Source(Origin.REQUEST)
    return Source(Origin.DRAFTED if task.usage.model_calls else Origin.ROUTINE)


async def remembered_in(task: Task, tab: Tab, text: str, field: str) -> list[Entry]:
    """The private values inside a search or an address: memories, and what was typed into pages."""
    contents = Contents(text)
    private = [
        (phrase, Source(Origin.MEMORY, memory.key or memory.text), False)
        for memory in await task.parts.memory.all()
        if contents.may_hold(_hints(memory))
        for phrase in _telling_phrases(memory)
        # The user's own search may share a few words with a preference without giving anything away.
        if memory.value or not task.user_said(phrase)
    ]
    private += [
        (entry.text, entry.source, entry.secret) for entry in task.browser.gate.entries if entry.marks and entry.unsent
    ]
    found: list[Entry] = []
    for phrase, source, secret in private:
        if not identifies(phrase):
            continue
        marks = marks_of(phrase)
        if not contents.hold(marks):
            continue
        # A whole value comes before its parts, and stands for them.
        is_covered = any(entry.source == source and holds(entry.text, phrase) for entry in found)
        if not is_covered:
            found.append(Entry(field, phrase, source, tab.family, tab.page.url, None, marks, secret=secret))
    return found


@lru_cache(maxsize=30_000)
def _hints(memory: Memory) -> frozenset[str]:
    """Each page's address is checked against every memory, and these rule out nearly all."""
    return frozenset(hint for phrase in _telling_phrases(memory) for hint in hints_of(phrase))


def _telling_phrases(memory: Memory) -> list[str]:
    if memory.kind == SUBMISSION:
        return []  # It is made of a site's own name and words.
    if not memory.value:
        said = words(memory.text)
        return [memory.text, *(" ".join(said[i : i + _PHRASE_WORDS]) for i in range(1, len(said) - _PHRASE_WORDS + 1))]
    if re.match(r"https?://", memory.value):
        return []  # A remembered address is there to be opened.
    parts = memory.value.split() if memory.kind in _NAME_KINDS else memory.value.split(",")
    return [memory.value, *(part.strip() for part in parts)]
