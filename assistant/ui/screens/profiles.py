"""The profiles screen."""

import asyncio
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.errors import InputError
from assistant.paths import Profile
from assistant.settings import Settings
from assistant.ui.screens.listing import ListScreen, Row, action, card
from assistant.upkeep import profiles


class ProfilesScreen(ListScreen[Profile]):
    HEADING = "Profiles"
    EMPTY = "There are no profiles. Press a to add one."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "switch", "Switch", id="profiles.switch"),
        Binding("a", "add", "Add", id="profiles.add"),
        Binding("d", "delete", "Delete", id="profiles.delete"),
    ]

    async def rows(self) -> list[Row[Profile]]:
        return [Row(one, one.name, "in use" if one == self.parts.profile else "") for one in Profile.all()]

    async def describe(self, thing: Profile) -> Content:
        return card(thing.name, ("Folder", str(thing.folder)), text=f"It has its own {profiles.HOLDINGS}.")

    def on_option_list_option_selected(self) -> None:
        self.action_switch()

    @action
    async def action_switch(self) -> None:
        if not (profile := self.chosen) or profile == self.parts.profile:
            return
        if "demo" in (profile.name, self.parts.profile.name):
            raise InputError("The demo runs by itself.", "Quit, then start `assistant` or `assistant demo`.")
        if self.chat.busy:
            raise InputError("A task is still running.", "Wait for it, or go back and stop it with Esc.")
        Settings.load(profile)  # A fault in them can be shown only while this chat is still open.
        self.app.exit(profile.name)

    @action
    async def action_add(self) -> None:
        if name := await self.ask("Add a profile", "What is it called?", verb="Add"):
            self.say(f"Added {profiles.create(name).name}.")
            self.reload()

    @action
    async def action_delete(self) -> None:
        if (profile := self.chosen) == self.parts.profile:
            raise InputError("That profile is in use.", "Switch to another first.")
        if profile and await self.confirm_deleting(profile.name, f"Its {profiles.HOLDINGS} are erased for good."):
            await asyncio.to_thread(profiles.erase, profile.name)
            self.say(f"Deleted {profile.name}.")
            self.reload()
