"""The skills screen: what can be asked for, the everyday things first."""

from textual.content import Content

from assistant.planner.skill_list import NOTATION, Listing, catalogue
from assistant.ui.screens.listing import ListScreen, Row, card


class SkillsScreen(ListScreen[Listing]):
    HEADING = "Skills"
    EMPTY = "There are no skills."

    async def rows(self) -> list[Row[Listing]]:
        return [Row(one, one.wordings[0] if one.wordings else one.name, one.description) for one in catalogue()]

    async def related(self, query: str) -> list[Listing]:
        return [one for one in catalogue() if Row(one, " ".join([one.name, *one.wordings])).has(query)]

    async def describe(self, thing: Listing) -> Content:
        # The wordings come first, since a small terminal shows only a few lines of this.
        ways = [("Or" if place else "Say", wording) for place, wording in enumerate(thing.wordings)]
        text = f"These need no model. {NOTATION}" if ways else "A model uses this."
        return card(thing.description, *ways, ("Skill", thing.name), text=text)
