"""The secrets screen. It never holds a value."""

import asyncio
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.secrets import Label
from assistant.ui.screens.listing import ListScreen, Row, action, card


class SecretsScreen(ListScreen[Label]):
    HEADING = "Secrets"
    EMPTY = "There are no secrets yet. Say “log in to” and a site, or run `assistant secret add` or `import`."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("d", "delete", "Delete", id="secrets.delete")]

    async def rows(self) -> list[Row[Label]]:
        names = await asyncio.to_thread(self.parts.secrets.labels)
        if not names and (problem := await asyncio.to_thread(self.parts.secrets.problem)):
            self.say(problem, failed=True)
        return [Row(one, one.name, one.kind) for one in names]

    async def describe(self, thing: Label) -> Content:
        return card(thing.name, ("Kind", thing.kind), ("Site", thing.site or ""), text="Its values are never shown.")

    @action
    async def action_delete(self) -> None:
        if (secret := self.chosen) and await self.confirm_deleting(secret.name, "It is removed from the keyring."):
            await asyncio.to_thread(self.parts.secrets.delete, secret.name)
            self.say(f"Deleted {secret.name}.")
            self.reload()
