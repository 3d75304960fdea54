"""The passages of a page that answer a question: chunk, retrieve by words and meaning, rerank."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from assistant.browser.relevance import by_words, fused, similarities
from assistant.browser.snapshot import Line
from assistant.models.embeddings import Embedder
from assistant.text import words

Judge = Callable[[str, Sequence[str]], list[float]]

_LONGEST = 360
_MOST_EMBEDDED = 120
_MOST_RERANKED = 16
_MOST_QUOTED = 3
_LEAST_SIMILARITY = 0.3
_LEAST_SCORE = -5.0
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|(?<=[。！？])")
_ASKING = frozenset(
    words("what who whom whose when where which why how many much is are was were do does did has have can will")
    + words("a an the of in on at to for by with about and or it its this that there i me my you tell page say says")
)


@dataclass(frozen=True)
class Passage:
    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text


_Kind = TypeVar("_Kind", bound=Passage)


def passages_of(lines: Sequence[Line]) -> list[Passage]:
    """Whole sentences, gathered up to a quotable length and never across a heading."""
    passages: list[Passage] = []
    heading, is_open = "", False
    for line in lines:
        if line.kind == "#":
            if heading and not is_open:  # A headline with nothing under it may be the answer itself.
                passages.append(Passage("", heading))
            heading, is_open = line.text[:120], False
            continue
        for place, sentence in enumerate(sentences(line.text)):
            # A paragraph starts its own passage; short lines, such as rows, share one.
            room = _LONGEST if place or len(line.text) < _LONGEST / 3 else _LONGEST / 2
            if is_open and len(passages[-1].text) + len(sentence) < room:
                passages[-1] = Passage(heading, f"{passages[-1].text} {sentence}")
            else:
                passages.append(Passage(heading, sentence))
            is_open = True
    if heading and not is_open:
        passages.append(Passage("", heading))
    return list(dict.fromkeys(passages))


def best_passages(question: str, passages: Sequence[_Kind], embedder: Embedder, judge: Judge | None) -> list[_Kind]:
    """Best first; none where nothing is relevant. Without a `judge` the retrieval's own order stands."""
    texts = [str(passage) for passage in passages]
    topic = topic_of(question)
    ranked = by_words(" ".join(topic), texts)
    if texts and embedder.available:
        # Embedding is the slow part, so on a long page the passages that share a word go first.
        candidates = list(dict.fromkeys([*ranked[: _MOST_EMBEDDED // 2], *range(len(texts))]))[:_MOST_EMBEDDED]
        likeness = similarities(question, texts, candidates, embedder)
        ranked = fused(ranked, sorted(likeness, key=likeness.__getitem__, reverse=True))
        if not judge:
            # A name means little to an embedding, so holding every word of the topic counts too.
            named = {index for index in ranked if topic and set(topic) <= set(words(texts[index]))}
            ranked = [index for index in ranked if index in named or likeness.get(index, 0) >= _LEAST_SIMILARITY]
    if judge and (ranked := ranked[:_MOST_RERANKED]):
        scores = dict(zip(ranked, judge(question, [texts[index] for index in ranked]), strict=True))
        ranked = sorted(ranked, key=scores.__getitem__, reverse=True) if max(scores.values()) >= _LEAST_SCORE else []
    return [passages[index] for index in ranked[:_MOST_QUOTED]]


def topic_of(question: str) -> list[str]:
    """The words that say what is asked about."""
    return [word for word in words(question) if word not in _ASKING]


def sentences(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text):
        yield from textwrap.wrap(sentence, _LONGEST) if len(sentence) > _LONGEST else filter(None, [sentence])
