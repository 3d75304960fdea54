"""Speaking a request. What was heard lands in the input, and only the user sends it."""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from assistant.models.audio import LONGEST_S
from assistant.models.microphone import Recording
from assistant.models.speech import Transcriber
from assistant.settings import Settings
from assistant.ui.bar import bar
from assistant.ui.conversation import ChatScreen
from assistant.ui.dialog import Buttons, Dialog, Frame, KeyButton
from assistant.ui.plain import Plain
from assistant.ui.prompt import Prompt

_MICROPHONE = asyncio.Lock()


class Listening(Dialog[bool]):
    """Shows that the microphone is on, and what reaches it. The answer is whether to keep the recording."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("f4,enter", "finish", id="voice"), Binding("escape", "cancel")]

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self._recording = recording
        self._meter = Plain()

    def compose(self) -> ComposeResult:
        with Frame("Listening"):
            yield Plain("Say your request. You can correct it before you send it.", "lead")
            yield self._meter
            yield Buttons(KeyButton("Esc", "Discard", "cancel"), KeyButton("F4", "Done", "finish", "primary"))

    def on_mount(self) -> None:
        self._follow()
        self.set_interval(0.1, self._follow)

    def action_finish(self) -> None:
        self.answer(True)

    def _follow(self) -> None:
        # The root lifts quiet speech to where it can be seen.
        self._meter.show(f"{bar(self._recording.level**0.5)}  {int(self._recording.seconds)} of {LONGEST_S} s")
        if self._recording.has_ended:
            self.action_finish()


async def dictate(chat: ChatScreen, _: str) -> None:
    if _MICROPHONE.locked():  # A key that is held down must not open the microphone twice.
        return
    transcriber = Transcriber(Settings.load(chat.me.profile).voice_model)
    async with _MICROPHONE:
        await asyncio.to_thread(transcriber.check)
        recording = await asyncio.to_thread(Recording)
        try:
            transcriber.warm_up()
            is_kept = await chat.app.push_screen_wait(Listening(recording))
        finally:
            recording.stop()
    if not is_kept:
        return
    prompt = chat.query_one(Prompt)
    prompt.border_title = "Writing down what you said…"
    try:
        text = await asyncio.to_thread(lambda: transcriber.transcribe(recording.sound))
    finally:
        prompt.border_title = ""
    before = prompt.get_text_range((0, 0), prompt.cursor_location)
    prompt.insert(f" {text}" if before[-1:].strip() else text)
