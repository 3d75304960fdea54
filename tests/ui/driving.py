"""Drives the real chat as a user does: by keys, and by what is on the screen."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from textual.events import Paste
from textual.pilot import Pilot
from textual.widgets import Static

from assistant import Assistant
from assistant.ui.app import ChatApp
from assistant.ui.conversation import Opening
from assistant.ui.review import ReviewDialog


@dataclass
class User:
    app: ChatApp
    pilot: Pilot

    @property
    def sees(self):
        """The characters that are drawn on the terminal now."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def transcript(self):
        return "\n".join(str(line.content) for line in self.app.screen_stack[0].transcript.query(Static))

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.pilot.pause()

    async def send(self, text):
        await self.paste(text)
        await self.press("enter")

    async def request(self, text):
        """Send a request, and wait for its closing line."""
        before = self.transcript.count("model call")
        await self.send(text)
        await self.until(lambda: self.transcript.count("model call") > before)

    async def until(self, happened):
        try:
            async with asyncio.timeout(90):
                while not happened():
                    await self.pilot.pause(0.02)
        except TimeoutError:
            raise AssertionError(f"It never happened. The screen shows:\n{self.sees}") from None
        await self.pilot.pause()

    async def until_seen(self, text):
        await self.until(lambda: text in self.sees)

    async def until_review(self):
        await self.until(lambda: isinstance(self.app.screen, ReviewDialog) and self.app.screen.listening)


@asynccontextmanager
async def chatting(*, profile=None, model="none", headless=True, **opening):
    app = ChatApp(Opening(**opening))
    app.animation_level = "none"
    async with (
        Assistant.open(profile=profile, headless=headless, model=model, approve=app.approve, ask=app.ask) as app.me,
        app.run_test(size=(80, 24), notifications=True) as pilot,
    ):
        await app.screen_stack[0].opened()
        await pilot.pause()
        yield User(app, pilot)
