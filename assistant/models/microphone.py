"""Recording from the system's default microphone."""

from types import ModuleType
from typing import Any

import numpy as np

from assistant.errors import InputError
from assistant.models import audio
from assistant.models.audio import Sound

_OR_A_FILE = "`assistant run --audio FILE` works without one."


def name() -> str:
    """What the system calls the microphone. Asking does not switch it on."""
    return str(_default_device()["name"])


class Recording:
    """Listens from when it is made until `stop`, and keeps no more than `audio.LONGEST_S` seconds."""

    def __init__(self) -> None:
        portaudio = _portaudio()
        self._rate = int(_default_device()["default_samplerate"])  # Many microphones refuse any other.
        self._samples = np.zeros(audio.LONGEST_S * self._rate, dtype=np.float32)
        self._length = 0
        self.level = 0.0
        try:
            self._stream = portaudio.InputStream(
                samplerate=self._rate, channels=1, dtype="float32", callback=self._keep
            )
            try:
                self._stream.start()
            except portaudio.PortAudioError:
                self._stream.close()
                raise
        except portaudio.PortAudioError as error:
            raise InputError(
                f"The microphone cannot be opened: {error.args[0]}.",
                "Close other programs that use it, and check that this terminal is allowed to.",
            ) from None

    @property
    def seconds(self) -> float:
        return self._length / self._rate

    @property
    def has_ended(self) -> bool:
        """It is full, or the microphone has gone away."""
        return not self._stream.active

    @property
    def sound(self) -> Sound:
        return audio.resampled(self._samples[: self._length], self._rate)

    def stop(self) -> None:
        self._stream.close()

    def _keep(self, block: Sound, *_: object) -> None:
        """PortAudio calls this on a thread of its own."""
        heard = block[: len(self._samples) - self._length, 0]
        self._samples[self._length : self._length + len(heard)] = heard
        self._length += len(heard)
        self.level = float(np.abs(heard).max(initial=0))
        if self._length == len(self._samples):
            raise _portaudio().CallbackStop


def _default_device() -> Any:
    portaudio = _portaudio()
    try:
        return portaudio.query_devices(kind="input")
    except (portaudio.PortAudioError, ValueError):
        raise InputError(
            "No microphone was found.", f"Connect one and start the assistant again. {_OR_A_FILE}"
        ) from None


def _portaudio() -> ModuleType:
    audio.require_extra()
    try:
        import sounddevice
    except OSError:
        raise InputError(
            "Recording needs the PortAudio library, which was not found.",
            "Install it: on Debian and Ubuntu, `sudo apt-get install libportaudio2`.",
        ) from None
    module: ModuleType = sounddevice
    return module
