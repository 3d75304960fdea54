"""The routines screen: the tasks that were saved to be done again."""

import asyncio
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.errors import AssistantError
from assistant.planner.routines.folder import RoutineFolder
from assistant.text import listed
from assistant.ui.plain import explained
from assistant.ui.screens.listing import ListScreen, Row, action, card


class RoutinesScreen(ListScreen[str]):
    HEADING = "Routines"
    EMPTY = "There are no routines. After a task, say “save that as NAME”."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "run", "Run", id="routines.run"),
        Binding("d", "delete", "Delete", id="routines.delete"),
    ]

    @property
    def _shelf(self) -> RoutineFolder:
        return RoutineFolder(self.parts.profile.routines)

    async def rows(self) -> list[Row[str]]:
        return [
            Row(name, name, "cannot be read" if isinstance(found, AssistantError) else found.request)
            for name, found in await asyncio.to_thread(list, self._shelf.all())
        ]

    async def describe(self, thing: str) -> Content:
        try:
            routine = await asyncio.to_thread(self._shelf.read, thing)
        except AssistantError as error:
            return card(thing, text=explained(error))
        steps = "\n".join(f"{number}. {step}" for number, step in enumerate(routine.steps, start=1))
        return card(routine.request, ("Starts at", routine.start), ("Takes", listed(routine.names)), text=steps)

    def action_run(self) -> None:
        if (name := self.chosen) and self.app.screen is self:
            self.dismiss()
            self.chat.queue(f"run routine {name}")

    @action
    async def action_delete(self) -> None:
        if (name := self.chosen) and await self.confirm_deleting(name, "The routine's file is removed."):
            self._shelf.delete(name)
            self.say(f"Deleted {name}.")
            self.reload()
