"""Ranking memories for a query: by meaning and by words together, then by the reranker once it is warm."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from assistant.errors import ModelError
from assistant.memory.index import Index, Progress
from assistant.memory.ledger import Ledger, Memory
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from assistant.store.database import Database
from assistant.text import printable, words

_CANDIDATES = 30
_RANK_DAMPING = 60


class Search:
    """Its two callbacks are called on a worker thread."""

    def __init__(self, db: Database, index_folder: Path, embedder: Embedder | None) -> None:
        self.on_progress: Progress = lambda done, total: None
        self.on_notice: Callable[[str], None] = logging.getLogger(__name__).warning
        """Told, once, that only keywords are being searched, and why."""
        self.reranker = Reranker()
        self._db = db
        self._ledger = Ledger(db)
        self._index = Index(index_folder, self._ledger)
        self._embedder = embedder
        self._has_told = False

    def best(self, query: str, limit: int) -> list[Memory]:
        """The closest memories, best first, however far they are."""
        depth = max(limit, _CANDIDATES)
        by_meaning = list(self.nearest(query, depth))
        by_words = [memory.id for memory in self._ledger.matching(query, depth)]
        scores: dict[str, float] = defaultdict(float)
        for ranking in (by_meaning, by_words):
            for rank, id in enumerate(ranking, start=1):
                scores[id] += 1 / (_RANK_DAMPING + rank)
        return self.in_order(sorted(scores, key=lambda id: -scores[id])[:limit])

    def nearest(self, query: str, limit: int) -> dict[str, float]:
        """Ids by meaning alone, best first, each with its cosine similarity. Empty without the embedding model."""
        if self._embedder is None or not words(query):
            return {}
        try:
            return self._index.nearest(printable(query), limit, self._embedder, self.on_progress)
        except ModelError as error:
            if not self._has_told:
                self._has_told = True
                self.on_notice(f"Searching memory by keyword only. {error}")
            return {}

    def reranked(self, question: str, memories: list[Memory]) -> list[Memory]:
        """The best answers first. Until the reranker is warm they stay as they are, and it starts to warm."""
        if len(memories) < 2 or self._embedder is None:
            return memories
        if not self.reranker.is_warm:
            self.reranker.warm_up()
            return memories
        scores = self.reranker.score(printable(question), [memory.text for memory in memories])
        return [memory for _, memory in sorted(zip(scores, memories, strict=True), key=lambda pair: -pair[0])]

    def in_order(self, ids: Iterable[str]) -> list[Memory]:
        memories = self._ledger.among(ids := list(ids))
        return [memories[id] for id in ids if id in memories]

    def scrub(self) -> None:
        """Erase the vectors of whatever the ledger no longer holds."""
        self._index.scrub()

    def close(self) -> None:
        self.reranker.cancel_warm_up()
        self._index.close()
