"""Two screens about approval: what is always allowed, and what was sent where."""

import asyncio
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.store.history import History, PastDecision
from assistant.store.permissions import Permission, Permissions
from assistant.text import listed
from assistant.ui.screens.listing import ListScreen, Row, action, card, when

_MOST_DECISIONS = 2000


class PermissionsScreen(ListScreen[Permission]):
    HEADING = "Standing permissions"
    EMPTY = "There are none, so everything asks first. “Always allow” in a review adds one."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("r", "revoke", "Revoke", id="permissions.revoke")]

    async def rows(self) -> list[Row[Permission]]:
        return [Row(one, one.site, one.action) for one in await asyncio.to_thread(Permissions(self.parts.database).all)]

    async def describe(self, thing: Permission) -> Content:
        return card(
            f"{thing.action} on {thing.site}", ("Covers", "\n".join(thing.covering)), ("Since", when(thing.granted))
        )

    @action
    async def action_revoke(self) -> None:
        if permission := self.chosen:
            await asyncio.to_thread(Permissions(self.parts.database).revoke, permission.id)
            self.say(f"{permission.action} on {permission.site} will ask again.")
            self.reload()


class SentScreen(ListScreen[PastDecision]):
    HEADING = "What was sent where"
    EMPTY = "Nothing has been reviewed yet."

    async def rows(self) -> list[Row[PastDecision]]:
        return [
            Row(one, f"{'✓' if one.approved else '✗'} {when(one.at)} {one.site}", " · ".join([one.action, *one.fields]))
            for one in await asyncio.to_thread(History(self.parts.database).decisions, _MOST_DECISIONS)
        ]

    async def describe(self, thing: PastDecision) -> Content:
        return card(
            f"{thing.action} on {thing.site}",
            ("Approved" if thing.approved else "Declined", when(thing.at)),
            ("Sent to" if thing.approved else "Kept from", listed(thing.destinations)),
            ("Fields", listed(thing.fields)),
            ("Reason", thing.reason),
        )
