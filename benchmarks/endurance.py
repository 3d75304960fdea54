"""Whether memory use levels off over many tasks in a row, with one assistant and one browser.

usage: python endurance.py [TASKS]

The practice sites run in a process of their own, which is not counted. The browser's figure is the sum over its
processes, so pages of memory that they share count more than once.
"""

import asyncio
import multiprocessing
import sys
from collections.abc import Iterator
from itertools import count, islice
from multiprocessing.connection import Connection

import psutil
from common import fresh_assistant

from assistant.demo import practice_sites

MOST_LATE_GROWTH = 0.10
"""For each part, from the middle of the run to its end."""
PERSON = {"First name": "Marisol", "Last name": "Thackeray", "Email": "marisol.thackeray@example.com"}


def requests(url: str) -> Iterator[str]:
    for turn in count():
        yield f"Go to {url}/signup and fill in the form"
        yield f"Type guest{turn}@example.com into Email"
        yield f"Go to {url}/books"
        yield "Type garden into Search and press Enter"
        yield "Select Best sellers from Sort by"
        yield "Click Add to cart for The Night Garden"
        yield f"Open {url}/wiki/marrow-bay in a new tab"
        yield "Read the page"
        yield "Close this tab"
        yield "What is my email?"


def serve_sites(pipe: Connection) -> None:
    with practice_sites(0) as sites:
        pipe.send(sites.url)
        pipe.recv()


def megabytes() -> dict[str, float]:
    python = psutil.Process()
    [driver] = (child for child in python.children() if "run-driver" in child.cmdline())
    sizes = {"python": python.memory_info().rss, "driver": driver.memory_info().rss, "browser": 0}
    for process in driver.children(recursive=True):
        sizes["browser"] += process.as_dict(["memory_info"])["memory_info"].rss
    return {part: size / 1e6 for part, size in sizes.items()}


async def agree(review: object) -> bool:
    return True


async def main(url: str, tasks: int) -> int:
    samples, undone = {}, 0
    async with fresh_assistant(PERSON, approve=agree) as me:
        for number, request in enumerate(islice(requests(url), tasks), 1):
            result = await me.run(request)
            if result.status != "done":
                undone += 1
                print(f"{number}: {request}: {result.status}: {result.answer}", flush=True)
            if number % 100 == 0 or number in (tasks // 2, tasks):
                samples[number] = megabytes()
                sizes = ", ".join(f"{part} {size:.0f} MB" for part, size in samples[number].items())
                print(f"after {number} tasks: {sizes}", flush=True)
    growth = {part: size / samples[tasks // 2][part] - 1 for part, size in samples[tasks].items()}
    print(f"second half: {', '.join(f'{part} {share:+.1%}' for part, share in growth.items())}; {undone} not done")
    return 0 if not undone and max(growth.values()) <= MOST_LATE_GROWTH else 1


if __name__ == "__main__":
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve_sites, args=(theirs,), daemon=True).start()
    sys.exit(asyncio.run(main(ours.recv(), int(sys.argv[1]) if sys.argv[1:] else 500)))
