"""Ranking memories for a query: by meaning and by words together, then by the reranker once it is warm."""

import logging
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from assistant.errors import ModelError, StoreError, disk_trouble
from assistant.language import topics
from assistant.language.facts.lasting import topics_of
from assistant.language.facts.questions import is_about_the_user
from assistant.language.keys import keywords, relation_named
from assistant.memory.index import Index, Nearby, Progress
from assistant.memory.ledger import Ledger
from assistant.memory.record import Memory
from assistant.models.embeddings import Embedder, Vectors
from assistant.models.reranker import Reranker
from assistant.store.database import Database
from assistant.text import printable, words

_CANDIDATES = 60
_READ, _RERANKED = 30, 20
# What each is worth beside the cosine: one rare word of several, which is often chance; a rare word that is the whole
# query or is shared along with another; and one point of the reranker's score.
_LONE_WORD, _TELLING_WORD, _RERANKER = 0.03, 0.15, 0.02
# And these: naming something of the kind asked for; being about somebody else; sharing just one word of several.
_OF_THE_KIND, _OF_ANOTHER, _ONE_OF_SEVERAL = 0.07, -0.1, -0.04
_CROWDING, _NEIGHBOURS = 0.25, 10
_FEW = 30  # The mean of fewer memories than this is mostly their own subjects, so it counts for less.
_MATCHES = """
    SELECT id, id || '/' || revision AS wording, -rank AS bm25, highlight(memory_words, 0, char(1), char(2)) AS marked
    FROM memory_words JOIN memories ON number = memory_words.rowid WHERE memory_words MATCH ? ORDER BY rank LIMIT ?
"""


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
        self._words: dict[str, Vectors] = {}

    def best(self, query: str, limit: int) -> list[Memory]:
        """The closest memories, best first, however far they are."""
        depth = max(limit, _CANDIDATES)
        terms = keywords(query)
        matches = self._db.rows(_MATCHES, " OR ".join(terms), depth) if terms else []
        nearby = self._nearby(query, depth, [match["wording"] for match in matches])
        if nearby is None:
            return self.in_order(match["id"] for match in matches[:limit])
        scores = _centred_cosines(nearby)
        for match in matches:
            shared = set(re.findall("\x01(.*?)\x02", match["marked"].casefold()))
            worth = _TELLING_WORD if len(shared) >= min(2, len(terms)) else _LONE_WORD
            # The score of one rare word grows as the logarithm of the store's size.
            scores[match["id"]] = scores.get(match["id"], 0) + worth * match["bm25"] / math.log(nearby.count + 2)
        found = self.in_order(sorted(scores, key=lambda id: -scores[id])[: max(limit, _READ)])
        for memory, fit in zip(found, _fits(query, found), strict=True):
            scores[memory.id] += fit
        found.sort(key=lambda memory: -scores[memory.id])
        if judged := self._judged(query, found[:_RERANKED]):
            final = {one.id: scores[one.id] + _RERANKER * score for one, score in zip(found, judged, strict=False)}
            found[:_RERANKED] = sorted(found[:_RERANKED], key=lambda memory: -final[memory.id])
        return found[:limit]

    def nearest(self, query: str, limit: int) -> dict[str, float]:
        """Ids by meaning alone, best first, each with its cosine similarity. Empty without the embedding model."""
        nearby = self._nearby(query, limit, also=[])
        return {id: float(vector @ nearby.query) for id, vector in nearby.vectors.items()} if nearby else {}

    def likeness(self, these: Sequence[str], those: Sequence[str]) -> float:
        """The cosine similarity of the closest pair of words. It is 0 without the embedding model."""
        if not (these and those and self._embedder):
            return 0
        try:
            new = [word for word in (*these, *those) if word not in self._words]
            self._words |= dict(zip(new, self._embedder.embed(new), strict=True))
        except ModelError:
            return 0
        return max(float(self._words[one] @ self._words[other]) for one in these for other in those)

    def topics_of(self, texts: Sequence[str]) -> list[str]:
        """What each sentence is about, such as "work". It is empty where that is unsure, or there is no model."""
        with suppress(ModelError):
            if texts and self._embedder:
                return topics_of(texts, self._embedder)
        return [""] * len(texts)

    def reranked(self, question: str, memories: list[Memory]) -> list[Memory]:
        """The best answers first. Until the reranker is warm they stay as they are, and it starts to warm."""
        if len(memories) < 2 or self._embedder is None:
            return memories
        if not (scores := self._judged(question, memories)):
            self.reranker.warm_up()
            return memories
        return [memory for _, memory in sorted(zip(scores, memories, strict=True), key=lambda pair: -pair[0])]

    def in_order(self, ids: Iterable[str]) -> list[Memory]:
        memories = self._ledger.among(ids := list(ids))
        return [memories[id] for id in ids if id in memories]

    def scrub(self) -> None:
        """Erase the vectors of whatever the ledger no longer holds."""
        self._words.clear()
        self._index.scrub()

    def close(self) -> None:
        self.reranker.cancel_warm_up()
        self._index.close()

    def _judged(self, query: str, memories: list[Memory]) -> list[float]:
        texts = [memory.text for memory in memories]
        return self.reranker.if_warm(lambda judge: judge(printable(query), texts) if judge else [])

    def _nearby(self, query: str, limit: int, also: list[str]) -> Nearby | None:
        if self._embedder is None or not words(query):
            return None
        try:
            return self._index.around(printable(query), limit, also, self._embedder, self.on_progress)
        except (ModelError, StoreError, OSError) as error:
            if not self._has_told:
                self._has_told = True
                self.on_notice(
                    f"Searching memory by keyword only. {disk_trouble(error) if isinstance(error, OSError) else error}"
                )
            return None


def _centred_cosines(nearby: Nearby) -> dict[str, float]:
    """Likeness apart from what all the memories have in common, such as being about one person."""
    import numpy as np

    if not nearby.vectors:
        return {}
    centred = np.array([nearby.query, *nearby.vectors.values()]) - np.array(nearby.total) / (nearby.count + _FEW)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    cosines = centred[1:] @ centred[0]
    if len(cosines) > _FEW:  # A memory that is near many others is near many questions too, and answers few of them.
        among = np.sort(centred[1:] @ centred[1:].T)
        crowding = among[:, -_NEIGHBOURS - 1 : -1].mean(axis=1)
        cosines -= _CROWDING * (crowding - crowding.mean())
    return dict(zip(nearby.vectors, cosines.tolist(), strict=True))


def _fits(query: str, memories: Sequence[Memory]) -> Iterator[float]:
    """What the word lists add to each memory's score."""
    terms = topics.telling_words(query)
    own = set(map(topics.stem, terms))
    members = {topics.stem(member) for term in terms for member in topics.members_of(term)} - own
    people = {person for term in terms if relation_named(term) for person in topics.answering_stems(term)}
    is_of_somebody = bool(people) or is_about_the_user(query)
    for memory in memories:
        stems = set(map(topics.stem, topics.telling_words(memory.text)))
        opening = words(memory.text)[:2]
        whom = relation_named(opening[-1]) if opening[:1] in (["my"], ["our"]) else None
        yield (
            _OF_THE_KIND * bool(stems & members)
            + _OF_ANOTHER * bool(whom and is_of_somebody and whom not in people)
            + _ONE_OF_SEVERAL * (len(own) > 1 and len(stems & own) == 1)
        )
