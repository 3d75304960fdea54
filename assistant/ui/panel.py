"""The chat's second face, in the browser. It mirrors the transcript, and takes requests but never a yes."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import astuple
from typing import Any, Protocol

from playwright.async_api import Error as PlaywrightError
from textual.app import App

from assistant.browser.frames import highlighted_in, unhighlight
from assistant.browser.panel.window import PanelWindow
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.task.parts import Parts
from assistant.text import listed
from assistant.ui import commands
from assistant.ui.panel_rows import rows_of
from assistant.ui.plain import masked
from assistant.ui.question import QuestionDialog
from assistant.ui.review import ReviewDialog
from assistant.ui.transcript import WINDOW, Transcript

ITS_COMMANDS = ("/new", "/pause", "/step", "/slow", "/queue", "/takeover", "/theme", "/panel")
"""None of these approves, reveals or stores anything, or opens a screen in the terminal."""
_WAITING = {
    ReviewDialog: "A review is waiting in the terminal. Nothing is sent until you answer it there.",
    QuestionDialog: "A question is waiting in the terminal. Answer it there.",
}
_REDRAW_S = 0.1
_LOOK_S = 0.4


class Chat(Protocol):
    """What the panel may see of the chat, and do to it. Answering a review is not among these."""

    parts: Parts
    transcript: Transcript

    @property
    def app(self) -> App[Any]: ...

    @property
    def busy(self) -> bool: ...

    @property
    def queued(self) -> int: ...

    def take(self, text: str) -> None: ...

    def queue(self, request: str, *, highlighted: str = "") -> None: ...

    def action_stop(self) -> None: ...

    def excerpt(self, page_text: str) -> str: ...

    def start_work(self, work: Awaitable[None], group: str) -> object: ...

    def cancel_work(self, group: str) -> None: ...


class Panel:
    def __init__(self, chat: Chat) -> None:
        self.is_on = False
        self.window: PanelWindow | None = None
        self._chat, self._browser = chat, chat.parts.browser
        self._opened = False
        self._highlighted = ""

    def switch_on(self) -> None:
        self.is_on = True
        self._browser.show_button(self.open)

    async def switch_off(self) -> None:
        self.is_on = False
        self._chat.cancel_work("panel")
        await self._browser.hide_button()

    def open(self, tab: Tab) -> None:
        self._chat.start_work(self._open(tab), "panel")

    async def _open(self, tab: Tab) -> None:
        if not self._chat.busy:  # "This page" is the one whose button was pressed, but a task keeps its own tab.
            await self._browser.switch_to(tab)
        if self._opened:
            if self.window:
                await self.window.come_forward()
            return
        self._opened = True
        try:
            async with PanelWindow.beside(tab.page) as self.window:
                await self._serve(self.window)
        finally:
            self._opened, self.window, self._highlighted = False, None, ""

    async def _serve(self, window: PanelWindow) -> None:
        duties = [asyncio.create_task(duty(window)) for duty in (self._mirror, self._listen, self._follow_highlight)]
        try:
            ended, _ = await asyncio.wait(duties, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            for duty in duties:
                duty.cancel()

    async def _mirror(self, window: PanelWindow) -> None:
        """Until the last tab closes: left alone, this window would keep the browser running."""
        shown: dict[str, object] = {}
        drawn = None
        while self._browser.tabs:
            state, messages = self._state(), self._chat.transcript.messages[-WINDOW:]
            changed = {name: value for name, value in state.items() if shown.get(name) != value}
            if (latest := list(map(astuple, messages))) != drawn:
                changed["rows"] = rows_of(messages)
            shown, drawn = state, latest
            if changed:
                await window.show(**changed)
            await asyncio.sleep(_REDRAW_S)

    def _state(self) -> dict[str, object]:
        chat, tab = self._chat, self._browser.current
        doing = "Paused. /pause goes on." if chat.parts.steering.paused else "Working…"
        return {
            "dark": chat.app.current_theme.dark,
            "place": " · ".join(filter(None, ["Private" * chat.parts.memory.private, masked(tab.site) if tab else ""])),
            "doing": f"{doing}{f' {chat.queued} queued' * bool(chat.queued)}" if chat.busy else "",
            "waiting": self._waiting(),
        }

    def _waiting(self) -> str:
        return next(filter(None, (_WAITING.get(type(screen)) for screen in self._chat.app.screen_stack)), "")

    async def _follow_highlight(self, window: PanelWindow) -> None:
        while True:
            # The assistant selects a field's text in order to type over it.
            if (tab := self._browser.current) and not self._browser.gate.attempt:
                with suppress(StepError, PlaywrightError):
                    if (text := await highlighted_in(tab.page)) != self._highlighted:
                        await window.show(highlighted=self._chat.excerpt(text))
                        self._highlighted = text
            await asyncio.sleep(_LOOK_S)

    async def _listen(self, window: PanelWindow) -> None:
        while heard := await window.hear():
            if "request" in heard:
                self._take(heard["request"], self._highlighted if heard["quoting"] else "")
            elif "stop" in heard:
                self._chat.action_stop()
            elif tab := self._browser.current:  # Left in the page, it would still be what "this" means.
                with suppress(StepError):
                    await unhighlight(tab.page)

    def _take(self, text: str, highlighted: str) -> None:
        chat = self._chat
        if waiting := self._waiting():
            chat.transcript.notice(waiting)
        elif commands.is_a_command(text):
            if text.split()[0].lower() in ITS_COMMANDS:
                chat.take(text)
            else:
                chat.transcript.error(f"The panel takes only {listed(ITS_COMMANDS)}.\nType others in the terminal.")
        elif highlighted:
            chat.queue(text, highlighted=highlighted)
        else:
            chat.take(text)
