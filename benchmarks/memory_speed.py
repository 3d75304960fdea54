"""How long memory takes with 10,000 memories, in one process and as whole commands: python benchmarks/memory_speed.py"""

import asyncio
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_recall import read_cases

from assistant import Assistant

MEMORIES = 10_000
RUNS = 7


@contextmanager
def timed(seconds: list[float]) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds.append(time.perf_counter() - start)


async def in_process(home: Path, times: dict[str, list[float]]) -> None:
    (personal, questions), (others, more_questions) = read_cases("personal"), read_cases("third-person")
    sentences = [text.rstrip(".") for text in personal + others if not re.search(":| is |pin |password", text)]
    lines = (f"In week {week}, {text}." for week in itertools.count(1) for text in sentences)
    (file := home / "many.txt").write_text("\n".join(itertools.islice(lines, MEMORIES)), encoding="utf-8")
    async with Assistant.open(home=home, model="none") as me:
        with timed(times.setdefault("import", [])):
            print(await me.memory.import_file(file))
        with timed(times.setdefault("first search, which builds the index", [])):
            await me.memory.search("anything")
        for question in questions | more_questions:
            with timed(times.setdefault("search (target 50 ms)", [])):
                await me.memory.search(question)
        for number in range(RUNS):
            added = await me.memory.remember(f"I bought {number} melons")
            with timed(times.setdefault("search after a write", [])):
                await me.memory.search("fruit")
        with timed(times.setdefault("forget", [])):
            await me.memory.forget(added.id)
        with timed(times.setdefault("search after forget", [])):
            await me.memory.search("anything")


def main() -> None:
    times: dict[str, list[float]] = {}
    commands = {"memory list (target 500 ms)": ["list"], "memory search (target 3,000 ms)": ["search", "my car"]}
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(in_process(Path(home), times))
        for (name, arguments), _ in itertools.product(commands.items(), range(RUNS)):
            with timed(times.setdefault(name, [])):
                command = [sys.executable, "-m", "assistant", "memory", *arguments]
                subprocess.run(command, env=os.environ | {"ASSISTANT_HOME": home}, capture_output=True, check=True)
    print(f"{'ms':40}{'runs':>5}{'median':>9}{'slowest':>9}")
    for name, seconds in times.items():
        print(f"{name:40}{len(seconds):5}{statistics.median(seconds) * 1000:9,.0f}{max(seconds) * 1000:9,.0f}")


if __name__ == "__main__":
    main()
