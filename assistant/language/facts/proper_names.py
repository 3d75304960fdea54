"""Telling "my name is maya" from "my name is unusual", and "I work at aldi" from "I work at reception"."""

from collections.abc import Sequence

from assistant.language.facts.judge import scores_by
from assistant.language.facts.patterns import pattern
from assistant.language.facts.statements import Statement, keyed
from assistant.models.embeddings import Embedder

_SURELY = 0.7


def names_given(claims: Sequence[str], embedder: Embedder) -> dict[str, list[Statement]]:
    """The claims such as "i'm lucy", by somebody who types no capitals."""
    said = filter(None, map(pattern(r"(?:i['’]m|i am) ([a-z]+(?: [a-z]+)?)").fullmatch, claims))
    return {one[0]: [keyed("Name", one[1], one[0])] for one in said if is_surely("person", one[1], embedder)}


def may_be_a_plain_word(value: str, embedder: Embedder) -> bool:
    [scores] = scores_by("proper_names", [value], embedder)
    return scores["word"] == max(scores.values())


def is_surely(kind: str, value: str, embedder: Embedder) -> bool:
    """`kind` is "person", "company" or "word"."""
    return scores_by("proper_names", [value], embedder)[0][kind] >= _SURELY
