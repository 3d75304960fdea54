"""The move that fills in a form with what the request says, and with the user's details where it asks for those."""

from collections.abc import Iterator, Sequence
from functools import partial

from assistant.browser.fields import read_fields
from assistant.browser.parts import Form, Parts, Slot, Takes
from assistant.browser.snapshot import Control
from assistant.forms.answers.details import kind_of_key
from assistant.forms.recognition.whole_form import recognise
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS
from assistant.language.terms import found_in, has_phrase, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, SURE, DeadEndError, Goal, Move
from assistant.planner.by_model.moves.aiming import aimed_at
from assistant.planner.by_model.moves.finishing import has_proof, is_called, is_for_another_deed, is_ready
from assistant.planner.by_model.moves.options import ticks_said
from assistant.planner.by_model.moves.placing import choices_for, confirmation, open_to_a_guess, settings_for
from assistant.planner.by_model.moves.setting import apply, with_options
from assistant.planner.by_model.moves.values import (
    by_their_figures,
    by_their_names,
    by_their_parts,
    by_their_sorts,
    label_fit,
    named_terms,
    takes_words,
)
from assistant.text import clipped, folded

_PLACE = ("postal-code", "address-level1", "address-level2", "country")
_MOST_LISTS_OPENED = 2
_SAME_KIND = 0.5
_LAST_RESORT, _WITH_ITS_OPTION, _FOR_WHAT_WAS_FOUND, _EVIDENT = 1.2, 7.0, 8.0, 9.0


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
    scores, makes_another_kind = {}, await _makes_another_kind(errand, goal, page)
    for form in forms:
        choices = await choices_for(errand, goal, form.slots, goal.unused) if may_be_changed else {}
        is_to_be_changed = any((slot.value or "no") != value for slot, value in choices.items())
        if makes_another_kind or not _may_be_for_it(goal, page, form):
            scores[form] = 0.0
        elif (
            goal.want.is_tagged and not goal.deed.makes and (_to_enter(goal, page) or goal.want.old or goal.is_seeking)
        ):
            scores[form] = await _for_a_change(errand, goal, page, form, has_its_option=is_to_be_changed)
        else:
            scores[form] = _score(goal, page, form, is_to_be_changed, has_findings=bool(errand.findings))
    moves = []
    for form in sorted(scores, key=scores.__getitem__, reverse=True)[:2]:
        if scores[form] and scores[form] > max(scores.values()) - 1:
            labels = clipped(", ".join(slot.label for slot in form.slots), 90)
            run, is_a_change = partial(_enter, errand, goal, page, form), goal.want.is_tagged and goal.deed.enters
            moves.append(
                Move(
                    f"Fill in the form: {labels}", scores[form], run, checks_itself=is_a_change and not goal.deed.makes
                )
            )
    return moves


async def _makes_another_kind(errand: Errand, goal: Goal, page: Parts) -> bool:
    """The page is called "New ticket", and the site has a link for the other kind of thing that is wanted."""
    kind = named_terms(" ".join(goal.want.kind))
    made = WORDS.without(WORDS.pattern("making").split(folded(page.snapshot.title))[-1], "empty").split()[:1]
    if not (goal.deed.makes and made and WORDS.mentions(page.snapshot.title, "making")) or found_in(kind, page.subject):
        return False
    if not any(kind and named_terms(link.name) == kind for link in page.places if link.href):
        return False
    [likeness] = await errand.likeness(" ".join(goal.want.kind), made)
    return likeness < _SAME_KIND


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


