"""How long one form takes to fill with 1,000 memories and with 10,000: python benchmarks/memory_fill.py"""

import asyncio
import itertools
import re
import statistics
import tempfile
import time
from pathlib import Path

from common import fresh_assistant, serve
from memory_recall import read_cases

RUNS = 5
BOXES = (
    "First name",
    "Last name",
    "Email",
    "Phone",
    "Address",
    "City",
    "Postcode",
    "Employer",
    "Shoe size",
    "Comments",
)
FORM = (
    "<title>Join</title><form>"
    + "".join(f"<p><label>{label} <input></label>" for label in BOXES)
    + "<p><label>Seat <select><option><option>Aisle<option>Window</select></label><button>Join</button></form>"
)
PERSON = {"Name": "Ada King", "Email": "ada@example.org", "Address": "12 Elm Street, Leeds LS1 4AB"}


def filler(count: int) -> str:
    """Sentences of the user's, sentences about others, and facts with a key."""
    personal, others = read_cases("personal")[0], read_cases("third-person")[0]
    texts = [text.rstrip(".") for text in personal + others if not re.search(" is |pin |password", text)]
    lines = (
        text.replace(":", f" of {year}:") if ":" in text else f"{text} in {year}"
        for year in itertools.count(1950)
        for text in texts
    )
    return "\n".join(itertools.islice(lines, count))


async def seconds_to_fill(count: int) -> list[float]:
    seconds = []
    with serve({"form": FORM}) as site, tempfile.TemporaryDirectory() as folder:
        async with fresh_assistant(PERSON) as me:
            await me.run("fill in this form", site.url("form"))  # Starts the browser and loads the vocabulary.
            (file := Path(folder, "many.txt")).write_text(filler(count), encoding="utf-8")
            await me.memory.import_file(file)
            for _ in range(RUNS):
                await me.run(f"go to {site.url('form')}")
                start = time.perf_counter()
                await me.run("fill in this form")
                seconds.append(time.perf_counter() - start)
                assert await me.page.get_by_label("Email").input_value() == PERSON["Email"]
            print(f"{len(await me.memory.all()):,} memories: {', '.join(f'{one:.2f}' for one in seconds)} s")
    return seconds


if __name__ == "__main__":
    few, many = (statistics.median(asyncio.run(seconds_to_fill(count))) for count in (1_000, 10_000))
    print(f"Ratio of the medians: {many / few:.2f} (target 1.5)")
