"""Real speech from espeak-ng, a real Whisper model, and a stand-in for the one part that a test machine lacks."""

import io
import os
import shutil
import subprocess

import numpy as np
import pytest

from assistant.models import audio
from assistant.models.speech import Transcriber

MODEL = "openai/whisper-tiny"
ESPEAK_RATE = 22_050


def spoken(text):
    import soundfile

    wav = subprocess.check_output(["espeak-ng", "-v", "en-us", "-s", "140", "--stdout", text])
    return soundfile.read(io.BytesIO(wav), dtype="float32")[0]


@pytest.fixture
def transcriber(monkeypatch):
    transcriber = Transcriber(MODEL)
    if not (audio.has_extra() and transcriber.available and shutil.which("espeak-ng")):
        reason = f"The voice extra, espeak-ng or {MODEL} is missing. ./run-tests installs them."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    monkeypatch.setenv("ASSISTANT_VOICE_MODEL", MODEL)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # With other tests running, more threads only wait for each other.
    return transcriber


class Microphone:
    """Takes the place of PortAudio's stream, and hands over blocks as that does."""

    active = False

    def open(self, *, callback, **_):
        self._callback = callback
        return self

    def start(self):
        self.active = True

    def close(self):
        self.active = False

    def hear(self, sound):
        from sounddevice import CallbackStop

        try:
            for block in np.array_split(sound, len(sound) // 512):
                self._callback(block[:, None], len(block), None, None)
        except CallbackStop:
            self.active = False


@pytest.fixture
def microphone(transcriber, monkeypatch):
    import sounddevice

    device = Microphone()
    monkeypatch.setattr(sounddevice, "InputStream", device.open)
    monkeypatch.setattr(sounddevice, "query_devices", lambda kind: {"name": "Desk", "default_samplerate": ESPEAK_RATE})
    return device
