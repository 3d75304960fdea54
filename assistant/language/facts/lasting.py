"""Whether something that the user said of themselves will still be true next month, and what it is about."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from assistant.language.keys import COMMON_WORDS, PETS, relation_named
from assistant.models.embeddings import Embedder, Vectors
from assistant.text import words

SURE, PROBABLE, POSSIBLE = 0.22, 0.05, -0.35
"""The scores from which a claim is kept, from which it is offered, and from which a chat model is asked."""

_RIDGE = 0.5
_OF_A_TOPIC = 0.3
_SPELLED_OUT = {"m": "am", "ve": "have", "re": "are", "we": "i", "our": "my", "t": "not"}
_OF_GRAMMAR = {"not", "got", "just", "been", "never", "always", "used", "so", "out", "up", "every"}
_WORDING = 0.6  # What the wording is worth beside the meaning, which hardly tells "I drive" from "I drove".


class Judge:
    """Ridge regression on a sentence's vector and its words. A score is about 1 for what lasts, and -1 otherwise."""

    def __init__(self, embedder: Embedder) -> None:
        import numpy as np

        examples = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        self._topics = list(examples["lasting"])
        labelled = [(one, topic) for topic, text in examples["lasting"].items() for one in _sentences(text)]
        labelled += [(one, "") for text in examples["passing"].values() for one in _sentences(text)]
        labelled.sort(key=lambda pair: len(pair[0]))  # Texts of like length waste the least padding.
        texts = [text for text, _ in labelled]
        targets = [[1 if topic else -1, *(topic == one for one in self._topics)] for _, topic in labelled]
        self._columns = {sign: at for at, sign in enumerate(sorted({sign for text in texts for sign in _signs(text)}))}
        rows = self._features(texts, embedder)
        self._weights = rows.T @ np.linalg.solve(rows @ rows.T + _RIDGE * np.eye(len(rows)), np.array(targets))

    def scores(self, claims: Sequence[str], embedder: Embedder) -> list[float]:
        return [float(score) for score in self._features(claims, embedder) @ self._weights[:, 0]]

    def topics(self, texts: Sequence[str], embedder: Embedder) -> list[str]:
        """The group of examples that each is like, or nothing."""
        rows = self._features(texts, embedder) @ self._weights[:, 1:]
        return [self._topics[row.argmax()] if row.max() >= _OF_A_TOPIC else "" for row in rows]

    def _features(self, texts: Sequence[str], embedder: Embedder) -> Vectors:
        import numpy as np

        wording = np.zeros((len(texts), len(self._columns)), dtype=np.float32)
        for row, text in zip(wording, texts, strict=True):
            signs = _signs(text)
            row[[self._columns[sign] for sign in signs if sign in self._columns]] = _WORDING / len(signs) ** 0.5
        return np.hstack([embedder.embed([text.lower().rstrip(" .!") for text in texts]), wording])


_judges: dict[str, Judge] = {}


def judge_for(embedder: Embedder) -> Judge:
    """The first call learns from the examples. It raises `ModelError` without the embedding model."""
    if embedder.model_name not in _judges:
        _judges[embedder.model_name] = Judge(embedder)
    return _judges[embedder.model_name]


def how_lasting(claims: Sequence[str], embedder: Embedder) -> dict[str, float]:
    return dict(zip(claims, judge_for(embedder).scores(claims, embedder), strict=True))


def _sentences(text: str) -> list[str]:
    return [one.strip() for line in text.splitlines() for one in line.split("|") if one]


def _signs(text: str) -> set[str]:
    """The words, how the sentence opens, and the same by the kinds of its words."""
    terms = [_SPELLED_OUT.get(term, term) for term in words(text)]
    shapes = list(map(_shape, terms))
    openings = (f"^{' '.join(row[:length])}" for row in (terms, shapes) for length in (1, 2, 3, 4))
    return {*terms, *shapes, *openings}


def _shape(term: str) -> str:
    if relation := relation_named(term):
        return "PET" if relation in PETS else "RELATIVE"
    if term in COMMON_WORDS or term in _OF_GRAMMAR:
        return term
    if term[0].isdigit():
        return "NUMBER"
    ending = re.search(r"(?<=\w\w)(?:ing|ed|ly|(?<!s)s)$", term)
    return f"-{ending[0]}" if ending else "WORD"
