"""Telling which group of examples a text belongs to. The examples are data, so a new wording costs one more of them."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from assistant.language.keys import COMMON_WORDS, PETS, relation_named
from assistant.models.embeddings import Embedder, Vectors
from assistant.text import words

_RIDGE = 0.5
_SPELLED_OUT = {"m": "am", "ve": "have", "re": "are", "we": "i", "our": "my", "t": "not"}
_OF_GRAMMAR = {"not", "got", "just", "been", "never", "always", "used", "so", "out", "up", "every"}
_WORDING = 0.6  # What the wording is worth beside the meaning, which hardly tells "I drive" from "I drove".


class Judge:
    """Ridge regression on a text's vector and its words."""

    def __init__(self, examples: Mapping[str, str], embedder: Embedder) -> None:
        import numpy as np

        self._groups = list(examples)
        labelled = [(one, group) for group, text in examples.items() for one in _sentences(text)]
        labelled.sort(key=lambda pair: len(pair[0]))  # Texts of like length waste the least padding.
        texts = [text for text, _ in labelled]
        targets = np.array([[float(group == one) for one in self._groups] for _, group in labelled])
        self._columns = {sign: at for at, sign in enumerate(sorted({sign for text in texts for sign in _signs(text)}))}
        rows = self._features(texts, embedder)
        self._weights = rows.T @ np.linalg.solve(rows @ rows.T + _RIDGE * np.eye(len(rows)), targets)

    def scores(self, texts: Sequence[str], embedder: Embedder) -> list[dict[str, float]]:
        """For each text, about 1 for the group that it belongs to, and about 0 for the others."""
        rows = self._features(texts, embedder) @ self._weights
        return [dict(zip(self._groups, row.tolist(), strict=True)) for row in rows]

    def _features(self, texts: Sequence[str], embedder: Embedder) -> Vectors:
        import numpy as np

        wording = np.zeros((len(texts), len(self._columns)), dtype=np.float32)
        for row, text in zip(wording, texts, strict=True):
            signs = _signs(text)
            row[[self._columns[sign] for sign in signs if sign in self._columns]] = _WORDING / len(signs) ** 0.5
        return np.hstack([embedder.embed([text.lower().rstrip(" .!") for text in texts]), wording])


_judges: dict[tuple[str, str], Judge] = {}


def scores_by(examples: str, texts: Sequence[str], embedder: Embedder) -> list[dict[str, float]]:
    """`examples` names a file beside this one, which the first call learns. Without the embedding model it raises
    `ModelError`.
    """
    key = examples, embedder.model_name
    if key not in _judges:
        groups = tomllib.loads(Path(__file__).with_name(f"{examples}.toml").read_text(encoding="utf-8"))
        _judges[key] = Judge(groups, embedder)
    return _judges[key].scores(texts, embedder)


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
