"""Another spelling of the same value, for a field that the site has complained about. Never another value."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.forms import dates
from assistant.forms.answers import phones
from assistant.forms.answers.details import Details, remembered
from assistant.forms.answers.fitting import fitting_text
from assistant.forms.planning.plan import Entry, groups_in
from assistant.language.values.days import read_date
from assistant.memory import Memory


def respellings(
    fields: Sequence[Field], faults: Sequence[tuple[Field, str]], memories: Sequence[Memory], party: Sequence[str] = ()
) -> list[Entry]:
    """What to type instead, for those of `fields` that have a complaint in `faults` and another spelling."""
    groups = groups_in(fields, memories, party=party)
    group_of = {field.id: group for group in groups for field in group.fields}
    kind_of = {id: kind for group in groups for id, kind in group.kind_of.items()}

    def respelled(field: Field, complaint: str) -> str | None:
        details = Details(remembered(group_of[field.id].memories), [], None, insist=False)
        return _respelled(field, kind_of[field.id], complaint, details)

    return [
        Entry(field, kind_of[field.id], text, None, Source(Origin.RESPELLED), ())
        for field, complaint in faults
        if field.id in kind_of and field.value and (text := respelled(field, complaint))
    ]


def _respelled(field: Field, kind: str, complaint: str, details: Details) -> str | None:
    """A complaint often names the format that is wanted, so it is read as the field's hint."""
    held, country = field.value, details.country
    example = re.search(r"[+(]?[\dxX#_][\dxX#_() .-]{6,}[\dxX#_]", complaint)
    hinted = replace(field, placeholder=example[0] if example else "", value="")
    born = details.get("bday")
    if kind == "bday" and born and (birthday := read_date(born.value, country)):
        if str(birthday.year)[2:] not in held:
            return None  # It is somebody else's.
        spellings = dates.written(birthday, replace(hinted, placeholder=complaint), country)[:1]
    elif kind in ("tel", "tel-national"):
        hinted = replace(hinted, mask=re.sub(r"\d", "9", hinted.placeholder))
        abroad = re.search(r"\+|country code|international", complaint, re.I)
        spellings = phones.written(held, "tel" if abroad else "tel-national", hinted, country, code_apart=False)
        spellings.sort(key=lambda text: bool(abroad) and not text.startswith("+"))
    elif kind == "postal-code":
        spellings = [re.sub(r"\W", "", held), held.upper()]
    elif kind in ("email", "username"):
        spellings = [held.lower()]
    elif kind == "url" and "://" not in held:
        spellings = [f"https://{held}"]
    else:
        return None
    return fitting_text(field, (text for text in spellings if text != held))
