"""Which of a page's texts match a goal: by words first, then by meaning."""

import math
from collections import Counter, OrderedDict
from collections.abc import Sequence
from typing import Any

from assistant.models.embeddings import Embedder
from assistant.text import words

_MOST_EMBEDDED = 400
_EMBEDDED_BYTES = 120
_MOST_REMEMBERED = 3000
_LEAST_SIMILARITY = 0.3

_vectors: OrderedDict[tuple[str, str], Any] = OrderedDict()
"""A task looks at one page many times, and most of its lines stay the same."""


def _stems(text: str) -> list[str]:
    # Cutting words short joins most inflections, in any language that puts them at the end.
    return [word.removesuffix("s")[:6] for word in words(text)]


def by_words(goal: str, texts: Sequence[str]) -> list[int]:
    """The positions of the texts that share a word with the goal, best first (BM25)."""
    wanted = set(_stems(goal))
    stems = [_stems(text) for text in texts]
    found = {index: hits for index, own in enumerate(stems) if (hits := Counter(s for s in own if s in wanted))}
    spread = Counter(stem for hits in found.values() for stem in hits)
    usual_length = sum(map(len, stems)) / max(len(stems), 1)

    def score(index: int) -> float:
        damping = 0.6 + 0.6 * len(stems[index]) / usual_length
        return sum(
            math.log(1 + (len(texts) - spread[stem] + 0.5) / (spread[stem] + 0.5)) * count / (count + damping)
            for stem, count in found[index].items()
        )

    return sorted(found, key=score, reverse=True)


def by_words_then_meaning(goal: str, texts: Sequence[str], embedder: Embedder) -> list[int]:
    """Interleave the two rankings. Without an embedding model, words alone decide."""
    worded = by_words(goal, texts)
    if not embedder.available:
        return worded
    # Embedding costs milliseconds a text, so on a long page only the likeliest take part.
    candidates = list(dict.fromkeys([*worded[:50], *(i for i, text in enumerate(texts) if len(text) > 3)]))
    openings = [text.encode(errors="ignore")[:_EMBEDDED_BYTES].decode(errors="ignore") for text in texts]
    similarity = similarities(goal, openings, candidates[:_MOST_EMBEDDED], embedder)
    meant = sorted((i for i in similarity if similarity[i] >= _LEAST_SIMILARITY), key=lambda i: -similarity[i])
    return fused(worded, meant)


def similarities(goal: str, texts: Sequence[str], among: Sequence[int], embedder: Embedder) -> dict[int, float]:
    """How close in meaning the texts at these positions are to the goal."""
    known = {text: _vectors.get((embedder.model_name, text)) for text in (goal, *(texts[index] for index in among))}
    # A batch is padded to its longest text, so texts of one length go together.
    new = sorted((text for text, vector in known.items() if vector is None), key=len)
    for text, vector in zip(new, embedder.embed(new), strict=True):
        known[text] = _vectors[embedder.model_name, text] = vector
    while len(_vectors) > _MOST_REMEMBERED:
        _vectors.popitem(last=False)
    vectors: dict[str, Any] = known
    return {index: float(vectors[texts[index]] @ vectors[goal]) for index in among}


def fused(*rankings: Sequence[int]) -> list[int]:
    """One ranking from several, by reciprocal rank."""
    scores: Counter[int] = Counter()
    for ranking in rankings:
        for place, index in enumerate(ranking[:100]):
            scores[index] += 100_000 // (10 + place)
    return [index for index, _ in scores.most_common()]