def _may_be_for_it(goal: Goal, page: Parts, form: Form) -> bool:
    deed, values = goal.deed, _to_enter(goal, page)
    texts = list(filter(takes_words, form.slots))
    long_texts = [slot for slot in texts if slot.takes is Takes.LONG_TEXT]
    is_missing = any(slot.is_missing for slot in form.slots)
    if goal.has_entered and not (values or (is_missing and deed.pays)):
        return False
    is_for_a_password = all(slot.control.role == "password" for slot in form.slots)
    if is_for_a_password and goal.want.is_tagged:
        return False
    others = [one for one in form.senders if is_for_another_deed(goal, one.name)]
    only_posts = deed.enters and goal.want.is_tagged and all(WORDS.is_exactly(one.name, "posting") for one in others)
    if form.senders and others == form.senders and not only_posts:
        return False
    says_it_makes = WORDS.mentions(page.subject, "making") or any(
        is_called(one.name, deed.begins) for one in form.senders
    )
    if deed.makes and goal.is_looking and not (goal.has_begun or says_it_makes):
        return False
    if deed.makes and deed.is_general and long_texts and all(slot.value for slot in (texts[0], *long_texts)):
        return False  # It edits something that is there already.
    is_for_a_new_thing = WORDS.starts_with(page.subject, "making") and not goal.record
    if is_for_a_new_thing and goal.want.deed and not (deed.makes or deed.adds or deed.pays or goal.has_begun):
        return False
    takes_an_address = long_texts or any(slot.kind in ("street-address", "address-level2") for slot in texts)
    return bool(takes_an_address) or all(value.sort is not Sort.POSTAL for value in values)


async def _for_a_change(errand: Errand, goal: Goal, page: Parts, form: Form, *, has_its_option: bool) -> float:
    """A form is the one if it has the field for a value. The model may be asked only on the record's own form."""
    values, is_its_form = _to_enter(goal, page), goal.is_at_its_object(page)
    if not is_its_form and goal.trail and not goal.is_seeking and goal.want.says("the_user"):
        return 0  # It may be somebody else's.
    aimed = await aimed_at(errand, goal, form.slots, values, is_its_form=is_its_form)
    ticks = [slot for slot in ticks_said(form.slots, goal.want.said) if goal.is_it(slot.label)]
    has_its_parts = is_its_form and by_their_parts(form.slots, values) and goal.want.action is not Action.RENAME
    if aimed or has_its_option or has_its_parts or (ticks and goal.is_seeking):
        has_its_button = any(has_phrase(sender.name, name) for sender in form.senders for name in goal.deed.ends)
        is_named = any(label_fit(one.slot.label, field) for one in aimed for field in goal.want.fields)
        return _WITH_ITS_OPTION + len(aimed) / 2 + is_named + has_its_button / 2
    is_opened = goal.has_begun and form.slots[0].control.id not in goal.earlier_fields
    if not (values and is_its_form and (is_opened or any(slot.value for slot in form.slots))):
        return 0
    has_lists = any(slot.takes is Takes.OPTION for slot in form.slots)
    if not (has_lists or await open_to_a_guess(errand, goal, form.slots, values[0])):
        return 0
    has_its_name = any(goal.is_it(slot.value) for slot in form.slots)
    return SURE if is_opened or goal.is_looking or has_its_name else _LAST_RESORT


