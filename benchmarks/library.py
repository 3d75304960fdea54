"""How well saved reading answers questions, and how quickly a long PDF is saved and searched.

python benchmarks/library.py tuning|held_out [--reranker] [--misses]
python benchmarks/library.py speed
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path

from common import CASES

from assistant import Assistant
from assistant.events import Notice

CASE = tomllib.loads((CASES / "library.toml").read_text(encoding="utf-8"))
PAGES = 300


async def quality(me: Assistant, folder: Path, part: str, *, reranker: bool, misses: bool) -> None:
    for name, text in CASE["documents"].items():
        (folder / name).write_text(text, encoding="utf-8")
    await me.run(f"Add {folder} to my library")
    if reranker:
        me.memory.searching.reranker.score("warm", ["up"])
    tally: Counter[str] = Counter()
    for question, right in CASE["questions"][part]:
        answer = (await me.run(question)).answer
        if not reranker:
            me.memory.searching.reranker.cancel_warm_up()
        quoted = [line for line in answer.splitlines() if line.startswith("“")]
        if not right:
            verdict = "no answer: quoted something" if quoted else "no answer: said so"
        elif not quoted:
            verdict = "answerable: said nothing fits"
        else:
            place = "first" if right in quoted[0] else "later" if right in answer else "missing"
            verdict = f"answerable: right passage {place}"
        tally[verdict] += 1
        if misses and not verdict.endswith(("first", "said so")):
            print(f"{verdict}: {question}\n    {answer[:110]}")
    for verdict, number in sorted(tally.items()):
        print(f"{number:3} {verdict}")


async def speed(me: Assistant, folder: Path) -> None:
    write_long_pdf(path := folder / "long.pdf")
    start = time.perf_counter()
    async for event in me.stream(f"Add {path} to my library"):
        if isinstance(event, Notice):
            print(f"{time.perf_counter() - start:.1f} s: {event.message}")
    print(f"{time.perf_counter() - start:.1f} s: all {PAGES} pages indexed")
    seconds = []
    for question, _ in CASE["questions"]["tuning"]:
        start = time.perf_counter()
        await me.run(f"Search my library for {question}")
        seconds.append(time.perf_counter() - start)
        me.memory.searching.reranker.cancel_warm_up()
    print(f"a search: median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")


def write_long_pdf(path: Path) -> None:
    """About 450 words to a page, and no two sentences alike."""
    from reportlab.pdfgen.canvas import Canvas

    words = [word for text in CASE["documents"].values() for word in text.lower().split() if word.isalpha()]
    chance, canvas = random.Random(0), Canvas(str(path))
    for _ in range(PAGES):
        for row in range(32):
            canvas.drawString(40, 780 - 22 * row, " ".join(chance.choices(words, k=14)).capitalize() + ".")
        canvas.showPage()
    canvas.save()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=[*CASE["questions"], "speed"])
    parser.add_argument("--reranker", action="store_true")
    parser.add_argument("--misses", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        async with Assistant.open(home, model="none", headless=True) as me:
            if asked.part == "speed":
                await speed(me, Path(folder))
            else:
                await quality(me, Path(folder), asked.part, reranker=asked.reranker, misses=asked.misses)


if __name__ == "__main__":
    asyncio.run(main())
