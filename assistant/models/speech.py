"""Turning speech into text with a Whisper model on this machine."""

import threading
from contextlib import suppress
from functools import cache
from typing import Any

from assistant.errors import InputError, ModelError
from assistant.models import audio, hub
from assistant.models.audio import Sound
from assistant.text import printable

_FILES = (*hub.TORCH_FILES, "generation_config.json", "preprocessor_config.json", "tokenizer.json")
_LOCK = threading.Lock()  # Every transcriber in the process shares one copy of the model.


class Transcriber:
    """Loads its model at first use, which takes seconds, and never from the network."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def available(self) -> bool:
        return hub.local_folder(self.name, _FILES) is not None

    def fetch(self) -> None:
        hub.download(self.name, _FILES)

    def check(self) -> None:
        """Say what is missing, without loading anything."""
        audio.require_extra()
        hub.require(self.name, _FILES)

    def load(self) -> None:
        with _LOCK:
            _load(self.name)

    def warm_up(self) -> None:
        """Load the model in the background, while the user is still speaking."""
        threading.Thread(target=self._warm, daemon=True).start()

    def transcribe(self, sound: Sound) -> str:
        """What was said, in the language that it was said in."""
        self.check()
        speech = audio.speech_in(sound)
        if not (len(speech) and (text := self._words_in(speech))):
            raise InputError("No speech was heard.", "Check that the microphone is not muted, and record it again.")
        return text

    def _words_in(self, speech: Sound) -> str:
        with _LOCK:
            processor, model = _load(self.name)
            # Whisper hears 30 seconds at a time, and needs timestamps to find where to go on from.
            is_long = len(speech) > processor.feature_extractor.n_samples
            features = processor(
                speech,
                sampling_rate=audio.RATE,
                return_tensors="pt",
                return_attention_mask=True,
                truncation=False,
                padding="longest" if is_long else "max_length",
            )
            tokens = model.generate(**features, return_timestamps=is_long)
            return " ".join(printable(processor.decode(tokens[0], skip_special_tokens=True)).split())

    def _warm(self) -> None:
        with suppress(ModelError):  # `transcribe` reports it.
            self.load()


@cache
def _load(name: str) -> tuple[Any, Any]:
    with hub.loading(name, _FILES) as folder:
        from transformers import WhisperForConditionalGeneration, WhisperProcessor

        hub.quieten_transformers()
        model = WhisperForConditionalGeneration.from_pretrained(folder, local_files_only=True, dtype="float32")
        return WhisperProcessor.from_pretrained(folder, local_files_only=True), model
