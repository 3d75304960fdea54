"""The move that fills in a form with what the request says, and with the user's details where it asks for those."""

from collections.abc import Iterator, Sequence
from functools import partial

from assistant.browser.element import Element
from assistant.browser.fields import read_fields
from assistant.browser.parts import Form, Parts, Slot, Takes
from assistant.browser.snapshot import Control
from assistant.forms.answers.details import kind_of_key
from assistant.forms.recognition.whole_form import recognise
from assistant.guard.perform import inspect
from assistant.language.requests.deeds import deed_in
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS
from assistant.language.terms import has_phrase, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, Move
from assistant.planner.by_model.moves.aiming import aimed_at
from assistant.planner.by_model.moves.finishing import has_proof, is_called, is_ready, sender_of
from assistant.planner.by_model.moves.fitting_forms import (
    fit_for_a_change,
    fit_of,
    is_for_another_kind,
    may_be_for_it,
    to_enter,
)
from assistant.planner.by_model.moves.following_up import put_off_its_text
from assistant.planner.by_model.moves.placing import choices_for, confirmation, settings_for
from assistant.planner.by_model.moves.setting import apply, with_options
from assistant.text import clipped

_PLACE = ("postal-code", "address-level1", "address-level2", "country")
_MOST_LISTS_OPENED = 2
_EVIDENT = 9.0


async def _recognise_slots(forms: Sequence[Form]) -> None:
    """A label such as "City" says what it is. The parts of an address may need the rest of their form to."""
    slots = [slot for form in forms for slot in form.slots]
    for slot in slots:
        slot.kind = kind_of_key(slot.label)
    for frame in {slot.control.frame for slot in slots if slot.kind == "street-address"}:
        recognised = recognise(await read_fields(frame))
        for slot in slots:
            if not slot.kind and recognised.get(slot.control.id) in _PLACE:
                slot.kind = recognised[slot.control.id]


async def entry_moves(errand: Errand, goal: Goal, page: Parts, forms: Sequence[Form]) -> list[Move]:
    """The one or two forms that have most to do with the goal."""
    await _recognise_slots(forms)
    may_be_changed = goal.is_at_its_object(page) and not (goal.deed.makes or goal.deed.pays or goal.has_entered)
    scores, makes_another_kind = {}, await is_for_another_kind(errand, goal, page)
    for form in forms:
        choices = await choices_for(errand, goal, form.slots, goal.unused) if may_be_changed else {}
        is_to_be_changed = any((slot.value or "no") != value for slot, value in choices.items())
        if makes_another_kind or not may_be_for_it(goal, page, form) or await _only_fetches(goal, form):
            scores[form] = 0.0
        elif goal.want.is_tagged and not goal.deed.makes and (to_enter(goal, page) or goal.want.old or goal.is_seeking):
            scores[form] = await fit_for_a_change(errand, goal, page, form, has_its_option=is_to_be_changed)
        else:
            scores[form] = fit_of(goal, page, form, is_to_be_changed, has_findings=bool(errand.findings))
    moves, is_a_change = [], goal.want.is_tagged and goal.deed.enters and not goal.deed.makes
    for form in sorted(scores, key=scores.__getitem__, reverse=True)[:2]:
        if scores[form] and scores[form] > max(scores.values()) - 1:
            labels = clipped(", ".join(slot.label for slot in form.slots), 90)
            run = partial(_enter, errand, goal, page, form)
            moves.append(Move(f"Fill in the form: {labels}", scores[form], run, checks_itself=is_a_change))
    return moves


async def _only_fetches(goal: Goal, form: Form) -> bool:
    """As "Show issue" and "Go" do. A form that a script sends looks the same, but its button says what it does."""
    acts = any(deed_in(one.name) or is_called(one.name, goal.deed.names) for one in form.senders)
    previews = any(WORDS.starts_with(one.name, "previewing") for one in form.senders)
    if acts or previews or not (form.senders and goal.want.is_tagged):
        return False
    return (await inspect(Element.of(form.slots[0].control))).in_search


def attaching_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """For a request that has nothing to enter but a file."""

    async def attach(file: str, field: Control) -> str | None:
        outcome = await errand.do(f"Attach {file}", "upload", file=file, field=field)
        goal.use(file, is_entered=True)
        goal.has_entered, goal.form = True, page.places[field].form
        return str(outcome) if has_proof(outcome, is_named=False) and not goal.deed.sends else None

    values, fields = goal.unused_on(page), [one for one in page.places if one.role == "file"]
    if [value.sort for value in values] == [Sort.FILE] and len(fields) == 1 and goal.is_at_its_object(page):
        yield Move(f"Attach {values[0].text}", _EVIDENT, partial(attach, values[0].text, fields[0]), may_change=True)


