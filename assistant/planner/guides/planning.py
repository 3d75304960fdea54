"""One model call turns a request and a guide into actions. The reply can name only what the guide lists."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Union

from pydantic import ConfigDict, Field, create_model

from assistant.models.chat import tokens_in
from assistant.planner.by_model.journal import as_data
from assistant.planner.by_model.prompt import room_beside
from assistant.planner.guides.formats import Action, Guide, Interaction
from assistant.task.model_calls import think
from assistant.task.task import Task
from assistant.text import clipped, counted, words

_MOST_STEPS = 20
_MOST_TOKENS = 1800
STANDS_FOR_MANY = re.compile(r"/:|[{*]")
_Text = Annotated[str, Field(min_length=1, max_length=600)]


@dataclass(frozen=True)
class GuidedPlan:
    steps: list[tuple[str, Action]]
    """Each action, after the name of its page or control in plain words."""
    complete: bool
    expect: str


@dataclass(frozen=True)
class _Entry:
    page: str
    name: str
    interaction: Interaction

    @property
    def plain_name(self) -> str:
        """Few enough words that it cannot carry instructions."""
        return " ".join(words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name))[:4])

    @property
    def about(self) -> str:
        return clipped(f"{self.interaction.description} | {self.interaction.agent_instructions}".strip(" |"), 300)


async def plan_from(task: Task, guide: Guide, background: str, address: str) -> GuidedPlan:
    room = room_beside(task, background)
    every = _entries(guide)
    entries = _fitting(every, task.request, min(room, _MOST_TOKENS))
    if not entries:
        return GuidedPlan([], complete=False, expect="")
    pages = list(dict.fromkeys(entry.page for entry in entries.values()))
    lines = [f"Base address: {clipped(guide.baseUrl, 200)}"]
    for page in pages:
        lines += [f"Page {page}", *(f"- {key}: {entry.about}" for key, entry in entries.items() if entry.page == page)]
    if len(entries) < len(every):
        lines.append(f"Left out: {counted(len(every) - len(entries), 'control')}.")
    guide_text = as_data("\n".join([*lines, f"Open now: {clipped(address, 200)}"]))
    made: Any = await think(task, "guide", f"{guide_text}\n\n{background}", _shape(pages, list(entries)))
    return GuidedPlan([_step(step, guide, entries) for step in made.steps], made.complete, made.expect)


def _entries(guide: Guide) -> dict[str, _Entry]:
    """By name, with the page in front where several pages use that name."""
    entries = [
        _Entry(path, name, interaction)
        for path, page in guide.pages.items()
        for name, interaction in page.uiInteractions.items()
    ]
    uses = Counter(entry.name for entry in entries)
    return {entry.name if uses[entry.name] == 1 else f"{entry.page} {entry.name}": entry for entry in entries}


def _fitting(entries: dict[str, _Entry], request: str, room: int) -> dict[str, _Entry]:
    """As many as fit, page by page, starting with the pages that share the most words with the request."""
    wanted, shared = set(words(request)), dict[str, set[str]]()
    for entry in entries.values():
        shared.setdefault(entry.page, set()).update(wanted & {*words(f"{entry.page} {entry.plain_name} {entry.about}")})
    kept = {}
    for key, entry in sorted(entries.items(), key=lambda item: -len(shared[item[1].page])):
        if (room := room - tokens_in(f"{entry.page} {key}: {entry.about}")) < 0:
            break
        kept[key] = entry
    return kept


def _shape(pages: list[str], names: list[str]) -> Any:
    def reply(name: str, /, **fields: Any) -> Any:
        required: Any = {field: (kind, ...) for field, kind in fields.items()}
        return create_model(name, __config__=ConfigDict(extra="forbid"), **required)

    control = Literal[tuple(names)]  # type: ignore[valid-type]
    steps = [
        reply("click", action=Literal["click"], control=control),
        reply("enter", action=Literal["enter_text", "select"], control=control, text=_Text),
    ]
    if openable := tuple(page for page in pages if not STANDS_FOR_MANY.search(page)):
        steps.append(reply("navigate", action=Literal["navigate"], page=Literal[openable]))
    step: Any = Union[tuple(steps)]  # noqa: UP007
    return reply(
        "plan",
        steps=Annotated[list[step], Field(max_length=_MOST_STEPS)],
        complete=bool,
        expect=Annotated[str, Field(max_length=60)],
    )


def _step(step: Any, guide: Guide, entries: dict[str, _Entry]) -> tuple[str, Action]:
    if step.action == "navigate":
        return step.page, Action(action="navigate", url=guide.address_of(step.page))
    entry = entries[step.control]
    return entry.plain_name, Action(
        action=step.action,
        selector=entry.interaction.selector,
        text=step.text if step.action == "enter_text" else None,
        value=step.text if step.action == "select" else None,
        description=clipped(entry.interaction.description, 200) or None,
    )
