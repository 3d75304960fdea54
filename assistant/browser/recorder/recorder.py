"""Listening in every tab and frame, with a sign that says so. What is heard stays in this process's memory."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from playwright.async_api import CDPSession, Frame, Page, Request
from playwright.async_api import Error as PlaywrightError

from assistant.approval.gate import Gate
from assistant.approval.sites import site_of
from assistant.browser.holding import stop_holding
from assistant.browser.recorder.gestures import Gesture, control_in, gesture_in
from assistant.browser.script import at_start, call, function_in
from assistant.browser.snapshot import Snapshot, one_frame
from assistant.browser.tab import Tab
from assistant.browser.traffic import can_write

MOST_GESTURES = 500
_PATIENCE_S = 5
_EFFECT_S = 1.5
_POPUP_S = 5
_HISTORY_TRIES, _HISTORY_PAUSE_S = 40, 0.05
# How Chrome marks the history entries that a person opened through its own window. No page can make one.
_OPENED_BY_HAND = ("typed", "address_bar", "auto_bookmark", "generated", "keyword")
_NO_EFFECT = ("image", "font", "media", "stylesheet")


class Recorder:
    def __init__(self, gate: Gate, sign: str) -> None:
        self.gestures: list[Gesture] = []
        self.is_on = True
        self.last_page: Snapshot | None = None
        """The frame of the last gesture, as it was when the recording ended."""
        self.left_out: set[str] = set()
        """Sentences about what was done and cannot be repeated."""
        self._gate = gate
        self._sign = sign
        self._channel = f"_{secrets.token_hex(8)}"
        self._sessions: dict[Frame, CDPSession] = {}
        self._worlds: dict[CDPSession, set[int]] = {}
        self._scripts: dict[CDPSession, list[str]] = {}
        self._history: dict[Page, set[int]] = {}
        self._unlisten: list[Callable[[], None]] = []
        self._chores: set[asyncio.Task[None]] = set()
        self._tabs: dict[Page, Tab] = {}
        self._last_at = 0.0
        self._arrivals = 0
        self._in_order = asyncio.Lock()
        self._dialog: dict[str, Any] = {}

    def follow(self, tab: Tab) -> None:
        """The tab is the user's from here on, as after their first click in it."""
        if not self.is_on or tab.page in self._tabs:
            return
        page = tab.page
        self._tabs[page] = tab
        listeners: dict[Any, Callable[[Any], None]] = {
            "framenavigated": lambda frame: self._soon(self._enter(frame)),
            "request": self._on_request,
            "popup": self._on_popup,
            "download": lambda _: self._note_reaction(),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            self._unlisten.append(partial(page.remove_listener, event, listener))
        if self._gate.is_driving(tab.family) and not self._gate.attempt:
            self._gate.user_acted(tab.family, submits=False, button="", sites=())
            self._soon(stop_holding(page))
        for frame in page.frames:
            self._soon(self._enter(frame))

    async def caught_up(self) -> None:
        """A tab that hangs is not waited for."""
        if self._chores:
            await asyncio.wait(self._chores, timeout=_PATIENCE_S)

    async def stop(self) -> None:
        if not self.is_on:
            return
        await self.caught_up()
        await asyncio.gather(*map(self._leave, list(self._worlds)))
        self.is_on = False
        for chore in self._chores:
            chore.cancel()
        while self._unlisten:
            self._unlisten.pop()()
        last = self.gestures[-1] if self.gestures else None
        if last and last.page and not last.is_said:
            with suppress(PlaywrightError, TimeoutError, KeyError):
                async with asyncio.timeout(_PATIENCE_S):
                    if frame := await self._tabs[last.tab].frame_of(last.page.document):
                        self.last_page = one_frame(frame, await call(frame, "snapshot"))

    def add(self, gesture: Gesture) -> None:
        if len(self.gestures) >= MOST_GESTURES:
            self.left_out.add(f"Only the first {MOST_GESTURES} clicks and entries were recorded.")
            self._last_at = 0
            return
        self.gestures.append(gesture)
        self._last_at = time.monotonic()

    def _soon(self, work: Coroutine[Any, Any, None]) -> None:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    async def _enter(self, frame: Frame) -> None:
        """A page has a session, and so has each frame of another site. Chrome refuses one for any other frame."""
        if frame in self._sessions:
            return
        with suppress(PlaywrightError):
            session = await frame.page.context.new_cdp_session(frame if frame.parent_frame else frame.page)
            if self._sessions.setdefault(frame, session) is not session:
                await session.detach()
                return
            self._worlds[session], self._scripts[session] = set(), []
            session.on("close", partial(self._on_session_closed, frame))
            session.on("Runtime.executionContextCreated", partial(self._on_world, session))
            session.on("Runtime.bindingCalled", partial(self._on_report, session, frame))
            await session.send("Runtime.enable")
            await session.send("Page.enable")
            # The one way to report exists only in the world of that name.
            await session.send("Runtime.addBinding", {"name": self._channel, "executionContextName": self._channel})
            sign = f"() => {function_in('recorder/sign.js')}({json.dumps(self._sign)})"
            listening = f"{function_in('recorder/listen.js')}({json.dumps(self._channel)}, {sign})"
            for script in (
                {"source": at_start("answerRecorder", self._channel)},
                {"source": listening, "worldName": self._channel},
            ):
                added = await session.send("Page.addScriptToEvaluateOnNewDocument", {**script, "runImmediately": True})
                self._scripts[session].append(added["identifier"])
            if not frame.parent_frame:
                history = await _history_of(session) or {"entries": []}
                self._history[frame.page] = {entry["id"] for entry in history["entries"]}
                session.on("Page.frameNavigated", partial(self._on_navigated, session, frame.page))
                session.on("Page.javascriptDialogOpening", self._on_dialog)
                session.on("Page.javascriptDialogClosed", self._on_dialog_closed)

    async def _leave(self, session: CDPSession) -> None:
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(_PATIENCE_S):
                for identifier in self._scripts[session]:
                    await session.send("Page.removeScriptToEvaluateOnNewDocument", {"identifier": identifier})
                stopping = (
                    session.send("Runtime.evaluate", {"expression": "globalThis.stopListening?.()", "contextId": world})
                    for world in self._worlds[session]
                )
                await asyncio.gather(*stopping, return_exceptions=True)  # Most of those documents have gone.
                await session.detach()

    @property
    def _is_users_turn(self) -> bool:
        """The assistant's own input is trusted by the browser too."""
        return self.is_on and not self._gate.attempt

    def _last(self, within: float = float("inf")) -> Gesture | None:
        is_recent = self._last_at and time.monotonic() - self._last_at < within
        return self.gestures[-1] if self.gestures and is_recent and self._is_users_turn else None

    def _on_session_closed(self, frame: Frame, _: object) -> None:
        """The frame has gone, or has come home to its page's site. If it leaves again it needs a new one."""
        self._sessions.pop(frame, None)

    def _on_world(self, session: CDPSession, event: dict[str, Any]) -> None:
        if event["context"]["name"] == self._channel:
            self._worlds[session].add(event["context"]["id"])

    def _on_report(self, session: CDPSession, frame: Frame, event: dict[str, Any]) -> None:
        is_ours = event["name"] == self._channel and event["executionContextId"] in self._worlds[session]
        if not (is_ours and self._is_users_turn):
            return
        try:
            self._hear(json.loads(event["payload"]), frame)
        except (LookupError, TypeError, ValueError, AttributeError):
            self.left_out.add("A page did not say what one click or entry was on, so that is left out.")

    def _hear(self, report: dict[str, Any], frame: Frame) -> None:
        did, last = report["did"], self._last()
        if report["address"].startswith("chrome"):  # The browser's own pages, such as that of a new tab.
            return
        if did in ("click", "key", "enter"):
            self.add(gesture_in(report, frame))
            if report.get("holdsKey"):
                self.left_out.add("A click with Ctrl or Shift held down is repeated as a plain click.")
        elif did == "travel":
            self._note_travel(report, frame.page)
        elif did == "file":
            self.add(Gesture("upload", {"file": ""}, frame.page, frame.page.url))
        elif last and last.control:
            self._amend(last, report, frame)

    def _note_travel(self, report: dict[str, Any], page: Page) -> None:
        """A replay can go back only to a page that it has been on. Any other it must open."""
        if report["by"] != -1 or not any(one.tab is page and one.address == report["to"] for one in self.gestures):
            self.add(Gesture("return", {}, page, report["to"]))
        else:
            self.add(Gesture("go_back", {}, page, report["address"]))

    def _amend(self, last: Gesture, report: dict[str, Any], frame: Frame) -> None:
        """More word of the gesture that was heard last."""
        did, control = report["did"], last.control
        is_same = control and control.id == report.get("id")
        if did == "amend" and is_same and last.text_argument:
            last.arguments[last.text_argument] = str(report["text"])
            self._last_at = time.monotonic()
        elif last.skill != "click":
            return
        elif did == "react" and is_same and control and control.role != "button":  # A button may only ripple.
            last.reacted = True
        elif did == "double":
            last.arguments["how"] = "double"
        elif did == "highlight":
            last.arguments.clear()
        elif did == "drop":
            seen = report["seen"]
            place = control_in(one_frame(frame, seen["page"]), seen)
            if place and control and place.id != control.id and control.role != "slider":
                where = "onto"
                if place.role == control.role:
                    where = "before" if seen["height"] < 0.5 else "after"
                last.skill, last.arguments = "drag", {"item": control, "place": place, "where": where}
                self._last_at = time.monotonic()

    def _on_request(self, request: Request) -> None:
        last = self._last(_EFFECT_S)
        if not last or request.resource_type in _NO_EFFECT:
            return
        own_sites = {site_of(last.address), site_of(request.headers.get("referer", ""))}
        is_own = request.is_navigation_request() or site_of(request.url) in own_sites
        last.fetched |= is_own or can_write(request)
        last.wrote |= can_write(request)
        last.sent |= is_own and can_write(request)

    def _on_popup(self, popup: Page) -> None:
        if last := self._last(_POPUP_S):
            last.opened = last.opened or popup

    def _note_reaction(self) -> None:
        if last := self._last(_POPUP_S):
            last.reacted = True

    def _on_dialog(self, dialog: dict[str, Any]) -> None:
        self._dialog = dialog if self._last(_POPUP_S) else {}
        self._note_reaction()

    def _on_dialog_closed(self, answer: dict[str, Any]) -> None:
        kind, last = self._dialog.get("type"), self._last()
        if not last or kind not in ("confirm", "prompt"):
            return
        self._last_at = time.monotonic()
        if not answer["result"]:
            self.gestures.pop()
            self._last_at = 0
        elif kind == "prompt" and last.skill == "click" and last.control:
            last.skill, last.arguments = "answer_prompt", {"target": last.control, "text": answer["userInput"]}
            last.before = self._dialog["message"]

    def _on_navigated(self, session: CDPSession, page: Page, event: dict[str, Any]) -> None:
        frame = event["frame"]
        if "parentId" not in frame:
            heard = len(self.gestures) - self._arrivals if self._is_users_turn else None
            self._soon(self._note_arrival(session, page, frame["url"] + frame.get("urlFragment", ""), heard))

    async def _note_arrival(self, session: CDPSession, page: Page, url: str, heard: int | None) -> None:
        """No page hears of the address bar, a bookmark, or going back to another site.

        Chrome's answer takes a moment, so the step is put in afterwards, behind the gestures that were `heard` before.
        """
        async with self._in_order:
            history = await _history_of(session)
            if not history:
                return
            entries, known = history["entries"], self._history[page]
            current = entries[history["currentIndex"]]
            entry = next((each for each in (current, *reversed(entries)) if each["url"] == url), current)
            is_new, address = entry["id"] not in known, entry["userTypedURL"]
            known.update(one["id"] for one in entries if one is entry or one["transitionType"] not in _OPENED_BY_HAND)
            if heard is None or not address.startswith("http"):
                return
            place = heard + self._arrivals
            earlier = [gesture for gesture in self.gestures[:place] if gesture.tab is page]
            has_returned = not is_new and earlier and earlier[-1].address.split("/")[:3] != url.split("/")[:3]
            if is_new and entry["transitionType"] in _OPENED_BY_HAND:
                self.gestures.insert(place, Gesture("open_page", {"address": address}, page, address))
            elif has_returned:  # The page may have gone back by itself, so it counts only if the user acts there.
                self.gestures.insert(place, Gesture("return", {}, page, url))
            else:
                return
            self._arrivals += 1
            self._last_at = time.monotonic()


async def _history_of(session: CDPSession) -> dict[str, Any] | None:
    """Chrome refuses while one document gives way to the next."""
    for _ in range(_HISTORY_TRIES):
        with suppress(PlaywrightError):
            return await session.send("Page.getNavigationHistory")
        await asyncio.sleep(_HISTORY_PAUSE_S)
    return None
