"""Finding and working the parts of a travel search form. Nothing here is watched, so give it nothing private."""

import asyncio
import re
from collections.abc import Callable, Collection
from pathlib import Path

from assistant.approval.intent import Intent, stakes_of
from assistant.approval.wording import mentions
from assistant.browser.element import Element, best_matches
from assistant.browser.script import call
from assistant.browser.settling import settling
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.forms.answers.passports import spaced
from assistant.guard.perform import inspect, perform
from assistant.skills.controls.basic import check, click
from assistant.skills.controls.lists import select_option
from assistant.task.task import Task
from assistant.text import folded
from assistant.word_lists import WordLists

_WORDS = WordLists(Path(__file__).with_name("trip_words.toml"), spaced)
_TYPED = ("textbox", "combobox", "searchbox")
_PRESSED = ("button", "clickable")
_MOST_TRAVELLERS = 20
_SUGGESTION_LOOKS, _BETWEEN_LOOKS_S = 10, 0.1


class TripForm:
    """Each control is looked for when it is needed, since such forms redraw themselves at every choice."""

    def __init__(self, task: Task) -> None:
        self._task = task

    async def place(self, end: str) -> Control | None:
        """`end` is "origin" or "destination"."""
        other = "destination" if end == "origin" else "origin"

        def fits(name: str) -> bool:
            return _WORDS.mentions(name, end) and not _WORDS.mentions(name, other, "dated") and len(name.split()) < 9

        return await self._find((*_TYPED, "select"), fits) or await self._find(
            _PRESSED, lambda name: fits(name) and not mentions(name, "searching", "browsing") and not stakes_of(name)
        )

    async def day(self, leg: str) -> Control | None:
        """`leg` is "leaving" or "back"."""

        def fits(name: str) -> bool:
            is_place = _WORDS.mentions(name, "origin", "destination") and not _WORDS.mentions(name, "dated")
            return (
                _WORDS.mentions(name, leg) and not is_place and not (leg == "leaving" and _WORDS.mentions(name, "back"))
            )

        typed = await self._find(("date", *_TYPED), fits)
        return typed or await self._find(
            _PRESSED, lambda name: fits(name) and not _WORDS.is_exactly(name, "round_trip")
        )

    async def sender(self, beside: Control) -> Control | None:
        buttons = [button for button in await call(beside.frame, "senders", beside.id) if not stakes_of(button["name"])]
        named = [button for button in buttons if mentions(button["name"], "searching")]
        if found := named or [button for button in buttons if button["submits"]]:
            return Control(beside.frame, found[0]["id"], "button", found[0]["name"])
        return await self._find((*_PRESSED, "link"), lambda name: mentions(name, "searching"))

    async def enter_place(self, box: Control, place: str) -> list[str]:
        """Enter a place, and return it as the site calls it. If several of its suggestions fit, return those."""
        element, fitting = Element.of(box), [place]

        async def enter() -> None:
            nonlocal fitting
            listed = box.options if box.role == "select" else await element.call("suggested")
            if not listed:
                fitting = await self._pick_suggestion(element, place, is_typed=box.role in _TYPED)
            elif len(fitting := _fitting(place, listed)) == 1:
                await (element.select(fitting) if box.role == "select" else element.type(fitting[0]))

        await perform(self._task, box.frame, Intent(f"Set {box} to {place}", "type", await inspect(element)), enter)
        if not fitting:
            raise StepError(f"{box} offers nothing for “{place}”.", "Name another city, or an airport's code.")
        return fitting

    async def choose_way(self, *, returns: bool) -> bool:
        """False if the form has no such choice."""
        way = "round_trip" if returns else "one_way"
        if tick := await self._find(("radio", "checkbox", "switch"), lambda name: _WORDS.is_exactly(name, way)):
            await check(self._task, tick)
        elif tick := await self._find(
            ("checkbox", "switch"), lambda n: _WORDS.is_exactly(n, "one_way") or _WORDS.is_exactly(n, "round_trip")
        ):
            await check(self._task, tick, on=False)
        elif offer := await self._offering(lambda option: _WORDS.is_exactly(option, way)):
            await select_option(self._task, *offer)
        elif await self._find(("tab", *_PRESSED), lambda name: _WORDS.is_exactly(name, "one_way")):
            if button := await self._find(("tab", *_PRESSED), lambda name: _WORDS.is_exactly(name, way)):
                await click(self._task, button)
        else:
            return False
        return True

    async def choose_cabin(self, cabin: str) -> None:
        def fits(name: str) -> bool:
            return folded(name).removesuffix(" class") == folded(cabin)

        if tick := await self._find(("radio",), fits):
            await check(self._task, tick)
        elif offer := await self._offering(fits):
            await select_option(self._task, *offer)
        elif box := await self._find(("combobox", *_PRESSED), lambda name: _WORDS.mentions(name, "cabin")):
            await select_option(self._task, box, cabin)
        else:
            raise StepError(f"This form offers no “{cabin}” class.", "Search without it.")

    async def count(self, adults: int, children: int) -> bool:
        """Set how many travel, in lists, boxes or steppers, also in a pop-up. False if the form does not ask."""
        opener = None
        if not await self._set_count("adults", adults):
            opener = await self._find(
                (*_PRESSED, "combobox", "textbox"), lambda name: _WORDS.mentions(name, "travellers", "adults")
            )
            if not opener:
                return False
            await click(self._task, opener)
            if not await self._set_count("adults", adults):  # It opens a plain list of numbers.
                await click(self._task, opener)
                await select_option(self._task, opener, str(adults + children))
                return True
        if not await self._set_count("children", children) and children:
            await self._set_count("adults", adults + children)
        if opener:
            done = await self._find(_PRESSED, lambda name: folded(name) in ("done", "apply", "ok", "close"))
            element = Element.of(done or opener)
            await perform(self._task, opener.frame, Intent("Close the list of travellers", "type"), element.click)
        return True

    async def _set_count(self, who: str, wanted: int) -> bool:
        def fits(name: str) -> bool:
            others = {"adults", "children", "infants"} - {who}
            return _WORDS.mentions(name, who) or (
                who == "adults" and _WORDS.mentions(name, "travellers") and not _WORDS.mentions(name, *others)
            )

        box = await self._find(("select", "spinbutton", "textbox"), fits)
        if box and box.role == "select":
            option = next((each for each in box.options if re.match(rf"{wanted}\b", each)), str(wanted))
            await select_option(self._task, box, option)
            return True
        for _ in range(_MOST_TRAVELLERS):
            if not (steps := await self._stepper(fits)):
                break
            count, buttons = steps
            if count == wanted:
                return True
            if button := buttons.get("more" if count < wanted else "fewer"):
                await perform(self._task, button.frame, Intent(f"Click {button}", "type"), Element.of(button).click)
        else:
            raise StepError(f"This form will not take {wanted} {who}.", "Search for fewer travellers.")
        if box and "readonly" not in box.states:
            await perform(
                self._task, box.frame, Intent(f"Set {box}", "type"), lambda: Element.of(box).type(str(wanted))
            )
            return True
        return False

    async def _stepper(self, fits: Callable[[str], bool]) -> tuple[int, dict[str, Control]] | None:
        count, buttons = 0, dict[str, Control]()
        for button in await self._controls(_PRESSED):
            shown = {button.name.strip(), button.caption.strip()}
            is_more = "+" in shown or _WORDS.mentions(button.name, "more")
            if is_more or shown & {"-", "−", "–"} or _WORDS.mentions(button.name, "fewer"):
                row = await Element.of(button).call("stepper")
                named = _WORDS.mentions(button.name, "adults", "children", "infants")
                if row and fits(button.name if named else row["row"]):
                    count = count if buttons else row["count"]
                    buttons.setdefault("more" if is_more else "fewer", button)
        return (count, buttons) if buttons else None

    async def _pick_suggestion(self, element: Element, place: str, *, is_typed: bool) -> list[str]:
        await call(element.frame, "noteShown")
        async with settling(element.frame):
            await element.click()
        search = await element.call("listSearch") or (element.id if is_typed else None)
        box = Element(element.frame, search, element.name) if search else None
        for text in _searches(place):
            if box:
                async with settling(element.frame):
                    await box.type_keys(text)
            options = await _suggestions(element, place)
            if fitting := _fitting(place, options):
                break
        if len(fitting) == 1:
            async with settling(element.frame):
                await Element(element.frame, options[fitting[0]], f"“{fitting[0]}”").click()
        elif box and not options and not await (await box.handle()).get_attribute("aria-autocomplete"):
            await box.type(place)  # A plain box takes the name as it is.
            return [place]
        else:
            await element.frame.page.keyboard.press("Escape")
        return fitting

    async def _offering(self, fits: Callable[[str], bool]) -> tuple[Control, str] | None:
        lists = await self._controls(("select",))
        return next(((box, option) for box in lists for option in box.options if fits(option)), None)

    async def _find(self, roles: Collection[str], fits: Callable[[str], bool]) -> Control | None:
        """By its name, else by what else it is called."""
        controls = [control for control in await self._controls(roles) if "disabled" not in control.states]
        named = (control for control in controls if fits(control.name))
        unnamed = (c for c in controls if not _has_a_part(c.name) and any(map(fits, c.aliases)))
        return next(named, None) or next(unnamed, None)

    async def _controls(self, roles: Collection[str]) -> list[Control]:
        tab = await self._task.tab()
        return [control for control in (await tab.snapshot()).usable_controls if control.role in roles]


