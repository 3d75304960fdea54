"""What each field of a page asks for, once its neighbours have settled what it leaves open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.dates import part_offered
from assistant.forms.recognition.one_field import judge, meaning
from assistant.forms.recognition.personal_questions import is_delicate
from assistant.language.field_words import ideas, mentions
from assistant.language.values.names import is_family_first
from assistant.text import folded

_DATE_PARTS = ("day", "month", "year")
_HALVES = {"given-name", "family-name"}
_LISTABLE = kinds.BIRTH | {
    *("country", "address-level1", "address-level2", "address-level3", "postal-code", "tel-country-code", "sex"),
    *("honorific-prefix", "organization-title", "cc-exp-month", "cc-exp-year", "search", "leave-alone"),
}
_KNOWN = kinds.PERSONAL | kinds.SECRET | kinds.LEAVE_ALONE
_PHONE_BOXES = {2: ("tel-area-code", "tel-local"), 3: ("tel-area-code", "tel-local-prefix", "tel-local-suffix")}


@dataclass
class _Slot:
    field: Field
    kind: str | None


def recognise(fields: Sequence[Field]) -> dict[str, str]:
    """Each field's kind (see `kinds`) by its id. A field that asks for nothing standard is "other"."""
    slots = [_Slot(field, judge(field)) for field in fields]
    forms = [list(members) for _, members in groupby(slots, key=lambda slot: slot.field.form)]
    for form in forms:
        entries = [slot for slot in form if slot.field.type not in {"checkbox", "radio"}]
        for settle in (_borrow_from_groups, _dates, _names, _streets, _postcodes, _phones, _logins, _cards):
            settle(entries)
        for slot in form:
            _finish(slot)
    if any(sum(slot.kind in kinds.PERSONAL for slot in form) > 2 for form in forms):
        for form in forms:
            _set_aside_newsletter(form)
    return {slot.field.id: slot.kind or kinds.OTHER for slot in slots}


def _around(form: list[_Slot], index: int, reach: int) -> set[str | None]:
    return {slot.kind for slot in form[max(index - reach, 0) : index] + form[index + 1 : index + 1 + reach]}


def _runs(form: list[_Slot], members: set[str | None]) -> Iterator[list[_Slot]]:
    return (list(run) for inside, run in groupby(form, key=lambda slot: slot.kind in members) if inside)


def _borrow_from_groups(form: list[_Slot]) -> None:
    """A field with no words of its own takes those of its group, its section or its form."""
    for slot in form:
        field = slot.field
        if slot.kind is None and not (field.caption or field.nearby):
            slot.kind = meaning(field.group)
        if slot.kind is None and len(form) <= 2 and mentions("search", field.form_purpose):
            slot.kind = "search"


def _dates(form: list[_Slot]) -> None:
    """Day, month and year belong to a birthday or a card only if something says so."""
    for slot in form:
        if slot.kind in {None, "date", "bday", "cc-exp", *_DATE_PARTS} and (part := _date_part(slot.field)):
            slot.kind = f"{slot.kind}-{part}" if slot.kind in {"bday", "cc-exp"} else part
    for run in _runs(form, {*_DATE_PARTS, "date", *kinds.BIRTH, "cc-exp-month", "cc-exp-year"}):
        texts = [
            text for slot in run for text in (slot.field.group, slot.field.label, slot.field.nearby, slot.field.hints)
        ]
        found = {slot.kind for slot in run}
        birth = bool(found & kinds.BIRTH) or mentions("bday", run[0].field.section, *texts)
        card = "day" not in found and any(slot.kind in kinds.CARD for slot in form)
        for slot in run:
            if slot.kind in _DATE_PARTS and (birth or card):
                slot.kind = f"{'bday' if birth else 'cc-exp'}-{slot.kind}"
            elif slot.kind == "date" and birth:
                slot.kind = "bday"
            elif slot.kind == "bday" and "bday-month" in found and "bday-day" not in found:
                slot.kind = "bday-day"  # "birthDay" beside "birthMonth".


def _date_part(field: Field) -> str | None:
    written = meaning(field.placeholder)
    return part_offered(field.options) or (written if written in _DATE_PARTS else None)


