"""One tool call, as a second-hand task that can outlive the request which began it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from mcp_types import ElicitRequestFormParams, ElicitResult

from assistant.core import Internals, Work
from assistant.events import Event, Notice, Question, Review, Said
from assistant.guard.other_agents import refuse_secrets
from assistant.planner.ladder import carry_out
from assistant.planner.steps.running import call_skill
from assistant.server.mcp import eliciting
from assistant.server.mcp.masking import Mask, current_mask
from assistant.server.mcp.tools import Arguments, Ending, RunTask
from assistant.task.authority import Caller
from assistant.task.task import Task

_PATIENCE_S = 600
_NO_FORMS = "This client cannot ask the user (it has no elicitation), so nothing can be approved through it."
_NO_SECRETS = "A secret is never asked for through another agent. The user can store it with `assistant secret add`."


@dataclass(frozen=True)
class Asking:
    """A form that the task is waiting on."""

    form: ElicitRequestFormParams
    reply: asyncio.Future[ElicitResult | None] = field(default_factory=asyncio.Future)

    def answer(self, reply: ElicitResult | None) -> None:
        if not self.reply.done():
            self.reply.set_result(reply)


class Call:
    """Everything that leaves here has had its secrets and sensitive facts masked."""

    def __init__(self, internals: Internals, caller: Caller, tool: str, given: Arguments, *, can_ask: bool) -> None:
        self.tool = tool
        self.steps = 0
        self._internals = internals
        self._can_ask = can_ask
        self._news: asyncio.Queue[Event | Asking | None] = asyncio.Queue()
        self._remarks: list[str] = []
        self.running = asyncio.create_task(self._run(caller, given))
        self.running.add_done_callback(lambda _: self._news.put_nowait(None))

    async def next(self) -> str | Asking | Ending:
        """A line of progress, a form for the user, or the end."""
        while isinstance(news := await self._news.get(), Said):
            pass  # A piece of a reply may hold a piece of a sensitive value, which cannot be recognised.
        if isinstance(news, Event):
            self.steps += 1
            return (await self._mask())(news.message)
        return news or self.running.result()

    async def _run(self, caller: Caller, given: Arguments) -> Ending:
        request, work = _work_for(self.tool, given)
        ask = self._ask if self._can_ask else None
        result = await self._internals.run_for(caller, request, work, self._news.put_nowait, self._approve, ask)
        answer = "\n".join([result.answer, *dict.fromkeys(self._remarks)])
        return Ending(status=result.status, answer=(await self._mask())(answer))

    async def _approve(self, review: Review) -> bool:
        if not self._can_ask:
            self._remarks.append(_NO_FORMS)
            return False
        return eliciting.approves(await self._elicit(eliciting.review_form(review, await self._mask())))

    async def _ask(self, question: Question) -> Mapping[str, str]:
        if eliciting.asks_for_secret(question):
            self._remarks.append(_NO_SECRETS)
            return {}
        mask = await self._mask()
        return eliciting.answers_in(await self._elicit(eliciting.question_form(question, mask)), question, mask)

    async def _elicit(self, form: ElicitRequestFormParams) -> ElicitResult | None:
        self._news.put_nowait(asking := Asking(form))
        try:
            async with asyncio.timeout(_PATIENCE_S):
                return await asking.reply
        except TimeoutError:
            self._news.put_nowait(Notice(message="The user did not answer."))
            return None

    async def _mask(self) -> Mask:
        return await current_mask(self._internals.parts)


def _work_for(tool: str, given: Arguments) -> tuple[str, Work]:
    """The request as the history shows it, and how it is carried out."""
    if not isinstance(given, RunTask):
        # The arguments stay out of the history: one may turn out to be meant for a password field.
        return tool.replace("_", " "), partial(call_skill, skill=tool, given=given.model_dump(exclude_none=True))

    async def work(task: Task) -> str:
        refuse_secrets(task.request)
        return await carry_out(task, given.url)

    return given.task, work
