"""Getting the user's answer to a review. Every answer is kept in the history."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.errors import DeclinedError, StoreError
from assistant.events import Decision, Review, Reviewed
from assistant.forms.recognition.address_blocks import time_in
from assistant.guard.approvals import Approvals
from assistant.memory.sent_details import details_of, pointers_to
from assistant.store.history import History
from assistant.store.permissions import Permissions, Scope
from assistant.task.outbox import unrecorded
from assistant.task.task import Task

_BINDING = "You always allow this button on this site. A yes keeps that for this form alone."


async def decide(task: Task, review: Review, scopes: Sequence[Scope] = ()) -> Decision:
    """May this be sent? `scopes` are what a standing permission must cover, and what "Always allow" grants."""
    decision = await _put(task, review, scopes)
    await record(task, review, decision)
    return decision


async def decide_aside(task: Task, review: Review) -> Decision:
    """For a review that sends nothing: a yes is no errand, and no site counts as having been given its values."""
    decision, cover = await _put(task, review), task.parts.masker.mask
    # The history keeps no values, but a field's label or the user's reason may quote one.
    values = tuple(replace(value, field=cover(value.field)) for value in review.values)
    await _keep(task, replace(review, values=values), replace(decision, reason=cover(decision.reason)))
    return decision


def declined(task: Task, review: Review, decision: Decision, consequence: str) -> DeclinedError:
    """Where nobody could be asked, the review is shown all the same."""
    problem = f"Not approved. {consequence}"
    if not task.authority.approve:
        problem += f"\nNobody was there to approve this:\n{review}"
    return DeclinedError(problem, reason=decision.reason)


async def record(task: Task, review: Review, decision: Decision) -> None:
    """Note an answer about sending, which the user may have given by asking for it."""
    await _keep(task, review, decision, await details_sent(task, review, decision))
    approvals = task.state(Approvals)
    approvals.given = [*approvals.given, (review, decision)] if decision else []


async def record_failure(task: Task) -> None:
    """What was approved has failed, so a site that was to get a new address still has the old one."""
    approvals = task.state(Approvals)
    failed, approvals.decision_ids = approvals.decision_ids, []
    if failed:
        with suppress(StoreError):  # The failure itself is what the user must hear of.
            await asyncio.to_thread(History(task.parts.database).withdraw_details, failed)


async def _put(task: Task, review: Review, scopes: Sequence[Scope] = ()) -> Decision:
    if not _may_stand(task, review):
        scopes = ()
    await task.outbox.reviewing(review)
    with task.usage.waiting():
        decision = await _answer(task, review, scopes)
    await task.outbox.reviewing(None)
    return decision


def _may_stand(task: Task, review: Review) -> bool:
    """A standing permission covers neither money nor deletion, nor values on their way to another site.

    It was given for the user's own requests, so it does not cover another agent's either.
    """
    stays_home = review.destinations == (review.site,) or not review.values
    return review.stakes == "send" and stays_home and not task.authority.caller


async def _answer(task: Task, review: Review, scopes: Sequence[Scope]) -> Decision:
    permissions, site = Permissions(task.parts.database), review.site
    covered = [await asyncio.to_thread(permissions.allows, site, scope) for scope in scopes]
    if covered and all(covered) and task.authority.has_permissions:
        return Decision(approved=True, reason="standing permission")
    unattended = task.authority.unattended
    if unattended:
        unattended.review = unattended.review or review
    binds = bool(scopes) and await asyncio.to_thread(permissions.is_unbound, site, review.action)
    shown = replace(review, notes=(*review.notes, _BINDING)) if binds else review
    decision = await _users_decision(task, shown)
    if decision and (decision.always or binds) and scopes and not task.parts.memory.private:
        await asyncio.to_thread(permissions.allow, site, review.action, scopes)
    return replace(decision, reason=task.parts.placeholders.take_from(decision.reason, {site}))


async def _users_decision(task: Task, review: Review) -> Decision:
    """Nobody there is a no, and so is any answer but a plain yes."""
    if not task.authority.approve:
        return Decision(approved=False)
    answer = await task.authority.approve(review)
    if isinstance(answer, Decision):
        return answer
    return Decision(approved=answer is True)


async def _keep(task: Task, review: Review, decision: Decision, details: Collection[str] = ()) -> None:
    if not task.parts.memory.private:
        history = History(task.parts.database)
        try:
            row = await asyncio.to_thread(history.record_decision, review, bool(decision), decision.reason, details)
            if details:
                task.state(Approvals).decision_ids.append(row)
        except StoreError as error:
            if decision:  # A no holds without being recorded.
                raise unrecorded(error) from error
    verdict = "Approved" if decision else "Declined"
    task.emit(Reviewed(message=f"{verdict}: {review.action} on {review.site}.", review=review, approved=bool(decision)))


async def details_sent(task: Task, review: Review, decision: Decision) -> list[str]:
    """Pointers to the remembered details among a review's values. A "Previous address" is not what a site then uses."""
    values = [
        decision.edits.get(position, shown.value)
        for position, shown in enumerate(review.values)
        if not shown.secret and time_in(shown.field) != "previous"
    ]
    if not decision or not values:
        return []
    return pointers_to(values, details_of(await task.parts.memory.versions()))
