"""Choosing in any list: native, drawn by the page, loaded on opening, searchable or virtualised."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from assistant.approval.intent import stakes_of
from assistant.browser.element import Element, GoneError, NoOptionError, best_matches, only_match
from assistant.browser.script import call
from assistant.browser.settling import settling
from assistant.errors import StepError
from assistant.text import folded, listed

BeforeTyping = Callable[[str], Awaitable[object]]
_MOST_SCROLLS = 400


async def choose(element: Element, wanted: str, *, before_typing: BeforeTyping | None = None) -> str:
    """Choose `wanted`, or each of "a, b and c" where the list takes several. Call this inside `guard.perform`.

    Returns the choice as the list shows it afterwards, or nothing if it does not show it, as a menu does not.
    A list is searched by typing only if `before_typing` is given, which must put the text under the gate's watch.
    """
    kind = await element.call("listKind")
    parts = [part.strip('"“”') for part in re.split(r",\s+(?:and\s+)?|\s+and\s+", wanted)]
    if kind["native"]:
        return await _choose_native(element, wanted, parts if kind["multiple"] else [wanted])
    drawn = _DrawnList(element, before_typing)
    try:
        labels = [await drawn.choose(wanted)]
    except NoOptionError:
        if len(parts) == 1:
            raise
        labels = [await drawn.choose(part) for part in parts]
    shown = await drawn.showing(labels)
    if shown and shown != labels:
        raise StepError(f"{element.name} kept only “{listed(shown)}”.", "Choose one option.")
    return ", ".join(shown)


async def close_list(element: Element) -> None:
    """Many lists save their choice only as they close."""
    with suppress(GoneError):
        if await _is_open(element):
            async with settling(element.frame):
                await element.frame.page.keyboard.press("Escape")
        await close_stubborn_list(element)


async def close_stubborn_list(element: Element) -> None:
    """One that is still open after Escape closes on a click beside it."""
    with suppress(GoneError):
        if await _is_open(element):
            async with settling(element.frame):
                await element.call("clickAway")


async def _is_open(element: Element) -> bool:
    return bool((await element.call("listKind"))["open"])


async def _choose_native(element: Element, whole: str, parts: Sequence[str]) -> str:
    async def select() -> str:
        with suppress(NoOptionError):
            return await element.select([whole])
        return await element.select(parts)

    with suppress(NoOptionError):
        return await select()
    async with settling(element.frame):  # It may fetch its options when it is first touched.
        await element.call("touch")
    return await select()


@dataclass(frozen=True)
class _Option:
    id: str
    label: str
    disabled: bool
    declared: bool
    """The page calls it an option, so it is a value and not a command."""
    kept: bool
    """Chosen already, in a list where another click would drop it."""


@dataclass
class _DrawnList:
    element: Element
    before_typing: BeforeTyping | None
    seen: dict[str, None] = field(default_factory=dict)

    async def choose(self, wanted: str) -> str:
        await self._open()
        try:
            option = await self._find(wanted)
        except StepError:
            await close_list(self.element)
            raise
        if not option.declared and stakes_of(option.label) and not stakes_of(wanted):
            raise StepError(f"“{option.label}” does more than choose.", "Ask for it by its whole name.")
        if not option.kept:
            async with settling(self.element.frame):
                await Element(self.element.frame, option.id, f"“{option.label}”").click()
        await close_list(self.element)
        return option.label

    async def showing(self, labels: list[str]) -> list[str]:
        try:
            texts = [f" {folded(text)} " for text in await self.element.call("listShows")]
        except GoneError:
            return []
        # A closed list often shows less than its option did: "Paris" for "Paris, France".
        return [
            label
            for label in labels
            if any(f" {folded(label)} " in text or f" {folded(label)} ".startswith(text) for text in texts)
        ]

    async def _open(self) -> None:
        element = self.element
        await call(element.frame, "noteShown")
        if not await _is_open(element):
            await self._click_opener()

    async def _click_opener(self) -> None:
        async with settling(self.element.frame):
            await replace(self.element, id=await self.element.call("listOpener")).click()

    async def _coax(self) -> None:
        """Some lists open only to a key. Others had been open without saying so, and the click closed them."""
        if await self._options():
            return
        is_declared = (await self.element.call("listKind"))["declared"]
        if is_declared:
            async with settling(self.element.frame):
                await self.element.call("focus")
                await self.element.frame.page.keyboard.press("Alt+ArrowDown")
        if not await self._options() and (is_declared or await call(self.element.frame, "hasHidden")):
            await call(self.element.frame, "noteShown")
            await self._click_opener()

    async def _find(self, wanted: str) -> _Option:
        self.seen = {}
        if option := await self._drawn(wanted):
            return option
        if self.before_typing and (box := await self.element.call("listSearch")):
            search = replace(self.element, id=box)
            await self.before_typing(wanted)
            await self._search(search, wanted)
            if option := await self._drawn(wanted):
                return option
            if best_matches(wanted, [option.label for option in await self._options()]):
                return await self._best(wanted)
            await self._search(search, "")
        await self._coax()
        return await self._best(wanted)

    async def _search(self, box: Element, text: str) -> None:
        async with settling(box.frame):
            await box.type(text)
            await box.frame.page.keyboard.press("Shift")  # Some lists listen for keys, and this one changes nothing.

    async def _best(self, wanted: str) -> _Option:
        """A near match counts only once the whole list has been seen to hold no better one."""
        self.seen = {}
        if option := await self._scroll_to(wanted):
            return option
        labels = list(self.seen)
        label = labels[only_match(wanted, labels, best_matches(wanted, labels), self.element.name)]
        if option := await self._drawn(label) or await self._scroll_to(label):
            return option
        raise StepError(f"“{label}” is no longer in {self.element.name}.", "Try again.")

    async def _scroll_to(self, label: str) -> _Option | None:
        await self.element.call("scrollOptions", "top")
        for _ in range(_MOST_SCROLLS):
            if option := await self._drawn(label):
                return option
            if not await self.element.call("scrollOptions", "within"):
                async with settling(self.element.frame):  # Reaching the end may fetch more.
                    moved = await self.element.call("scrollOptions", "end")
                if not moved:
                    return await self._drawn(label)
        raise StepError(f"{self.element.name} is too long to look through.", "Narrow it down first.")

    async def _drawn(self, label: str) -> _Option | None:
        options = await self._options()
        self.seen |= dict.fromkeys(option.label for option in options)
        same = [option for option in options if folded(option.label) == folded(label)]
        return next((option for option in same if option.label == label), same[0] if len(same) == 1 else None)

    async def _options(self) -> list[_Option]:
        options = (_Option(**option) for option in await self.element.call("drawnOptions"))
        return [option for option in options if option.label and not option.disabled]
