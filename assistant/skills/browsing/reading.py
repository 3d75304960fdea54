"""Skills that read the page."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from assistant.browser.frames import highlighted_in, panes_of
from assistant.browser.passages import best_passages, passages_of
from assistant.browser.relevance import by_words_then_meaning
from assistant.browser.script import call
from assistant.browser.snapshot import Line, Snapshot
from assistant.browser.tab import Tab
from assistant.browser.view import PageView, View, write_view
from assistant.browser.virtual import scroll_until
from assistant.errors import StepError
from assistant.skills.controls.editing import whole_text
from assistant.task.choosing import NotFoundError
from assistant.task.parts import Parts
from assistant.task.policy import Page, Risk, Who
from assistant.task.skill import Outcome, TextField, skill
from assistant.task.task import Task
from assistant.text import clipped, counted, printable, unaccented

_NEARBY = 80


async def view_of(parts: Parts, tab: Tab, view: View, *, goal: str = "", budget: int | None = None) -> PageView:
    """What a model is shown. With a goal, the lines that match it are brought in from anywhere on the page."""
    write = partial(write_view, await tab.snapshot(), parts.browser.refs, view, budget or parts.settings.view_budget)
    ranking = partial(by_words_then_meaning, goal, embedder=parts.embedder)
    page = await asyncio.to_thread(write, ranking) if goal else write()
    page.text = parts.placeholders.scrub(page.text)
    return page


@skill(risk=Risk.READS, cues="read text summar", who=Who.ANY_AGENT, page=Page.NEEDS)
async def read_page(task: Task, view: View = "text") -> Outcome:
    """Show the page's text, fields or links, or all three."""
    return Outcome((await view_of(task.parts, await task.tab(), view)).text)


@skill(risk=Risk.READS, cues="field value draft edit", who=Who.ANY_AGENT, page=Page.NEEDS)
async def read_field(task: Task, field: TextField) -> Outcome:
    """Give the whole text of a field, with its line breaks."""
    text = task.parts.placeholders.scrub(printable(await whole_text(task, field)))
    return Outcome(text if text.strip() else f"{field} is empty.")


@skill(risk=Risk.READS, cues="find look locate", who=Who.ANY_AGENT, page=Page.NEEDS)
async def find_on_page(task: Task, phrase: str) -> Outcome:
    """Show the lines that hold a phrase, and scroll to the first."""
    tab, wanted = await task.tab(), _plain(phrase)

    def matches(page: Snapshot) -> list[Line]:
        return [line for line in _with_written_text(page.lines) if wanted and wanted in _plain(line.text)]

    snapshot = await tab.snapshot()
    if not matches(snapshot):
        snapshot = await scroll_until(tab, matches) or snapshot
    if not (lines := matches(snapshot)):
        raise NotFoundError(f"“{clipped(phrase, 100)}” is not on this page.", "Try fewer words.")
    await _reveal(tab, lines[0], wanted)
    # Counted as on screen, they are shortened to fit before any is left out.
    found = replace(snapshot, lines=[replace(_around(line, wanted), on_screen=True) for line in lines], covers=[])
    shown = write_view(found, task.browser.refs, "all", task.parts.settings.view_budget).text.split("\n", 2)[-1]
    return Outcome(f"Found “{phrase}” in {counted(len(lines), 'line')}:\n{shown}")


@skill(risk=Risk.READS, cues="highlight selection selected", who=Who.ANY_AGENT)
async def highlighted_text(task: Task) -> Outcome:
    """Give the text that the user has highlighted."""
    if not (text := task.parts.steering.highlighted or await highlighted_in((await task.tab()).page)):
        raise StepError("No text is highlighted.", "Select some in the browser first.")
    return Outcome(text)


async def _reveal(tab: Tab, line: Line, wanted: str) -> None:
    if control := next((control for control in line.controls if wanted in _plain(control.name)), None):
        await call(control.frame, "scrollToText", wanted, control.id)
        return
    for pane in await panes_of(tab.page):
        if await pane.call("scrollToText", wanted):
            return


def _with_written_text(lines: list[Line]) -> Iterator[Line]:
    """A document that is open in an editor is part of the page too."""
    for line in lines:
        yield line
        for control in line.controls:
            if control.multiline or "editor" in control.aliases:
                yield from (replace(line, parts=[text]) for text in control.value.splitlines())


def _around(line: Line, wanted: str) -> Line:
    """The line with each long text cut down to the part near the match."""

    def near(text: str) -> str:
        start = max(_plain(text).find(wanted) - _NEARBY, 0)
        return clipped(f"…{text[start:]}" if start else text, len(wanted) + 2 * _NEARBY)

    return replace(line, parts=[near(part) if isinstance(part, str) else part for part in line.parts])


def _plain(text: str) -> str:
    """Without case or accents. Signs stay, since "$5" and "C++" are looked for too."""
    return unaccented(" ".join(text.split())).lower()


@skill(
    risk=Risk.READS,
    cues="what who when where which why how whether answer question explain learn",
    who=Who.ANY_AGENT,
    page=Page.NEEDS,
)
async def ask_page(task: Task, question: str) -> Outcome:
    """Quote the passages that answer a question, from anywhere on a long page."""
    snapshot, parts = await (await task.tab()).snapshot(), task.parts
    passages = passages_of(snapshot.lines)
    best = await asyncio.to_thread(
        parts.reranker.if_warm, lambda judge: best_passages(question, passages, parts.embedder, judge)
    )
    parts.reranker.warm_up()
    if not best:
        raise NotFoundError(
            f"Nothing on this page seems to answer “{clipped(question, 100)}”.",
            "Try other words, or “search the web for …”.",
        )
    quotes = (f"“{each.text}”" + (f" (under “{clipped(each.heading, 40)}”)" if each.heading else "") for each in best)
    return Outcome("\n\n".join([f"From {clipped(snapshot.address, 200)}:", *quotes]))
