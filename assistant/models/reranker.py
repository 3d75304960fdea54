"""Judging how well passages answer a query, by reading each together with it."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant.models import hub

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder

_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"


class Reranker:
    """Loads its model at first use, which takes seconds, and never from the network."""

    def __init__(self) -> None:
        self._model: CrossEncoder | None = None
        self._lock = threading.Lock()

    @property
    def available(self) -> bool:
        return hub.local_folder(_MODEL, hub.TORCH_FILES) is not None

    def fetch(self) -> None:
        hub.download(_MODEL, hub.TORCH_FILES)

    def score(self, query: str, passages: Sequence[str]) -> list[float]:
        """One score for each passage. Higher is better."""
        if not passages:
            return []
        with self._lock:
            if self._model is None:
                self._model = _load()
            scores = self._model.predict([(query, passage) for passage in passages], show_progress_bar=False)
        return [float(score) for score in scores]


def _load() -> "CrossEncoder":
    with hub.loading(_MODEL, hub.TORCH_FILES) as folder:
        from sentence_transformers import CrossEncoder

        hub.quieten_transformers()
        model: CrossEncoder = CrossEncoder(str(folder), local_files_only=True)
        return model
