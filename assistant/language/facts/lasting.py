"""Whether something that the user said of themselves will still be true next month, judged by examples."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from assistant.models.embeddings import Embedder, Vectors
from assistant.text import words

SURE, PROBABLE = 0.35, 0.05
"""The scores from which a claim is kept, and from which it is offered."""

_RIDGE = 0.5
_WORDING = 0.6  # What the wording is worth beside the meaning, which hardly tells "I drive" from "I drove".


class Judge:
    """Ridge regression on a sentence's vector and its words. A score is about 1 for what lasts, and -1 otherwise."""

    def __init__(self, embedder: Embedder) -> None:
        import numpy as np

        examples = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        lasting, passing = (_sentences(examples[name]) for name in ("lasting", "passing"))
        labelled = sorted([(one, 1) for one in lasting] + [(one, -1) for one in passing], key=lambda pair: len(pair[0]))
        texts, labels = zip(*labelled, strict=True)  # Texts of like length waste the least padding.
        self._columns = {sign: at for at, sign in enumerate(sorted({sign for text in texts for sign in _signs(text)}))}
        rows = self._features(texts, embedder)
        self._weights = rows.T @ np.linalg.solve(rows @ rows.T + _RIDGE * np.eye(len(rows)), np.array(labels))

    def scores(self, claims: Sequence[str], embedder: Embedder) -> list[float]:
        return [float(score) for score in self._features(claims, embedder) @ self._weights]

    def _features(self, texts: Sequence[str], embedder: Embedder) -> Vectors:
        import numpy as np

        wording = np.zeros((len(texts), len(self._columns)), dtype=np.float32)
        for row, text in zip(wording, texts, strict=True):
            signs = _signs(text)
            row[[self._columns[sign] for sign in signs if sign in self._columns]] = _WORDING / len(signs) ** 0.5
        return np.hstack([embedder.embed([text.lower().rstrip(" .!") for text in texts]), wording])


_judges: dict[str, Judge] = {}


def how_lasting(claims: Sequence[str], embedder: Embedder) -> dict[str, float]:
    """The first call learns from the examples. It raises `ModelError` without the embedding model."""
    if embedder.model_name not in _judges:
        _judges[embedder.model_name] = Judge(embedder)
    return dict(zip(claims, _judges[embedder.model_name].scores(claims, embedder), strict=True))


def _sentences(groups: dict[str, str]) -> list[str]:
    return [one.strip() for text in groups.values() for line in text.splitlines() for one in line.split("|") if one]


def _signs(text: str) -> set[str]:
    terms = ["am" if term == "m" else "have" if term == "ve" else term for term in words(text)]
    return {*terms, *(f"^{' '.join(terms[:length])}" for length in (1, 2, 3))}
