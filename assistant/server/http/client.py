"""The client that asked for one task: what it is told, and what it is asked."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from assistant.errors import InputError
from assistant.events import Decision, Event, Finished, Notice, Question, Review
from assistant.server.http.shapes import TaskEvent, Verdict
from assistant.text import printable

Asked = TypeVar("Asked")
Reply = TypeVar("Reply")


def _new_id() -> str:
    """Knowing an id is what lets a client answer or stop, so none can be guessed from another."""
    return secrets.token_hex(12)


@dataclass
class _Open(Generic[Asked, Reply]):
    asked: Asked
    reply: asyncio.Future[Reply] = field(default_factory=asyncio.Future)


class Client:
    def __init__(self, answer_within: float) -> None:
        self.task_id = _new_id()
        self._answer_within = answer_within
        self._unsent: asyncio.Queue[TaskEvent] = asyncio.Queue()
        self._reviews: dict[str, _Open[Review, Decision]] = {}
        self._questions: dict[str, _Open[Question, Mapping[str, str]]] = {}

    async def events(self) -> AsyncIterator[TaskEvent]:
        while (event := await self._unsent.get()).type != Finished.type:
            yield event
        yield event

    def tell(self, type: str, message: str, **details: Any) -> None:
        self._unsent.put_nowait(TaskEvent(type=type, message=printable(message), task=self.task_id, **details))

    def relay(self, event: Event) -> None:
        self.tell(event.type, **vars(event))

    async def approve(self, review: Review) -> Decision:
        decision = await self._put(self._reviews, review, "review", str(review))
        return Decision(approved=False) if decision is None else decision

    async def ask(self, question: Question) -> Mapping[str, str] | None:
        return await self._put(self._questions, question, "question", question.text)

    def decide(self, id: str, verdict: Verdict) -> bool:
        """Was that review open? Edits that cannot be made leave it so."""
        if not (review := _still_open(self._reviews, id)):
            return False
        edits = {int(position): text for position, text in verdict.edits.items()}
        editable = [position for position, value in enumerate(review.asked.values) if value.editable]
        if not edits.keys() <= set(editable):
            raise InputError(
                "An edit is for a value that cannot be edited, so the review is still open.",
                f"Answer again. The editable positions are: {', '.join(map(str, editable)) or 'none'}.",
            )
        review.reply.set_result(Decision(approved=verdict.approved, edits=edits, reason=verdict.reason))
        return True

    def answer(self, id: str, answers: Mapping[str, str]) -> bool:
        """Was that question open? Answers that do not fit leave it so."""
        if not (question := _still_open(self._questions, id)):
            return False
        blanks = {blank.name: blank for blank in question.asked.blanks}
        for name, text in answers.items():
            if name not in blanks:
                raise InputError(
                    "An answer is for a blank that the question does not have, so it is still open.",
                    f"Answer again. The blanks are: {', '.join(blanks)}.",
                )
            if text and (choices := blanks[name].choices) and text not in choices:
                raise InputError(
                    f"The answer for “{name}” is not one of its choices, so the question is still open.",
                    f"Answer again. The choices are: {', '.join(choices)}.",
                )
        question.reply.set_result(answers)
        return True

    def decline_reviews(self) -> bool:
        """Was any open?"""
        declined = [id for id in self._reviews if self.decide(id, Verdict(approved=False))]
        return bool(declined)

    async def _put(self, among: dict[str, _Open[Asked, Reply]], asked: Asked, type: str, message: str) -> Reply | None:
        await asyncio.sleep(0)  # The events that led up to it are still on their way here.
        id = _new_id()
        among[id] = _Open(asked)
        self.tell(type, message, id=id, **{type: asked})
        try:
            async with asyncio.timeout(self._answer_within):
                return await among[id].reply
        except TimeoutError:
            self.tell(Notice.type, f"The {type} had no answer within {self._answer_within:g} s.")
            return None
        finally:
            del among[id]


def _still_open(among: Mapping[str, _Open[Asked, Reply]], id: str) -> _Open[Asked, Reply] | None:
    return among[id] if id in among and not among[id].reply.done() else None
