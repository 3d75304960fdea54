"""Judging how well passages answer a query, by reading each together with it."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from assistant.errors import ModelError
from assistant.models import hub

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder

_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
# Long enough for `assistant run` to have ended without paying for a model that it will never use.
_WARMING_DELAY_S = 3
_LOCK = threading.Lock()  # Every reranker in the process shares one copy of the model.


class Reranker:
    """Loads its model at first use, which takes seconds, and never from the network."""

    def __init__(self) -> None:
        self._model: CrossEncoder | None = None
        self._warming: threading.Timer | None = None

    @property
    def is_warm(self) -> bool:
        """Whether `score` would answer without first loading the model."""
        return self._model is not None

    @property
    def available(self) -> bool:
        return hub.local_folder(_MODEL, hub.TORCH_FILES) is not None

    def fetch(self) -> None:
        hub.download(_MODEL, hub.TORCH_FILES)

    def warm_up(self) -> None:
        """Load the model in the background, a little later."""
        if self._warming is None and self.available:
            self._warming = threading.Timer(_WARMING_DELAY_S, self._warm)
            self._warming.daemon = True
            self._warming.start()

    def cancel_warm_up(self) -> None:
        if self._warming:
            self._warming.cancel()

    def score(self, query: str, passages: Sequence[str]) -> list[float]:
        """One score for each passage. Higher is better."""
        if not passages:
            return []
        with _LOCK:
            if self._model is None:
                self._model = _load()
            scores = self._model.predict([(query, passage) for passage in passages], show_progress_bar=False)
        return [float(score) for score in scores]

    def _warm(self) -> None:
        with suppress(ModelError):  # Every caller does without it.
            self.score("warm", ["up"])


@cache
def _load() -> "CrossEncoder":
    with hub.loading(_MODEL, hub.TORCH_FILES) as folder:
        from sentence_transformers import CrossEncoder

        hub.quieten_transformers()
        model: CrossEncoder = CrossEncoder(str(folder), local_files_only=True)
        return model