def _score(goal: Goal, page: Parts, form: Form, has_its_option: bool, *, has_findings: bool) -> float:
    """Zero for a form that nothing in the goal points to."""
    deed, values = goal.deed, _to_enter(goal, page)
    texts = list(filter(takes_words, form.slots))
    long_texts = [slot for slot in texts if slot.takes is Takes.LONG_TEXT]
    is_missing = any(slot.is_missing for slot in form.slots)
    named = [slot for slot in texts if named_terms(slot.label) & goal.open_terms]
    named += ticks_said(form.slots, goal.want.said)
    placed = {slot for way in (by_their_parts, by_their_names, by_their_sorts) for slot in way(texts, values)}
    by_label = list(by_their_names(texts, values))
    placed.update(by_label, by_their_figures(form.slots, goal.figures_on(page)) if deed.corrects else ())
    is_by_label = bool(by_label)
    is_a_document = goal.record is not None and not form.id and len(texts) == len(long_texts) == 1
    is_opened = is_a_document or (goal.has_begun and form.slots[0].control.id not in goal.earlier_fields)
    is_opened |= goal.has_opened_one and bool(placed) and any(value.sort is Sort.TEXT for value in values)
    is_opened |= (
        deed.makes
        and goal.want.is_tagged
        and WORDS.starts_with(page.subject, "making")
        and not page.places[form.slots[0].control].is_furniture
    )
    if has_its_option:
        return _WITH_ITS_OPTION + len(named) / 2
    if goal.is_looking and not (is_by_label or (placed and (named or is_opened))):
        return 0
    has_its_button = any(has_phrase(sender.name, name) for sender in form.senders for name in deed.ends)
    is_for_the_user = deed.is_personal and len(texts) > 1
    has_something_to_take = (is_missing and bool(texts or not deed.is_general)) or bool(
        texts and (values or deed.enters)
    )
    adds_to_a_text = bool(goal.record and long_texts) and deed.adds
    is_needed = ((is_opened or has_its_button) and has_something_to_take) or adds_to_a_text
    if has_findings and deed.makes and has_its_button and texts and not (goal.has_entered or values):
        return _FOR_WHAT_WAS_FOUND
    if not (placed or named or is_needed or is_for_the_user):
        return 0

    if len(form.slots) == 1 and values and goal.figures_on(page):
        return 1  # It has no room for all that is to be entered.
    if goal.want.deed and not (named or is_opened or has_its_button or is_for_the_user or is_by_label):
        return 1  # It has room for the values, as many a form would. The model has to want it.
    score = 1 + 2 * min(len(placed), 2) + min(len(named), 2) + 2 * (is_missing and is_needed)
    score += 2 * (is_by_label and not deed.makes)
    return score + 2.5 * (is_opened + is_for_the_user) + PER_TERM * has_its_button + len(form.slots) / 100


def _to_enter(goal: Goal, page: Parts) -> list[Stated]:
    """A name is one to look for until its record is found, unless something new is being made."""
    deed = goal.deed
    takes_names = not goal.want.deed or deed.makes or deed.enters or (goal.has_begun and not deed.pays)
    takes_names = takes_names and (deed.makes or not goal.want.is_tagged)
    left_out = (Sort.ADDRESS,) if takes_names else (Sort.ADDRESS, Sort.NAME)
    return [value for value in goal.unused_on(page) if value.sort not in left_out]


async def _enter(errand: Errand, goal: Goal, page: Parts, form: Form) -> str | None:
    earlier, aimed = errand.progress.last, await aimed_at(errand, goal, form.slots, _to_enter(goal, page))
    if aimed and aimed[0].old:
        old, new, slot = aimed[0].old, aimed[0].text, aimed[0].slot
        await errand.do(f"Replace “{old}” with “{new}”", "replace_text", field=slot.control, phrase=old, text=new)
        goal.use(f"{goal.want.old} {aimed[0].value.text if aimed[0].value else ''} {slot.label}", is_entered=True)
    else:
        await _fill(errand, goal, page, form)
    goal.has_entered, goal.form, goal.labels = True, form.id, tuple(slot.label for slot in form.slots)
    last = errand.progress.last
    may_save_itself = not (form.senders or goal.deed.sends or goal.deed.pays) and is_ready(goal, page)
    if last and last is not earlier and may_save_itself and has_proof(last, is_named=False):
        return str(last)
    is_all_of_it = goal.deed.gesture == "choose" and not goal.unused_on(page)
    return str(errand.progress.last or "The form holds that already.") if is_all_of_it else None


async def _fill(errand: Errand, goal: Goal, page: Parts, form: Form) -> None:
    has_a_title_field = any(WORDS.is_exactly(slot.label, "naming") for slot in form.slots)
    if goal.title and not has_a_title_field and has_phrase(page.subject, goal.title):
        goal.use(goal.title, is_entered=True)  # The way here has named it.
    stated = _to_enter(goal, page)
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
