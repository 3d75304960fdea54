"""Opening what an unattended run has left waiting: it is prepared afresh, and every review is put to the user."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from assistant.errors import AssistantError, InputError
from assistant.events import Decision, Notice, Review
from assistant.store.reports import Reports
from assistant.store.routines import FORGOTTEN
from assistant.task.task import Task
from assistant.text import to_the_minute

CarryOut = Callable[[Task, str | None], Awaitable[str]]


async def open_waiting_item(task: Task, number: str, carry_out: CarryOut) -> str:
    if task.authority.caller:
        raise InputError("Only the user opens a waiting item.", "They find it in the chat.")
    if task.parts.memory.private:
        raise InputError("A private conversation has none of your logins.", "Open it in an ordinary one.")
    reports = Reports(task.parts.database)
    item = await asyncio.to_thread(reports.item, number)
    dismissing = f"Say “dismiss waiting item {item.id}” to drop it."
    if FORGOTTEN in item.request + item.address:
        raise InputError("That needs something that you had me forget.", dismissing)
    earlier = f"The run of {to_the_minute(item.at)} left this waiting. {item.text}"
    is_taken = False

    async def take() -> None:
        nonlocal is_taken
        if not is_taken:
            await asyncio.to_thread(reports.take, item.id)
            is_taken = True

    async def approve(review: Review) -> bool | Decision:
        """The item leaves the list before anything is sent, so that no crash can leave it to be sent again."""
        if not task.authority.approve:
            return False
        answer = await task.authority.approve(replace(review, notes=(*review.notes, earlier)))
        if answer:
            await take()
        return answer

    task.emit(Notice(message=f"Preparing “{item.title}” afresh."))
    authority = replace(task.authority, approve=approve, is_reopened=True)
    try:
        answer = await carry_out(replace(task, request=item.request, authority=authority), item.address or None)
    except BaseException as error:
        if is_taken:
            sent = task.parts.masker.mask(str(task.outbox))
            reports.put_back(replace(item, text=f"{item.text} When it was opened: {sent}") if sent else item)
        if isinstance(error, AssistantError):
            task.emit(Notice(message=f"It is still waiting. {dismissing}"))
        raise
    await take()
    return answer