def _names(form: list[_Slot]) -> None:
    """A bare "Name", "Nom" or "Nombre" means whichever half the field beside it does not ask for."""
    for first, second in pairwise(form):
        is_unlabelled = not (second.field.caption or second.field.nearby or second.field.placeholder)
        if is_unlabelled and is_family_first(first.field.label) and {first.kind, second.kind} <= {"name", "full-name"}:
            first.kind, second.kind = "family-name", "given-name"
        elif is_unlabelled and first.kind == second.kind == "name":
            first.kind, second.kind = "given-name", "family-name"
    for index, slot in enumerate(form):
        if slot.kind == "name" or (slot.kind == "full-name" and meaning(slot.field.label) == "name"):
            lacking = _HALVES - _around(form, index, 3)
            if len(lacking) == 1 and _HALVES & _around(form, index, 2):
                slot.kind = lacking.pop()
        elif slot.kind == "prefix" and not slot.field.is_choice and _around(form, index, 1) == _HALVES:
            slot.kind = "family-name-prefix"
        elif slot.kind in {"title", "prefix"} and slot.field.is_choice and _around(form, index, 2) & kinds.NAME:
            slot.kind = "honorific-prefix"


def _streets(form: list[_Slot]) -> None:
    """Address boxes in a row are its lines, and a number beside a street is the house's."""
    lines = {"address", "street-address", "street-name"}
    for number, beside in pairwise(form):
        if number.kind == "house-number" and folded(beside.field.label) == "addition":
            beside.kind = "house-number-addition"
    if all(slot.kind != "house-number" for slot in form):
        for slot in form:  # "Huisnummer + toevoeging" has the words of the addition's own box.
            if slot.kind == "house-number-addition" and mentions("house-number", slot.field.label.split()[0]):
                slot.kind = "house-number"
    # Dutch forms look the street up from the postcode and the house number.
    asked = {slot.kind for slot in form}
    is_looked_up = "house-number-addition" in asked or ("postal-code" in asked and "address-level2" not in asked)
    for index, slot in enumerate(form):
        if slot.kind == "number" and _around(form, index, 1) & lines:
            slot.kind = "house-number"
        elif slot.kind == "house-number" and not is_looked_up and not asked & lines:
            slot.kind = "street-address"  # "Street / No." is the whole line.
    for run in _runs(form, {*lines, "address-line2"}):
        boxes = [slot for slot in run if not slot.field.is_choice]
        if len(boxes) > 1 and boxes[0].kind in lines and not _is_lookup(boxes[0].field):
            for slot, kind in zip(boxes[1:], ("address-line2", "address-line3", "address-line3"), strict=False):
                if slot.kind in {"address", boxes[0].kind} or (slot.kind in lines and not slot.field.caption):
                    slot.kind = kind
    for index, slot in enumerate(form):
        near = _around(form, index, 3)
        if slot.kind == "house-number-addition" and "house-number" not in near:
            slot.kind = kinds.OTHER if "address-line2" in near or not near & lines else "address-line2"
        elif slot.kind == "unit":
            slot.kind = "address-line3" if "address-line2" in near else "address-line2"
        elif slot.kind == "building-part" and _takes_any_extra(slot.field) and "address-line2" not in near:
            slot.kind = "address-line2"
        elif slot.kind in lines:
            is_apart = "house-number" in near and slot.field.type != "textarea"
            slot.kind = "street-name" if is_apart else "street-address"


def _postcodes(form: list[_Slot]) -> None:
    """Two short boxes in a row share a postcode, as in Japan and Portugal."""
    for first, second in pairwise(form):
        are_short = _is_short(first.field) and _is_short(second.field)
        are_unequal = first.field.max_length != second.field.max_length
        if first.kind == second.kind == "postal-code" and are_short and are_unequal:
            first.kind, second.kind = "postal-code-start", "postal-code-end"


def _takes_any_extra(field: Field) -> bool:
    """Whether a label lists several parts of a building, as "Staircase, floor…" does."""
    said = ideas(f"{field.label} {field.placeholder}" if field.placeholder != field.label else field.label)
    return "unit" in said or said.count("building-part") > 1


