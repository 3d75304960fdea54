"""Operating one element as a person would, and reading back what it then holds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from playwright.async_api import ElementHandle, Frame
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from assistant.browser.keys import LINE_START
from assistant.browser.script import call, handle_of
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.language.values.edits import Edit
from assistant.language.values.masks import has_blanks, is_blank_mask, is_same_amount, is_same_phone, keystrokes
from assistant.text import clipped, folded, listed, words

_CLICK_PATIENCE_MS = 1500
_LONGEST_SEGMENT = 4


class GoneError(StepError):
    """The element is no longer on the page."""


class NoOptionError(StepError):
    """The list offers nothing that fits."""


class ReadOnlyError(StepError):
    """The field takes no typing, though a picker may set it."""


class CoveredError(StepError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is covered or hidden.", "Close what is in front of it.")


class DisabledError(StepError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is disabled.", "Something else on the page must come first.")


@dataclass(frozen=True)
class Element:
    frame: Frame
    id: str
    name: str

    @classmethod
    def of(cls, control: Control) -> "Element":
        return cls(control.frame, control.id, str(control))

    async def call(self, operation: str, *args: object) -> Any:
        try:
            reply = await call(self.frame, operation, self.id, *args)
        except PlaywrightError as error:
            if self.frame.is_detached() or "context was destroyed" in error.message:
                raise self.gone() from None
            raise
        if "gone" in reply:
            raise self.gone()
        return reply.get("result")

    def gone(self) -> GoneError:
        return GoneError(f"{self.name} is no longer on the page.", "Read the page again.")

    async def handle(self, *, surface: bool = False) -> ElementHandle:
        """With `surface`, what a person would point at in place of a hidden field."""
        handle = None if self.frame.is_detached() else await handle_of(self.frame, self.id, surface=surface)
        if not handle:
            raise self.gone()
        return handle

    async def click(self, *, button: Literal["left", "right"] = "left", times: int = 1) -> None:
        handle = await self.handle(surface=True)
        try:
            await handle.click(button=button, click_count=times, no_wait_after=True, timeout=_CLICK_PATIENCE_MS)
        except PlaywrightTimeoutError as error:
            if (
                "performing click action" in error.message.rpartition("retrying")[2]
                and "intercepts" not in error.message
            ):
                return  # The click landed, and the page is busy with it.
            if "not enabled" in error.message:
                raise DisabledError(self.name) from None
            if (button, times) != ("left", 1) or not await self.call("reachable"):
                raise CoveredError(self.name) from None
            # It overlaps a neighbour or never stops moving; the keyboard would still reach it.
            await self.call("activate")
        except PlaywrightError as error:
            if "not attached" in error.message:
                raise self.gone() from None
            if not self.frame.page.is_closed():
                raise

    async def type(self, text: str, *, before_keys: Callable[[str], None] = lambda _: None) -> str:
        """Replace the field's text, and return what it holds then. `before_keys` hears of what is typed key by key.

        A field that takes only a part of the text is put back as it was, and that part is returned.
        """
        before = await self.held(or_else="")
        held = await self._enter(text, before_keys)
        if text and not is_same_value(held, text):
            await self.put_back(before)
        return held

    async def put_back(self, text: str) -> None:
        """Undo typing. Half a value is worse than none."""
        with suppress(StepError):
            if await self.call("held") != text:
                await self._enter("" if is_blank_mask(text) else text, lambda _: None)
                await self.call("blur")

    async def _enter(self, text: str, before_keys: Callable[[str], None]) -> str:
        keyboard = self.frame.page.keyboard
        takes_keys = await self._ready_to_type(text)
        if takes_keys:
            await self._overtype(text)
        held = first = await self._held_whole(text)
        # Input masks that follow the keys throw away text that arrives whole.
        for keys in keystrokes(text) if takes_keys and "\n" not in text else ():
            if is_same_value(held, text):
                break
            await self._ready_to_type(text)
            before_keys(keys)
            await keyboard.press("Delete")
            await keyboard.press(LINE_START)
            await keyboard.type(keys)
            held = await self._held_whole(text)
            first = held if keys == text else first
        return held if is_same_value(held, text) else first

    async def _held_whole(self, text: str) -> str:
        """A mask drops the blanks of what is optional, such as an extension, once the cursor has left."""
        held = await self.held(or_else=text)
        if text and has_blanks(held, text) and "".join(words(text)) in "".join(words(held)):
            await self.call("blur")
            return await self.held(or_else=text)
        return held

    async def type_keys(self, text: str) -> None:
        """Replace the field's text key by key, so that a field which refuses the keyboard stays as it is."""
        if await self._ready_to_type(text):
            await self.frame.page.keyboard.press("Delete")
            await self.frame.page.keyboard.type(text)

    async def edit(self, edits: Sequence[Edit], result: str) -> None:
        """Type over parts of the text, so that the rest keeps its links and formatting. `result` is the new whole."""
        for edit in sorted(edits, key=lambda edit: -edit.start):
            if not await self._ready_to_type(result):
                return
            selected = await self.call("selectPart", edit.start, edit.end)
            if selected == "refused":
                raise StepError(f"{self.name} does not let the cursor be placed.", "Make this edit by hand.")
            if selected == "whole":
                await self._overtype(result)
                return
            await self._overtype(edit.text)

    async def _overtype(self, text: str) -> None:
        keyboard = self.frame.page.keyboard
        await (keyboard.insert_text(text) if text else keyboard.press("Delete"))

    async def held(self, *, or_else: str) -> str:
        """What the field holds. A field that submits itself may be gone by now."""
        try:
            return str(await self.call("held"))
        except GoneError:
            return or_else

    async def _ready_to_type(self, text: str) -> bool:
        """False for a field that takes its text whole and not by keys, which has then been given it."""
        state = await self.call("readyToType", text)
        if state == "segments":
            await self._type_segments(text)
            return False
        if state == "code":
            await self.call("writeCode", text)
            return False
        if state in ("readonly", "unfocused", "untypable"):  # Some fields wake up only when they are clicked.
            await self.click()
            state = await self.call("readyToType", text)
        if state == "readonly":
            raise ReadOnlyError(f"{self.name} does not take typing.", "Choose its value with the picker that it opens.")
        if state == "disabled":
            raise DisabledError(self.name)
        if state not in ("ready", "set"):
            raise StepError(f"{self.name} cannot be typed into.", "Name a text field.")
        return bool(state == "ready")

    async def _type_segments(self, value: str) -> None:
        keyboard = self.frame.page.keyboard
        for segment, keys in await self.call("segmentKeys", value):
            # Some take a digit at a time, and Backspace in an empty one moves to its neighbour.
            for _ in range(0 if keys else _LONGEST_SEGMENT):
                await call(self.frame, "focus", segment)
                await keyboard.press("Backspace")
            await call(self.frame, "focus", segment)
            await keyboard.type(keys)

    async def select(self, wanted: Sequence[str]) -> str:
        """Choose in a native list, and return what it shows then."""
        options = await self.call("options")
        if options is None:
            raise DisabledError(self.name)
        labels = ["" if option["disabled"] else option["label"] for option in options]
        values = ["" if option["disabled"] else option["value"] for option in options]
        indexes = []
        for text in wanted:
            found = best_matches(text, labels) or [i for i, value in enumerate(values) if value and value == text]
            indexes.append(only_match(text, labels, found, self.name))
        return str(await self.call("select", indexes))

    async def tick(self, on: bool, *, again: bool = False) -> None:
        """`again` makes the page see the change anew, when its first reaction was stopped."""
        if again:
            await self.call("setTickQuietly", not on)
        if await self.call("ticked") != on:
            # A label may hold links, and a click in its middle could land on one.
            redrawn = await self.call("surface") != self.id
            await (self.call("activate") if redrawn else self.click())


