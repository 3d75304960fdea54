"""Which card to pay with, and its parts as a form's fields want them."""

import asyncio
import re
from collections.abc import Mapping

from assistant.browser.fields import Field
from assistant.forms.answers.fitting import fitting_text, matching_option
from assistant.forms.dates import month_and_year_hint, year_digits_hinted
from assistant.language.values.days import month_names
from assistant.secrets import Secret, expiry_of
from assistant.skills.credentials.stored_logins import which
from assistant.task.task import Task
from assistant.text import folded


async def chosen_card(task: Task, site: str, name: str) -> Secret | None:
    """A card belongs to no site, so a model's word is not enough to put one into a page."""
    stored = await asyncio.to_thread(task.parts.secrets.all, "card")
    cards = [card for card in stored if card.site in (None, site)]
    named = [card for card in cards if folded(name) in folded(card.name)]
    if len(named) == 1 and not task.authority.is_delegated:
        return named[0]
    return await which(task, f"Which card may be typed into {site}?", named or cards) if cards else None


def card_text(card: Mapping[str, str], field: Field, kind: str) -> str | None:
    """What goes into a field of this kind, or the label of the option to choose."""
    if not kind.startswith("cc-exp"):
        text = card.get({"cc-number": "number", "cc-csc": "cvc", "cc-name": "holder"}[kind], "")
        return fitting_text(field, [text if kind == "cc-name" else re.sub(r"\D", "", text)])
    if "expiry" not in card:
        return None
    month, year = expiry_of(card["expiry"])
    hints = (field.placeholder, field.mask, field.caption, field.label, field.title)
    years = [str(year), str(year)[2:]]
    if (year_digits_hinted(*hints) or (2 if kind == "cc-exp" else 4)) == 2:
        years.reverse()
    if kind == "cc-exp-month":
        spellings = [f"{month:02}", str(month), *(month_names(month) if field.is_choice else ())]
    elif kind == "cc-exp-year":
        spellings = years
    elif field.type == "month":
        spellings = [f"{year}-{month:02}"]
    else:
        spellings = [f"{month:02}{joint}{digits}" for digits in years for joint in ("/", " / ", "")]
        if hinted := month_and_year_hint(*hints):
            spellings.insert(0, hinted.written(month, year))
    if field.is_choice:
        option = matching_option(field.options, spellings)
        return option.label if option else None
    return fitting_text(field, spellings)
