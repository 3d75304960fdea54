"""What verifying a step costs beside a bare Playwright call, and how the page view grows with the page.

usage: python steps.py

A step is a whole `run`: reading the request, finding the control, the gate, acting, waiting for the page to
settle, saying what changed, and writing the history.
"""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any

from common import fresh_assistant, serve

ALLOWANCE_S, MOST_VIEW_S, MOST_GROWTH = 0.060, 1.0, 1.3
SIZES = (12_500, 25_000, 50_000)
ROW = "<tr><td>Item {0}<td><b>{0}.50</b> <i>EUR</i><td><a href=/item/{0}>Details {0}</a><td><span><button>Add</button></span>"
STATIC = (
    "<h1>Notes</h1><label>Title <input id=title></label><button id=count onclick='n.innerText++'>Count</button><p id=n>0"
    + "".join(f"<p>Paragraph {n} has <a href=/to/{n}>link {n}</a> in it." for n in range(40))
)


def long_page(elements: int) -> str:
    return "<table>" + "".join(map(ROW.format, range(elements // 10)))


async def seconds(work: Callable[[int], Awaitable[Any]], times: int) -> float:
    taken = []
    for turn in range(times):
        start = time.perf_counter()
        result = await work(turn)
        taken.append(time.perf_counter() - start)
        if getattr(result, "status", "done") != "done":
            sys.exit(result.answer)
    return statistics.median(taken)


async def main() -> int:
    held = []
    with serve({"static.html": STATIC} | {f"{size}.html": long_page(size) for size in SIZES}) as site:
        async with fresh_assistant() as me:
            await me.run(f"Go to {site.url('static.html')}")
            for name, bare_call, step in (
                ("click", lambda _: me.page.click("#count"), lambda _: me.run("Click Count")),
                (
                    "type",
                    lambda n: me.page.fill("#title", f"Plain {n}"),
                    lambda n: me.run(f"Type Draft {n} into Title"),
                ),
            ):
                bare, verified = await seconds(bare_call, 30), await seconds(step, 30)
                held.append(verified <= 2 * bare + ALLOWANCE_S)
                print(
                    f"{name}: {verified * 1000:.0f} ms verified, {bare * 1000:.0f} ms bare, {(2 * bare + ALLOWANCE_S) * 1000:.0f} ms allowed"
                )

            per_element = []
            for size in SIZES:
                taken = []
                for _ in range(3):
                    await me.page.goto(site.url(f"{size}.html"))
                    taken.append(await seconds(lambda _: me.read_page("all"), 1))
                per_element.append(statistics.median(taken) / size)
                print(f"view of {size:,} elements: {statistics.median(taken):.2f} s")
    held += [per_element[-1] * SIZES[-1] < MOST_VIEW_S, per_element[-1] <= MOST_GROWTH * per_element[0]]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
