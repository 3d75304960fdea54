"""Speaking to the chat. Everything is real but the microphone."""

import numpy as np
import pytest

from assistant.ui.prompt import Prompt
from tests.support.voice import ESPEAK_RATE, spoken
from tests.ui.driving import chatting

pytestmark = pytest.mark.slow


async def record(user, microphone, sound):
    await user.press("f4")
    await user.until_seen("Listening")
    microphone.hear(sound)


def draft(user):
    return user.app.screen_stack[0].query_one(Prompt).text


async def test_what_is_said_joins_the_draft_and_is_not_sent(microphone):
    async with chatting() as user:
        await user.paste("Please")
        await record(user, microphone, spoken("Go back to the first page."))
        await user.press("f4")
        await user.until(lambda: draft(user) != "Please")
        assert draft(user).lower().startswith("please go back to the first page")
        assert "first page" not in user.transcript
        assert not microphone.active


async def test_escape_discards_the_recording_and_silence_adds_nothing(microphone):
    async with chatting() as user:
        await record(user, microphone, spoken("Go back to the first page."))
        await user.press("escape")
        await user.until(lambda: not microphone.active)
        assert "Writing down" not in user.sees
        await record(user, microphone, np.zeros(ESPEAK_RATE))
        await user.press("enter")
        await user.until_seen("No speech was heard")
        assert draft(user) == ""


async def test_a_recording_that_is_left_running_ends_by_itself(microphone, monkeypatch):
    monkeypatch.setattr("assistant.models.audio.LONGEST_S", 4)
    speech = [spoken("Go back to the first page."), np.zeros(4 * ESPEAK_RATE), spoken("Thank you very much.")]
    async with chatting() as user:
        await record(user, microphone, np.concatenate(speech))
        await user.until(lambda: draft(user))
        assert "first page" in draft(user)
        assert "much" not in draft(user)


async def test_quitting_switches_the_microphone_off(microphone):
    async with chatting() as user:
        await record(user, microphone, np.zeros(ESPEAK_RATE))
        assert microphone.active
    assert not microphone.active


async def test_without_a_microphone_the_chat_says_so(transcriber):
    import sounddevice

    if sounddevice.default.device[0] >= 0:
        pytest.skip("This machine has a microphone.")
    async with chatting() as user:
        await user.press("f4")
        await user.until_seen("No microphone was found")
        assert "--audio" in user.transcript
