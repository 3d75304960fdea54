"""Whether something that the user said of themselves will still be true next month, and what it is about."""

from collections.abc import Sequence

from assistant.language.facts.judge import scores_by
from assistant.models.embeddings import Embedder

SURE, PROBABLE, POSSIBLE = 0.22, 0.05, -0.35
"""The scores from which a claim is kept, from which it is offered, and from which a chat model is asked."""

_OF_A_TOPIC = 0.3
_PASSING = "passing"


def how_lasting(claims: Sequence[str], embedder: Embedder) -> dict[str, float]:
    """About 1 for what lasts, and -1 otherwise."""
    found = {}
    for claim, scores in zip(claims, scores_by("lasting", claims, embedder), strict=True):
        passing = scores.pop(_PASSING)
        found[claim] = sum(scores.values()) - passing
    return found


def topics_of(texts: Sequence[str], embedder: Embedder) -> list[str]:
    """The group of examples that each is like, or nothing."""
    found = []
    for scores in scores_by("lasting", texts, embedder):
        del scores[_PASSING]
        best = max(scores, key=scores.__getitem__)
        found.append(best if scores[best] >= _OF_A_TOPIC else "")
    return found
