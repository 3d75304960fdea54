"""Whether memory use levels off over many tasks in a row, with one assistant and one browser.

usage: python endurance.py [TASKS]

The sites run in a process of their own, which is not counted. The browser's figure is the sum over its processes, so
pages of memory that they share count more than once. Garbage collection makes single readings jump, so each figure is
the median over a fifth of the run.
"""

import asyncio
import multiprocessing
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from multiprocessing.connection import Connection
from statistics import median

import psutil
from common import fresh_assistant, serve

from assistant.demo import practice_sites

MOST_LATE_GROWTH = {"python": 0.02, "driver": 0.10, "browser": 0.10}
"""From the middle fifth of the run to the last."""
STYLES = {f"style{number}.css": "" for number in range(70)}
HEAVY_PAGE = "<h1>News</h1>" + "".join(f'<link rel="stylesheet" href="/{name}">' for name in STYLES)
"""The practice sites make a request or two a page, and real ones dozens."""
PERSON = {"First name": "Marisol", "Last name": "Thackeray", "Email": "marisol.thackeray@example.com"}


def requests(url: str, heavy: str) -> Iterator[str]:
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
        yield f"Go to {heavy}?{turn}"


def serve_sites(pipe: Connection) -> None:
    with practice_sites(0) as sites, serve({"news": HEAVY_PAGE, **STYLES}) as other:
        pipe.send((sites.url, other.url("news")))
        pipe.recv()


def megabytes() -> dict[str, float]:
    python = psutil.Process()
    [driver] = (child for child in python.children() if "run-driver" in child.cmdline())
    sizes = {"python": python.memory_info().rss, "driver": driver.memory_info().rss, "browser": 0}
    for process in driver.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # That of a tab which has just closed.
            sizes["browser"] += process.memory_info().rss
    return {part: size / 1e6 for part, size in sizes.items()}


async def agree(review: object) -> bool:
    return True


async def main(url: str, heavy: str, tasks: int) -> int:
    readings, fifths, undone = [], [], 0
    async with fresh_assistant(PERSON, approve=agree) as me:
        for number, request in enumerate(islice(requests(url, heavy), tasks), 1):
            result = await me.run(request)
            if result.status != "done":
                undone += 1
                print(f"{number}: {request}: {result.status}: {result.answer}", flush=True)
            readings.append(megabytes())
            if number * 5 // tasks > len(fifths):
                fifths.append({part: median(each[part] for each in readings) for part in MOST_LATE_GROWTH})
                readings.clear()
                sizes = ", ".join(f"{part} {size:.1f} MB" for part, size in fifths[-1].items())
                print(f"up to task {number}: {sizes}", flush=True)
    growth = {part: fifths[-1][part] / fifths[2][part] - 1 for part in MOST_LATE_GROWTH}
    print(f"late growth: {', '.join(f'{part} {share:+.1%}' for part, share in growth.items())}; {undone} not done")
    return 0 if not undone and all(growth[part] <= most for part, most in MOST_LATE_GROWTH.items()) else 1


if __name__ == "__main__":
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve_sites, args=(theirs,), daemon=True).start()
    sys.exit(asyncio.run(main(*ours.recv(), int(sys.argv[1]) if sys.argv[1:] else 500)))