def confirming_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """The question that a deed has raised may have a box to tick, such as "Yes, I am sure"."""

    async def tick(box: Slot) -> None:
        await apply(errand, goal, {box: "yes"})

    for slot in (slot for form in page.forms for slot in form.slots if slot.takes is Takes.TICK and not slot.value):
        is_new = goal.awaits_a_yes and slot.control.id not in goal.earlier_fields
        if is_new and WORDS.starts_with(slot.label, "confirming"):
            yield Move(f"Tick “{clipped(slot.label, 60)}”", _EVIDENT, partial(tick, slot), checks_itself=True)


def explaining_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """A site may want a few words on a change. Others may read them, so they are not the user's own."""

    async def explain(form: Form, slot: Slot) -> None:
        await apply(errand, goal, {slot: "Create" if goal.deed.makes else "Update"})
        goal.form, goal.labels = form.id, tuple(one.label for one in form.slots)

    for form in page.forms if (goal.has_entered or goal.awaits_a_yes) and not to_enter(goal, page) else ():
        for slot in (one for one in form.slots if one.is_missing and WORDS.mentions(one.label, "of_the_change")):
            yield Move(f"Fill in “{slot.label}”", _EVIDENT, partial(explain, form, slot), checks_itself=True)


async def _enter(errand: Errand, goal: Goal, page: Parts, form: Form) -> str | None:
    earlier, aimed = errand.progress.last, await aimed_at(errand, goal, form.slots, to_enter(goal, page))
    if aimed and aimed[0].old:
        old, new, slot = aimed[0].old, aimed[0].text, aimed[0].slot
        await errand.do(f"Replace “{old}” with “{new}”", "replace_text", field=slot.control, phrase=old, text=new)
        goal.use(f"{goal.want.old} {aimed[0].value.text if aimed[0].value else ''} {slot.label}", is_entered=True)
    else:
        await _fill(errand, goal, page, form)
    goal.has_entered, goal.form, goal.labels = True, form.id, tuple(slot.label for slot in form.slots)
    goal.sender = sender_of(goal, form)
    last = errand.progress.last
    may_save_itself = not (form.senders or goal.deed.sends or goal.deed.pays) and is_ready(goal, page)
    if last and last is not earlier and may_save_itself and has_proof(last, is_named=False):
        return str(last)
    is_all_of_it = goal.deed.gesture == "choose" and not goal.unused_on(page)
    return str(errand.progress.last or "The form holds that already.") if is_all_of_it else None


async def _fill(errand: Errand, goal: Goal, page: Parts, form: Form) -> None:
    put_off_its_text(goal, form)
    has_a_title_field = any(WORDS.is_exactly(slot.label, "naming") for slot in form.slots)
    if goal.title and not has_a_title_field and has_phrase(page.subject, goal.title):
        goal.use(goal.title, is_entered=True)  # The way here has named it.
    stated = to_enter(goal, page)
    files = [value.text for value in stated if value.sort is Sort.FILE]
    values = [value for value in stated if value.sort is not Sort.FILE]
    accounted_for = " ".join([*(slot.label for slot in form.slots), *(value.text for value in stated)])
    may_be_chosen = goal.want.is_tagged and any(one.sort in (Sort.NAME, Sort.VALUE) for one in values)
    if may_be_chosen or goal.left_on(page) - set(
        stems(accounted_for)
    ):  # It may be an option of a list that is still closed.
        closed = [slot for slot in form.slots if slot.takes is Takes.OPTION and not slot.options]
        for slot in closed[:_MOST_LISTS_OPENED]:
            await with_options(errand, slot)

    settings = confirmation(goal, page, form.slots) or await settings_for(errand, goal, form.slots, values)
    has_changed = await apply(errand, goal, settings) is not None
    for file in files:
        await errand.do(f"Attach {file}", "upload", file=file)
        goal.use(file, is_entered=True)

    is_somebody_elses = goal.want.is_tagged and any(slot.kind and "name" in slot.kind for slot in settings)
    is_somebody_elses |= bool(goal.sought) and goal.want.action in (Action.SET, Action.RENAME, Action.APPEND)
    personal = [slot for slot in form.slots if slot.kind and slot not in settings and not is_somebody_elses]
    is_for_the_user = not (settings or values or goal.sought) and WORDS.mentions(goal.want.said, "the_user")
    wants_details = goal.deed.is_personal or is_for_the_user
    if any(slot.is_missing or (wants_details and not slot.value) for slot in personal):
        await errand.do("Fill in your details", "fill_form")
        goal.use(" ".join(slot.label for slot in personal))
    elif not (settings or files):
        raise DeadEndError("The request says nothing for that form.")
    elif not (has_changed or files or goal.want.deed):
        raise DeadEndError("The form holds that already.")
