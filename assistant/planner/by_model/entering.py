"""The move that fills in a form with what the request says, and with the user's details where it asks for those."""

from collections.abc import Iterator, Sequence
from functools import partial

from assistant.browser.fields import read_fields
from assistant.browser.parts import Form, Parts, Slot, Takes
from assistant.forms.answers.details import kind_of_key
from assistant.forms.recognition.whole_form import recognise
from assistant.language.requests.stated import Sort, Stated, values_in
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import has_phrase, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, Move
from assistant.planner.by_model.setting import apply, with_options
from assistant.planner.by_model.values import (
    Settings,
    by_the_model,
    by_their_names,
    by_their_parts,
    by_their_sorts,
    named_terms,
    options_said,
    ticks_said,
)
from assistant.text import clipped, holds, words

_PLACE = ("postal-code", "address-level1", "address-level2", "country")
_TEXTS = (Takes.TEXT, Takes.LONG_TEXT)
_MOST_LISTS_OPENED = 2


async def recognise_slots(forms: Sequence[Form]) -> None:
    """A label such as "City" says what it is. The parts of an address may need the rest of their form to."""
    slots = [slot for form in forms for slot in form.slots]
    for slot in slots:
        slot.kind = kind_of_key(slot.label)
    for frame in {slot.control.frame for slot in slots if slot.kind == "street-address"}:
        recognised = recognise(await read_fields(frame))
        for slot in slots:
            if not slot.kind and recognised.get(slot.control.id) in _PLACE:
                slot.kind = recognised[slot.control.id]


def entry_moves(errand: Errand, goal: Goal, page: Parts, finders: Sequence[Form]) -> Iterator[Move]:
    """The one or two forms that have most to do with the goal."""
    if goal.want.aim is not Aim.DO:
        return
    scores = {form: _score(goal, page, form) for form in page.forms if form not in finders}
    for form in sorted(scores, key=scores.__getitem__, reverse=True)[:2]:
        if scores[form] and scores[form] > max(scores.values()) - 1:
            labels = clipped(", ".join(slot.label for slot in form.slots), 90)
            yield Move(f"Fill in the form: {labels}", scores[form], partial(_enter, errand, goal, page, form))


def _score(goal: Goal, page: Parts, form: Form) -> float:
    deed, values = goal.want.deed, _to_enter(goal, page)
    is_missing = any(slot.is_missing for slot in form.slots)
    if goal.has_entered and not (values or (is_missing and deed and deed.pays)):
        return 0
    texts = [slot for slot in form.slots if slot.takes in _TEXTS]
    has_an_address = any(value.sort is Sort.POSTAL for value in values)
    takes_an_address = any(slot.takes is Takes.LONG_TEXT or _is_for_a_street(slot) for slot in texts)
    if has_an_address and not takes_an_address:
        return 0
    named = sum(bool(named_terms(slot.label) & goal.open_terms) for slot in texts) + len(
        ticks_said(form.slots, goal.want.said)
    )
    placed = len({**by_their_parts(texts, values), **by_their_names(texts, values), **by_their_sorts(texts, values)})
    placed += bool(_reworded(goal, texts))
    is_a_document = bool(goal.record) and not form.id and [slot.takes for slot in texts] == [Takes.LONG_TEXT]
    is_opened = is_a_document or (goal.has_begun and form.slots[0].control.id not in goal.earlier_fields)
    has_its_button = any(has_phrase(one.name, name) for one in form.senders for name in (deed.ends if deed else ()))
    is_for_the_user = bool(deed and deed.is_personal and len(texts) > 1)
    is_needed = (is_opened or has_its_button) and (is_missing or bool(texts and (values or (deed and deed.enters))))
    is_needed |= bool(
        goal.record and deed and deed.name == "add" and any(one.takes is Takes.LONG_TEXT for one in texts)
    )
    if not (placed or named or is_needed or is_for_the_user):
        return 0
    reasons = 2 * min(placed, 2) + min(named, 2) + 2.5 * is_opened + 1.5 * has_its_button + 2.5 * is_for_the_user
    return 1 + reasons + 2 * (is_missing and is_needed) + len(form.slots) / 100


def _is_for_a_street(slot: Slot) -> bool:
    return slot.kind in ("street-address", "address-line1", "address-level2")


def _confirmation(goal: Goal, page: Parts, slots: Sequence[Slot]) -> Settings:
    """A dialog may want the thing's name typed out, and then shows it."""
    missing = [slot for slot in slots if slot.is_missing and slot.control.in_cover and slot.takes is Takes.TEXT]
    if len(missing) != 1 or goal.want.deed is None or goal.want.deed.enters or goal.want.deed.makes:
        return {}
    dialog = " ".join(line.text for line in page.snapshot.lines if line.in_cover)
    named = [value.text for value in goal.want.values] or goal.want.terms
    shown = [name for name in named if holds(dialog, name) and not has_phrase(missing[0].label, name)]
    return {missing[0]: shown[0]} if len(shown) == 1 else {}


