"""What a task has sent, written down before it goes, so that the user can be told however the task ends."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from assistant.errors import StoreError
from assistant.events import Review
from assistant.store.running import RunningTask
from assistant.text import listed

_CHECK = "Check with the site before you do it again."


@dataclass
class Parcel:
    action: str
    sites: frozenset[str]
    is_answered: bool = False
    seems_unsent: bool = False
    """The action is over and nothing was seen to go, though the page has its permit for a little longer."""

    def __str__(self) -> str:
        sites = listed(sorted(self.sites))
        if self.is_answered:
            return f"Sent to {sites}: {self.action}."
        return f"May have been sent to {sites}: {self.action}. {_CHECK}"


class Outbox:
    def __init__(self, record: RunningTask | None = None, request: Callable[[], str] = str) -> None:
        """`request` gives the request as it may be stored now: empty, if the conversation is private."""
        self._record, self._request = record, request
        self._parcels: list[Parcel] = []
        self._summary = ""
        self._review: Review | None = None
        self._writing: asyncio.Future[None] | None = None

    def __str__(self) -> str:
        """What has gone or may have, if anything."""
        return " ".join([self._summary, *map(str, self._parcels)]).strip()

    @property
    def is_in_doubt(self) -> bool:
        return not all(parcel.is_answered or parcel.seems_unsent for parcel in self._parcels)

    async def open(self) -> None:
        if self._request():
            await self._write_if_possible()

    async def reviewing(self, review: Review | None) -> None:
        """This review is open, or none is."""
        self._review = review
        await self.open()

    async def sending(self, action: str, sites: frozenset[str]) -> Parcel:
        """Call this first: what cannot be recorded does not go."""
        self._parcels.append(parcel := Parcel(action, sites))
        try:
            await self._write()
        except StoreError as error:
            self._parcels.pop()
            raise unrecorded(error) from error
        return parcel

    async def answered(self, parcel: Parcel, reached: Iterable[str]) -> None:
        """The action is over, and these sites got something."""
        parcel.sites, parcel.is_answered = frozenset(reached), True
        self._parcels = [one for one in self._parcels if one.sites]
        await self._write_if_possible()

    async def sum_up(self, summary: str) -> None:
        """For a task that sends much, and keeps its own account: this stands for all that has gone so far."""
        self._summary, self._parcels = summary, []
        await self._write_if_possible()

    async def close(self) -> None:
        """A write that outlives its stopped task must not land after the task's last."""
        if self._writing:
            await asyncio.gather(self._writing, return_exceptions=True)

    async def _write_if_possible(self) -> None:
        with suppress(StoreError):  # What is on disk is then less exact, but never understates what went.
            await self._write()

    async def _write(self) -> None:
        if self._record:
            await self.close()
            request = self._request()
            account = self._account() if request else self._private_account()
            self._writing = asyncio.ensure_future(asyncio.to_thread(self._record.note, request, account))
            await asyncio.shield(self._writing)

    def _account(self) -> str:
        waiting = f"Not sent, as its review was still open: {self._review.action}." if self._review else ""
        return " ".join(filter(None, (str(self), waiting))) or "Nothing was sent."

    def _private_account(self) -> str:
        if not all(parcel.is_answered for parcel in self._parcels):
            return f"What you approved may have been sent. {_CHECK}"
        return "What you approved was sent." if self._parcels else "Nothing was sent."


def unrecorded(error: StoreError) -> StoreError:
    return StoreError(f"This was not sent, because it could not be recorded. {error.problem}", error.remedy)
