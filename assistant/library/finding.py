"""The saved passages that answer a question: found by words and meaning, and quoted only if they fit well enough."""

import heapq
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.browser.passages import Judge, topic_of
from assistant.library.cutting import Excerpt
from assistant.library.shelves import Item, Shelves
from assistant.models.embeddings import Embedder
from assistant.text import clipped

_CANDIDATES = 40
_MOST_RERANKED = 12
_MOST_TERMS = 30
_CAUGHT_UP = 64
# What each is worth beside the cosine: holding all of the question's words, and one point of the reranker's score.
_WORDS, _RERANKER = 0.3, 0.02
_EVEN_SCORE = -7.0
_LEAST_FIT, SURE_FIT = 0.42, 0.7
_NEAR_THE_BEST = 0.1
# A stored format: histories hold quotations in this shape. Masking or forgetting may have blanked any word of one.
_AS_STORED = re.compile(r"“.*\n— (?P<cited>.*?)(?:, pages? [\d–]+)?\), saved [\d-]+")
_BLANKED = re.compile(r"•+|\[secret\]|\[forgotten\]")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


@dataclass(frozen=True)
class Quotation:
    item: Item
    excerpt: Excerpt
    likeness: float = 0
    """The cosine between it and the question."""
    fit: float = 0

    def __str__(self) -> str:
        heading, pages = self.excerpt.heading, self.excerpt.pages
        under = f", under “{clipped(heading, 60)}”" if heading and heading != self.item.title else ""
        page = f", page{'s' * ('–' in pages)} {pages}" if pages else ""
        return f"“{self.excerpt.text}”\n— {self.item.title}{under} ({self.item.source}{page}), {saved_on(self.item)}"


def saved_on(item: Item) -> str:
    return f"saved {item.saved.astimezone():%Y-%m-%d}"


def quotations_from(item: Item, answer: str) -> list[str]:
    """What a stored answer quotes of this item, from any copy of it."""
    return [found[0] for found in _AS_STORED.finditer(answer) if _ends_in(found["cited"], item.source)]


def _ends_in(cited: str, source: str) -> bool:
    """The source follows a bracket, of which the title and the source itself may have more."""
    for bracket in re.finditer(r" \(", cited):
        pieces = _BLANKED.split(cited[bracket.end() :])
        if re.fullmatch(".+".join(map(re.escape, pieces)), source):
            return True
    return False


def without_quotations(answer: str) -> str:
    """An earlier answer as a model may see it."""
    return _AS_STORED.sub("(a passage from the user's library)", answer)


def find(
    shelves: Shelves, question: str, items: Sequence[Item], embedder: Embedder, judge: Judge | None, *, searching: bool
) -> list[Quotation]:
    """Best first; none where nothing fits. For a user who is `searching`, a passage with all of their words does."""
    terms = list(dict.fromkeys(topic_of(question)))[:_MOST_TERMS]
    if not (terms and items):
        return []
    shares = _shares_of_words(shelves, terms, items)
    worded = list(dict.fromkeys([*shelves.matching(terms, items)[:_CANDIDATES], *_best(shares, _CANDIDATES)]))
    if embedder.available:
        likeness = _likeness(shelves, question, items, worded, embedder)
        fits = {id: likeness.get(id, 0) + _WORDS * shares.get(id, 0) for id in (*worded, *_best(likeness, _CANDIDATES))}
    else:
        likeness, fits = {}, {id: SURE_FIT * shares.get(id, 0) for id in worded}
    found = shelves.excerpts(_best(fits, _MOST_RERANKED))
    if judge:
        for id, score in zip(found, judge(question, [str(excerpt) for _, excerpt in found.values()]), strict=True):
            fits[id] += _RERANKER * (score - _EVEN_SCORE)
    kept = {id for id in found if fits[id] >= _LEAST_FIT or (searching and math.isclose(shares.get(id, 0), 1))}
    by_id = {item.id: item for item in items}
    order = sorted(kept, key=lambda id: (-fits[id], id))
    return [Quotation(by_id[found[id][0]], found[id][1], likeness.get(id, 0), fits[id]) for id in order]


def near_the_best(quotations: Sequence[Quotation]) -> list[Quotation]:
    """The best, and the next where there is little to choose between them."""
    return [one for one in quotations[:2] if one.fit >= quotations[0].fit - _NEAR_THE_BEST]


def _shares_of_words(shelves: Shelves, terms: Sequence[str], items: Sequence[Item]) -> dict[int, float]:
    """How much of the question each passage holds, from 0 to 1. A rare word counts for more."""
    total, whole = shelves.count(items), 0.0
    held: dict[int, float] = {}
    for term in terms:
        holders = shelves.containing(term, items) if _UNSPACED.search(term) else shelves.matching([term], items)
        whole += (rarity := math.log(1 + (total + 1) / (len(holders) + 1)))
        for id in holders:
            held[id] = held.get(id, 0) + rarity
    return {id: weight / whole for id, weight in held.items()}


def _likeness(
    shelves: Shelves, question: str, items: Sequence[Item], worded: Sequence[int], embedder: Embedder
) -> dict[int, float]:
    """Where saving was stopped or the model has changed, each question makes some of the missing vectors."""
    if missing := shelves.unembedded(embedder.model_name):
        shelves.embed([*{*worded} & {*missing}, *missing[:_CAUGHT_UP]], embedder)
    return shelves.likeness(embedder.embed([question])[0], embedder.model_name, items)


def _best(scores: dict[int, float], most: int) -> list[int]:
    return heapq.nlargest(most, scores, key=scores.__getitem__)