def _reworded(goal: Goal, slots: Sequence[Slot]) -> Slot | None:
    """The field that holds the words which the request would have replaced."""
    rewording = goal.want.rewording
    return next(
        (slot for slot in slots if rewording and slot.takes in _TEXTS and holds(slot.value, rewording[0])), None
    )


def _to_enter(goal: Goal, page: Parts) -> list[Stated]:
    """A name is one to look for until its record is found, unless something new is being made."""
    deed = goal.want.deed
    takes_names = not deed or deed.makes or deed.enters or (goal.has_begun and not deed.pays)
    return [
        one
        for one in goal.unused_on(page)
        if one.sort is not Sort.ADDRESS and (takes_names or one.sort is not Sort.NAME)
    ]


async def _enter(errand: Errand, goal: Goal, page: Parts, form: Form) -> None:
    if (slot := _reworded(goal, form.slots)) and (rewording := goal.want.rewording):
        old, new = rewording
        await errand.do(f"Replace “{old}” with “{new}”", "replace_text", field=slot.control, phrase=old, text=new)
        goal.use(f"{old} {new} {slot.label}", is_entered=True)
        goal.has_entered, goal.form = True, form.id
        return
    values = _to_enter(goal, page)
    files = [value for value in values if value.sort is Sort.FILE]
    unplaced = goal.left_on(page) - set(
        stems(" ".join([*(one.label for one in form.slots), *(one.text for one in values)]))
    )
    closed = [slot for slot in form.slots if slot.takes is Takes.OPTION and not slot.options]
    for slot in closed[:_MOST_LISTS_OPENED] if unplaced else ():
        await with_options(errand, slot)
    settings = _confirmation(goal, page, form.slots) or await _settings(
        errand, goal, form.slots, [value for value in values if value not in files]
    )
    await apply(errand, goal, settings)
    for file in files:
        await errand.do(f"Attach {file.text}", "upload", file=file.text)
        goal.use(file.text, is_entered=True)
    left = [slot for slot in form.slots if slot not in settings and slot.kind]
    deed, is_mine = goal.want.deed, WORDS.mentions(goal.want.said, "the_user")
    wants_details = (not settings and is_mine) or (deed and deed.is_personal)
    if any(slot.is_missing or (wants_details and not slot.value) for slot in left):
        await errand.do("Fill in your details", "fill_form")
        goal.use(" ".join(slot.label for slot in left))
    elif not (settings or files):
        raise DeadEndError("The request says nothing for that form.")
    goal.has_entered, goal.form = True, form.id


async def _settings(errand: Errand, goal: Goal, slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    said = errand.said_of(goal.want)
    settings = by_their_parts(slots, values)
    placed = " ".join(settings.values())
    for value in values:
        if set(words(value.text)) - {"in", "the"} <= set(words(placed)):
            goal.use(value.text, is_entered=True)
    values = [value for value in values if value in goal.unused]
    settings |= by_their_names([slot for slot in slots if slot not in settings], values)

    def free() -> list[Slot]:
        return [slot for slot in slots if slot not in settings]

    def unplaced() -> list[Stated]:
        return [value for value in values if not any(holds(text, value.text) for text in settings.values())]

    settings |= by_their_sorts(free(), unplaced())
    if not WORDS.mentions(said, "denying"):
        settings |= options_said(free(), goal.want.wording)
    settings |= ticks_said(free(), goal.want.said)
    for_days = [slot for slot in free() if slot.takes is Takes.DAY and not slot.value]
    if len(for_days) == len(errand.prompt.limits.days):
        settings |= dict(zip(for_days, (day.isoformat() for day in errand.prompt.limits.days.values()), strict=True))
    spoken = set(stems(values_in(said)[1])) - set(
        stems(" ".join(f"{slot.label} {text}" for slot, text in settings.items()))
    )
    lacks_text = bool(unplaced() or errand.findings) or (
        not settings and bool(goal.want.deed and (goal.want.deed.enters or goal.want.deed.name in ("add", "create")))
    )
    is_all_personal = bool(
        goal.want.deed and goal.want.deed.is_personal and not (unplaced() or errand.task.highlighted)
    )
    askable = [slot for slot in free() if slot.options or not is_all_personal]
    asked = [slot for slot in askable if _is_for_the_model(slot, spoken, bool(unplaced()), lacks_text)]
    if asked:
        settings |= await by_the_model(errand, goal, asked)
    return {slot: settings[slot] for slot in slots if slot in settings}


def _is_for_the_model(slot: Slot, spoken: set[str], has_values: bool, lacks_text: bool) -> bool:
    """The user's own details are for `fill_form` to give, unless the request has somebody else's."""
    if slot.control.role == "password" or (slot.takes is Takes.OPTION and not slot.options):
        return False
    if slot.kind:
        return has_values and not (slot.value and slot.takes is Takes.TEXT)
    if slot.options:
        mentions = [slot.label, *slot.options] if slot.takes is Takes.OPTION else [slot.label]
        return any(term[:4] == word[:4] for text in mentions for term in named_terms(text) for word in spoken)
    return slot.is_missing or (
        lacks_text and bool(not slot.value or slot.takes is Takes.LONG_TEXT or named_terms(slot.label) & spoken)
    )