async def _suggestions(box: Element, place: str) -> dict[str, str]:
    """Their ids by their labels. A list waits for a pause in the typing before it even asks its server."""
    for _ in range(_SUGGESTION_LOOKS):
        options = {one["label"]: one["id"] for one in await box.call("drawnOptions") if not one["disabled"]}
        if _fitting(place, options):
            break
        async with settling(box.frame):
            await asyncio.sleep(_BETWEEN_LOOKS_S)
    return options


def _has_a_part(name: str) -> bool:
    return _WORDS.mentions(name, "origin", "destination", "leaving", "back", "travellers", "adults", "children")


def _searches(place: str) -> list[str]:
    """For "Dublin Airport (DUB)": its code, then the name without what a site may leave out."""
    name = re.sub(r"(?i)\s*\(.*|,.*| (?:international|airport)\b", "", place)
    return list(dict.fromkeys([*re.findall(r"\b[A-Z]{3}\b", place), name]))


def _fitting(place: str, labels: Collection[str]) -> list[str]:
    offered = list(labels)
    for text in (place, *_searches(place)):
        coded = [label for label in offered if len(text) == 3 and re.search(rf"\b{re.escape(text.upper())}\b", label)]
        if found := coded or [offered[index] for index in best_matches(text, offered)]:
            return [label for label in found if _WORDS.mentions(label, "whole_city")][:1] or found
    return []
