"""Recordings become text, and anything else becomes a message."""

import sys

import numpy as np
import pytest

from assistant.errors import InputError, ModelError
from assistant.models import audio
from assistant.models.microphone import Recording
from assistant.models.speech import Transcriber
from tests.support.voice import ESPEAK_RATE, spoken

soundfile = pytest.importorskip("soundfile")
soxr = pytest.importorskip("soxr")

TIME = np.arange(3 * audio.RATE) / audio.RATE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "rate", "channels"), [("wav", 8000, 1), ("flac", 96_000, 6), ("ogg", 48_000, 2), ("mp3", 44_100, 2)]
)
def test_speech_is_heard_in_any_format_rate_and_number_of_channels(transcriber, tmp_path, suffix, rate, channels):
    speech = soxr.resample(spoken("Go back to the first page."), ESPEAK_RATE, rate)
    tracks = np.zeros((len(speech), channels))
    tracks[:, -1] = speech
    soundfile.write(path := tmp_path / f"request.{suffix}", tracks, rate)
    assert "the first page" in transcriber.transcribe(audio.read(path)).lower()


@pytest.mark.slow
def test_the_end_of_a_long_request_is_not_lost(transcriber):
    speech = spoken(
        "I would like to plan a trip for my family in the summer. We are four people, and we want to stay near the sea. "
        "The hotel should have a garden and a good restaurant. We do not want to spend more than two hours on the train. "
        "My daughter likes to swim, and my son likes to visit old castles. Please look at the weather for the second week. "
        "Then compare the prices of three different places, and tell me which one is the best. Thank you very much."
    )
    sound = audio.resampled(speech, ESPEAK_RATE)
    assert len(audio.speech_in(sound)) > 30 * audio.RATE
    heard = transcriber.transcribe(sound).lower()
    assert "family" in heard
    assert "thank you very much" in heard


@pytest.mark.parametrize(
    "sound",
    [TIME[:0], TIME * 0, np.random.default_rng(0).normal(0, 0.1, len(TIME)), np.sin(2 * np.pi * 440 * TIME) / 2],
    ids=["nothing", "silence", "noise", "tone"],
)
def test_no_words_are_invented_where_nobody_speaks(transcriber, sound):
    with pytest.raises(InputError, match="No speech was heard"):
        transcriber.transcribe(sound.astype(np.float32))


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "is not a file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("Go back."), "not in a known audio format"),
        (lambda path: soundfile.write(path, np.zeros(0), 8000), "holds no sound"),
        (lambda path: soundfile.write(path, np.zeros(61 * 8000), 8000), "longer than 60 seconds"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_reason(transcriber, tmp_path, make, problem):
    make(path := tmp_path / "request.wav")
    with pytest.raises(InputError, match=rf"request\.wav.*{problem}"):
        audio.read(path)


def test_a_missing_model_points_to_setup(transcriber, tmp_path):
    with pytest.raises(ModelError, match="assistant setup"):
        Transcriber(str(tmp_path)).check()


def test_a_missing_extra_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "soundfile", None)
    with pytest.raises(InputError, match=r"pip install .*\[voice\]"):
        audio.read(tmp_path / "request.wav")


def test_missing_portaudio_says_how_to_install_it(transcriber, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("Elsewhere, sounddevice brings PortAudio with it.")
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    with pytest.raises(InputError, match="libportaudio2"):
        Recording()


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_a_recording_that_breaks_off_is_refused(tmp_path, suffix):
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, 6 * audio.RATE)
    soundfile.write(path := tmp_path / f"request.{suffix}", noise, audio.RATE)
    assert len(audio.read(path)) == pytest.approx(len(noise), rel=0.05)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(InputError, match=r"breaks off|damaged"):
        audio.read(path)


def test_a_recording_from_a_pipe_is_whole_though_its_header_has_no_true_length(tmp_path):
    soundfile.write(path := tmp_path / "request.wav", np.sin(TIME * 2000), audio.RATE)
    whole = path.read_bytes()
    size_at = whole.index(b"data") + 4
    path.write_bytes(whole[:size_at] + (0x7FFF_F000).to_bytes(4, "little") + whole[size_at + 4 :])
    assert len(audio.read(path)) == len(TIME)