def _is_lookup(field: Field) -> bool:
    return mentions("lookup", field.label, field.placeholder, field.name, field.html_id)


def _phones(form: list[_Slot]) -> None:
    """A number may be spread over a country code and up to three boxes."""
    for index, slot in enumerate(form):
        if "tel" in {other.kind for other in form[index + 1 : index + 2]}:
            if slot.kind == "prefix" or (slot.kind in kinds.PHONE and slot.field.is_choice):
                slot.kind = "tel-country-code"
        elif slot.kind == "tel-country-code" and not _around(form, index, 2) & kinds.PHONE:
            # "countryCode" is also what programmers call a list of countries.
            slot.kind = "country" if slot.field.is_choice else kinds.OTHER
    for index, slot in enumerate(form):
        if slot.kind in {"tel", "tel-area-code"} and _is_short(slot.field):
            boxes = form[index : index + 3]
            if len(boxes) == 3 and all(_is_short(box.field) for box in boxes):
                for box, kind in zip(boxes, _PHONE_BOXES[3], strict=True):
                    box.kind = kind
            elif len(boxes) > 1 and boxes[1].kind == "tel" and slot.kind == "tel":
                slot.kind = "tel-area-code" if slot.field.max_length == 3 else "tel-country-code"
    for index, slot in enumerate(form):
        before = form[index - 1].kind if index else None
        if slot.kind == "tel" and before == "tel-area-code":
            slot.kind = "tel-local"
        elif slot.kind == "tel" and (before == "tel-country-code" or "tel-national" in slot.field.autocomplete):
            slot.kind = "tel-national"


def _is_short(field: Field) -> bool:
    return field.max_length is not None and field.max_length <= 5


def _logins(form: list[_Slot]) -> None:
    passwords = [slot for slot in form if slot.kind == "password" and not slot.field.is_choice]
    for index, slot in enumerate(form):
        before_password = any(other.kind == "password" for other in form[index + 1 : index + 2])
        opens_login = before_password and len(form) == 2 and slot.field.type == "text"
        if (slot.kind == "account" and (passwords or len(form) <= 3 or folded(slot.field.label) == "login")) or (
            opens_login and slot.kind in {None, "name", "nickname"}
        ):
            slot.kind = "username"
    for slot in passwords:
        field = slot.field
        said = {*ideas(field.label), *ideas(field.name), *ideas(field.html_id)}
        if "current" in said or "current-password" in field.autocomplete:
            slot.kind = "current-password"
        elif "new" in said or "new-password" in field.autocomplete or len(passwords) > 1:
            slot.kind = "new-password"
        else:
            joining = mentions("sign-up", field.form_purpose) or any(other.kind in kinds.NAME for other in form)
            slot.kind = "new-password" if joining else "current-password"


def _cards(form: list[_Slot]) -> None:
    has_card = any(slot.kind == "cc-number" for slot in form)
    for index, slot in enumerate(form):
        if slot.kind in {"name", "full-name"} and _around(form, index, 1) & kinds.CARD and has_card:
            slot.kind = "cc-name"
        elif slot.kind in kinds.CARD and not has_card and len(form) > 1 and "cc-" not in slot.field.autocomplete:
            slot.kind = kinds.OTHER  # A passport has an expiry date too, and a CAPTCHA is a "security code".


def _set_aside_newsletter(form: list[_Slot]) -> None:
    """Beside a real form, the footer's newsletter box is not what the user came to fill."""
    asking = [slot for slot in form if slot.kind in kinds.PERSONAL | kinds.SECRET]
    if len(asking) == 1 and asking[0].kind == "email" and mentions("consent", asking[0].field.form_purpose):
        asking[0].kind = "leave-alone"


def _finish(slot: _Slot) -> None:
    field = slot.field
    if slot.kind == "full-name":
        slot.kind = "name"
    if slot.kind == "title" and field.type == "radio":
        slot.kind = "honorific-prefix"
    if slot.kind not in _KNOWN or (field.is_choice and slot.kind not in _LISTABLE):
        slot.kind = kinds.OTHER
    if slot.kind in kinds.PERSONAL - {"sex", "username"} and is_delicate(field):
        slot.kind = kinds.OTHER  # "May you work in this country?" does not ask for the country.
