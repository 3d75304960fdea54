"""What the user wants, and on what conditions: the list that the chat shows, and that `edit_plans` edits."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.errors import DeclinedError, ModelError
from assistant.events import Blank, Plan, Planned, Progressed
from assistant.language.requests.actions import kept_unsent
from assistant.language.requests.conditions import Condition, avoidance_phrase, condition_in
from assistant.language.requests.constraints import ceiling_phrase
from assistant.language.requests.tagging import tagged_wants
from assistant.language.requests.wants import Want, points_back, wants_in
from assistant.memory import Memory
from assistant.task.task import Task
from assistant.text import clipped, holds

_CONDITION = "Condition: "


async def wants_of(task: Task, text: str, shown: str = "") -> list[Want]:
    """With a damaged model, which `assistant doctor` reports, the rules read alone."""
    try:
        return await asyncio.to_thread(tagged_wants, text, task.parts.tagger, shown)
    except ModelError:
        return list(map(kept_unsent, wants_in(text)))


async def _wants_in_context(task: Task) -> list[Want]:
    """With what was said in passing, where the request points back at that or names nothing itself."""
    may_name_several = task.browser.current and holds(task.request, "and")
    shown = (await (await task.tab()).snapshot()).text if may_name_several else ""
    wants = await wants_of(task, task.request, shown)
    told = [f"Given that {memory.text.rstrip('.')}." for memory in task.notes.just_said if not memory.sensitive]
    names_nothing = any(one.deed and not (one.deed.makes or one.sought or one.values) for one in wants[:1])
    if told and (points_back(task.request) or names_nothing):
        return await wants_of(task, " ".join([*told, task.request]), shown)
    return wants


@dataclass
class Checklist:
    task: Task
    wants: list[Want]
    stated: list[Condition] = field(default_factory=list)
    remembered: dict[Condition, Memory] = field(default_factory=dict)
    """These hold only where the assistant is the one to choose."""
    done: int = 0

    @classmethod
    async def of(cls, task: Task) -> "Checklist":
        checklist = cls(task, await _wants_in_context(task))
        if ceiling := condition_in(ceiling_phrase(task.request)):
            checklist.stated.append(ceiling)
        has_a_choice = any(want.leaves_the_choice for want in checklist.wants)
        if has_a_choice and (avoidance := condition_in(avoidance_phrase(task.request))):
            checklist.stated.append(avoidance)
        if has_a_choice and not task.authority.caller:
            own = [memory for memory in await task.parts.memory.all() if not (memory.person or memory.kind)]
            found = {condition_in(memory.text, task.request): memory for memory in own}
            checklist.remembered = {
                condition: memory
                for condition, memory in found.items()
                if condition and not (condition.ceiling and ceiling)
            }
        return checklist

    @property
    def lines(self) -> tuple[str, ...]:
        conditions = [*self.stated, *self.remembered]
        return *(clipped(want.said, 600) for want in self.wants), *(_CONDITION + each.said for each in conditions)

    @property
    def is_at_the_last(self) -> bool:
        return self.done == len(self.wants) - 1

    def conditions_for(self, want: Want) -> list[Condition]:
        return [*self.stated, *(self.remembered if want.leaves_the_choice else ())]

    def add_next(self, wants: Sequence[Want]) -> None:
        self.wants[self.done + 1 : self.done + 1] = wants

    async def announce(self) -> None:
        if self.task.parts.settings.edit_plans:
            await self._offer()
        self.task.emit(Planned(message=f"Plan: {'; '.join(self.lines)}", plan=Plan(steps=self.lines)))

    def tick(self) -> None:
        """The conditions are ticked with the last want."""
        self.done += 1
        shown = len(self.lines) if self.done == len(self.wants) else self.done
        plan = Plan(steps=self.lines, done=shown)
        self.task.emit(Progressed(message=f"{self.done} of {len(self.wants)} steps done", plan=plan))

    async def _offer(self) -> None:
        blank = Blank(name="Plan", draft="\n".join(self.lines))
        answer = (await self.task.ask("This is my plan, a step to a line. Change it, or go on.", blank)).get("Plan", "")
        lines = list(filter(None, map(str.strip, answer.splitlines())))
        kept = {clipped(want.said, 600): want for want in self.wants}
        conditions = [line.removeprefix(_CONDITION) for line in lines if line.startswith(_CONDITION)]
        wanted = [line for line in lines if not line.startswith(_CONDITION)]
        if not wanted:
            raise DeclinedError("The plan was not accepted, so I did not follow it.")
        self.task.answers.extend([line for line in lines if line not in self.lines])
        self.wants = [
            want for line in wanted for want in ([kept[line]] if line in kept else await wants_of(self.task, line))
        ]
        self.remembered = {one: memory for one, memory in self.remembered.items() if one.said in conditions}
        known = {one.said for one in self.remembered}
        self.stated = [condition_in(said) or Condition(said) for said in conditions if said not in known]