def is_same_value(held: str, typed: str) -> bool:
    """All of it is there, but for the punctuation, case or dialling code that a mask adds or drops."""
    shown, meant = "".join(words(held)), "".join(words(typed))
    if not meant:
        return held.strip() == typed.strip() or not (shown or typed) or (not typed and is_blank_mask(held))
    if has_blanks(held, typed):
        return False
    if (same := is_same_amount(held, typed)) is not None:
        return same
    return shown == meant or is_same_phone(held, typed)


def best_matches(wanted: str, labels: Sequence[str]) -> list[int]:
    """The positions of the labels that fit best: to the letter, else as words, else by their start, else within."""
    plain, meant = [folded(label) for label in labels], folded(wanted)
    tests: list[Callable[[int], bool]] = [lambda i: labels[i] == wanted.strip() != ""]
    if meant:
        tests.append(lambda i: plain[i] == meant)
        tests.append(lambda i: plain[i].startswith(f"{meant} "))
        tests.append(lambda i: f" {meant} " in f" {plain[i]} ")
        tests.append(lambda i: plain[i].replace(" ", "").removesuffix("s") == meant.replace(" ", "").removesuffix("s"))
    return next(filter(None, ([i for i in range(len(labels)) if test(i)] for test in tests)), [])


def only_match(wanted: str, labels: Sequence[str], found: Sequence[int], list_name: str) -> int:
    fitting = list(dict.fromkeys(labels[index] for index in found))
    if len(fitting) == 1:
        return found[0]
    offered = clipped(listed((f"“{label}”" for label in (fitting or labels)[:30] if label), "or"), 400)
    if fitting:
        raise StepError(f"Several options of {list_name} fit “{wanted}”.", f"Choose {offered}.")
    raise NoOptionError(
        f"{list_name} has no option “{wanted}”.", f"Choose {offered}." if offered else "It offers none."
    )
