"""How often a search finds the right memory among its first five, beside plain fusion: python benchmarks/memory_recall.py

Plain fusion is reciprocal rank fusion (k = 60) of Okapi BM25 over all words and exact cosine over the same embeddings.
Every question is asked of the whole store. Each store's own questions have two distractors written to mislead; the
odd-numbered ones are for tuning, and the even-numbered are held out. Nothing is tuned on the "everyday" questions,
or on the second person's.
"""

import asyncio
import math
from collections import Counter
from collections.abc import Sequence

from common import CASES, fresh_assistant

from assistant.models.embeddings import Embedder
from assistant.text import words

LIMIT = 5


def read_cases(name: str) -> tuple[list[str], dict[str, str]]:
    """Every memory, and each question with the memory that answers it."""
    lines = (CASES / "memory" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    groups = [line.split(" | ") for line in lines if not line.startswith("#")]
    return sorted(text for group in groups for text in group[1:]), {group[0]: group[1] for group in groups}


def bm25(question: str, texts: Sequence[str]) -> list[float]:
    bags = [Counter(words(text)) for text in texts]
    usual_length = sum(bag.total() for bag in bags) / len(bags)
    scores = [0.0] * len(bags)
    for word in words(question):
        holders = sum(word in bag for bag in bags)
        rarity = math.log(1 + (len(bags) - holders + 0.5) / (holders + 0.5))
        for at, bag in enumerate(bags):
            scores[at] += rarity * bag[word] * 2.5 / (bag[word] + 1.5 * (0.25 + 0.75 * bag.total() / usual_length))
    return scores


def plain_fusion(questions: Sequence[str], texts: Sequence[str]) -> list[list[str]]:
    embedder = Embedder()
    rankings = []
    for question, cosines in zip(questions, embedder.embed(questions) @ embedder.embed(texts).T, strict=True):
        fused: Counter[str] = Counter()
        for scores in (bm25(question, texts), cosines):
            ranked = sorted(((score, text) for score, text in zip(scores, texts, strict=True) if score), reverse=True)
            fused.update({text: 1 / (60 + rank) for rank, (_, text) in enumerate(ranked, start=1)})
        rankings.append([text for text, _ in fused.most_common(LIMIT)])
    return rankings


async def measure(name: str) -> None:
    texts, answers = read_cases(name)
    own = len(answers)
    if (CASES / "memory" / f"{name}-everyday.txt").exists():
        answers |= read_cases(f"{name}-everyday")[1]
    found = {"plain fusion": plain_fusion(list(answers), texts)}
    async with fresh_assistant() as me:
        for text in texts:
            await me.memory.remember(text)
        intact = {memory.text for memory in await me.memory.all()} & set(texts)
        for method in ("ours", "ours, reranked"):
            found[method] = [[hit.text for hit in await me.memory.search(question, LIMIT)] for question in answers]
            me.memory.searching.reranker.score("warm", ["up"])
    print(
        f"\n{name}: {own} + {len(answers) - own} questions, {len(intact)} of {len(texts)} memories kept word for word"
    )
    print(f"{f'Recall@{LIMIT}':16}{'tuning':>10}{'held out':>10}{'both':>10}{'everyday':>10}")
    for method, rankings in found.items():
        hits = [answer in ranking for answer, ranking in zip(answers.values(), rankings, strict=True)]
        parts = (hits[:own:2], hits[1:own:2], hits[:own], hits[own:])
        print(f"{method:16}" + "".join(f"{sum(part) / len(part):10.3f}" for part in parts if part))


if __name__ == "__main__":
    for name in ("personal", "third-person", "second-person"):
        asyncio.run(measure(name))
