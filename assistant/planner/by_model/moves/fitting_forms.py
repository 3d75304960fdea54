"""How likely a form is to be the one for a goal."""

from urllib.parse import urlsplit

from assistant.browser.parts import Form, Parts, Takes
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS
from assistant.language.terms import found_in, has_phrase, share_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, SURE, Goal, leads_away
from assistant.planner.by_model.moves.aiming import aimed_at
from assistant.planner.by_model.moves.finishing import is_called, is_for_another_deed
from assistant.planner.by_model.moves.makers import is_for_keeping_order, names_its_kind
from assistant.planner.by_model.moves.options import ticks_said
from assistant.planner.by_model.moves.placing import open_to_a_guess
from assistant.planner.by_model.moves.values import (
    by_their_figures,
    by_their_names,
    by_their_parts,
    by_their_sorts,
    is_blank,
    is_for_a_title,
    label_fit,
    named_terms,
    takes_words,
)
from assistant.text import folded, holds

_SAME_KIND, _NEAR_KIND = 0.5, 0.35
_LAST_RESORT, _WITH_ITS_OPTION, _FOR_WHAT_WAS_FOUND = 1.2, 7.0, 8.0


async def is_for_another_kind(errand: Errand, goal: Goal, page: Parts) -> bool:
    """The page is called "New ticket", and the site has a link for the other kind of thing that is wanted."""
    kind = named_terms(" ".join(goal.want.kind))
    is_strict = goal.deed.makes and is_for_keeping_order(goal) and not goal.has_entered
    if is_strict and not names_its_kind(goal, _what_it_makes(goal, page)):
        return True
    options = [name for form in page.forms for slot in form.slots for name in slot.options]
    if goal.has_begun and kind and any(named_terms(name) == kind for name in options):  # It is one type of those.
        return False
    was_come_upon = goal.deed.makes and goal.has_looked_around and not goal.has_entered
    if was_come_upon and kind and not (found_in(kind, page.all_text) or names_its_kind(goal, page.subject)):
        return max(await errand.likeness(" ".join(goal.want.kind), [page.subject, *goal.trail[-2:]])) < _NEAR_KIND
    made = WORDS.without(WORDS.pattern("making").split(folded(page.snapshot.title))[-1], "empty").split()[:1]
    if not (goal.deed.makes and made and WORDS.mentions(page.snapshot.title, "making")) or found_in(kind, page.subject):
        return False
    if names_its_kind(goal, made[0]):
        return False
    if kind and WORDS.is_exactly(made[0], "keeping_order"):
        return True
    if not any(kind and named_terms(link.name) == kind for link in page.places if link.href):
        return False
    [likeness] = await errand.likeness(" ".join(goal.want.kind), made)
    return likeness < _SAME_KIND


def _what_it_makes(goal: Goal, page: Parts) -> str:
    """All that may say so. A list to choose from only says what the new thing can be filed under."""
    titles = [line.text for line in page.snapshot.lines if line.in_cover or (line.kind == "#" and not line.controls)]
    buttons = [one.name for form in page.forms for one in form.senders]
    fields = [f"{slot.section} {slot.label}" for form in page.forms for slot in form.slots[:1] if takes_words(slot)]
    address = urlsplit(page.snapshot.address)
    ending = [*address.path.rstrip("/").split("/")[-2:], address.query, address.fragment]
    return " ".join([page.subject, *ending, *goal.trail[-1:], *titles, *buttons, *fields])


def may_be_for_it(goal: Goal, page: Parts, form: Form) -> bool:
    deed, values = goal.deed, to_enter(goal, page)
    texts = list(filter(takes_words, form.slots))
    long_texts = [slot for slot in texts if slot.takes is Takes.LONG_TEXT]
    is_missing = any(slot.is_missing for slot in form.slots)
    if goal.has_strayed(page) or _comments_are_elsewhere(goal, page, form) or _edits_a_comment(goal, page):
        return False
    if _makes_a_part_of_it(goal, form) or _would_add_to_what_is_wrong(goal, page, form):
        return False
    if goal.has_entered and not (values or (is_missing and deed.pays)):
        return False
    if goal.has_entered and form.id != goal.form and page.places[form.slots[0].control].is_furniture:
        return False
    if deed.makes and goal.has_looked_around and not (goal.has_entered or _has_room(form, values)):
        return False
    if goal.title and not goal.has_begun and long_texts == form.slots and not is_for_a_title(long_texts[0]):
        return False  # It takes a comment, which has no title.
    is_for_a_password = all(slot.control.role == "password" for slot in form.slots)
    if is_for_a_password and goal.want.is_tagged:
        return False
    others = [one for one in form.senders if is_for_another_deed(goal, one.name)]
    only_posts = deed.enters and goal.want.is_tagged and all(WORDS.is_exactly(one.name, "posting") for one in others)
    if form.senders and others == form.senders and not only_posts:
        return False
    has_a_maker = any(is_called(one.name, deed.begins) for one in form.senders)
    says_it_makes = has_a_maker or WORDS.mentions(page.subject, "making")
    if deed.makes and goal.is_looking and not (goal.has_begun or says_it_makes):
        return False
    if deed.makes and deed.is_general and long_texts and all(slot.value for slot in (texts[0], *long_texts)):
        return False  # It edits something that is there already.
    is_for_a_new_thing = WORDS.starts_with(page.subject, "making") and not goal.record
    if is_for_a_new_thing and goal.want.deed and not (deed.makes or deed.adds or deed.pays or goal.has_begun):
        return False
    takes_an_address = long_texts or any(slot.kind in ("street-address", "address-level2") for slot in texts)
    return bool(takes_an_address) or all(value.sort is not Sort.POSTAL for value in values)


def _was_opened(goal: Goal, form: Form) -> bool:
    """By the click that began the deed. The fields that are in no form all count as one, the page's own among them."""
    telling = form.slots[:1] if form.id else form.slots
    return goal.has_begun and any(slot.control.id not in goal.earlier_fields for slot in telling)


def _has_room(form: Form, values: list[Stated]) -> bool:
    """A text can be added afterwards, and a link's other details may be asked for next."""
    entered = [one for one in values if one.is_entered and one.sort not in (Sort.TEXT, Sort.FILE)]
    return len(entered) <= len(form.slots) or any(one.text.startswith("http") for one in entered)


def _makes_a_part_of_it(goal: Goal, form: Form) -> bool:
    """A record's page may have a blank form for a reminder or a subtask, whose "Owner" is not the record's."""
    is_a_change = goal.record and goal.want.action in (Action.SET, Action.FINISH, Action.PRESS)
    return bool(is_a_change) and is_blank(form) and not _was_opened(goal, form)


def _would_add_to_what_is_wrong(goal: Goal, page: Parts, form: Form) -> bool:
    """The form called "Add entry" does not have the old value, and would leave it as it is."""
    if not (goal.deed.corrects and goal.want.old) or any(holds(slot.value, goal.want.old) for slot in form.slots):
        return False
    titles = [page.heading, *(cover.name for cover in page.snapshot.covers)]
    return any(WORDS.starts_with(title, "making") or folded(title).startswith("add ") for title in titles)


def _edits_a_comment(goal: Goal, page: Parts) -> bool:
    """Its page may have fields that are called like the record's own."""
    verb, _, rest = folded(page.subject).partition(" ")
    is_for_one = verb == "edit" and WORDS.starts_with(rest, "commenting")
    return is_for_one and bool(goal.want.kind) and not WORDS.mentions(goal.want.said, "commenting", "messages")


def _comments_are_elsewhere(goal: Goal, page: Parts, form: Form) -> bool:
    """The record's own "Notes" are no place for a comment, where it has a part for those."""
    names = " ".join([*(slot.label for slot in form.slots), *(one.name for one in form.senders)])
    parts = [one for one in page.places if one.role in ("tab", "link") and has_phrase(one.name, "comments")]
    is_its_own_form = any(goal.is_it(slot.value) for slot in form.slots)
    return goal.deed.name == "comment" and is_its_own_form and bool(parts) and not has_phrase(names, "comment")


async def fit_for_a_change(errand: Errand, goal: Goal, page: Parts, form: Form, *, has_its_option: bool) -> float:
    """A form is the one if it has the field for a value. The model may be asked only on the record's own form."""
    values, is_its_form = to_enter(goal, page), goal.is_at_its_object(page)
    if not is_its_form and goal.trail and not goal.is_seeking and goal.want.says("the_user"):
        return 0  # It may be somebody else's.
    aimed = await aimed_at(errand, goal, form.slots, values, is_its_form=is_its_form)
    ticks = [slot for slot in ticks_said(form.slots, goal.want.said) if goal.is_it(slot.label)]
    has_its_parts = is_its_form and by_their_parts(form.slots, values) and goal.want.action is not Action.RENAME
    if aimed or has_its_option or has_its_parts or (ticks and goal.is_seeking):
        has_its_button = any(has_phrase(sender.name, name) for sender in form.senders for name in goal.deed.ends)
        is_named = any(label_fit(one.slot.label, field) for one in aimed for field in goal.want.fields)
        return _WITH_ITS_OPTION + len(aimed) / 2 + is_named + has_its_button / 2
    is_opened = _was_opened(goal, form)
    if not (values and is_its_form and (is_opened or any(slot.value for slot in form.slots))):
        return 0
    has_lists = any(slot.takes is Takes.OPTION for slot in form.slots)
    if not (has_lists or await open_to_a_guess(errand, goal, form.slots, values[0])):
        return 0
    has_its_name = any(goal.is_it(slot.value) for slot in form.slots)
    return SURE if is_opened or goal.is_looking or has_its_name else _LAST_RESORT


def fit_of(goal: Goal, page: Parts, form: Form, has_its_option: bool, *, has_findings: bool) -> float:
    """Zero for a form that nothing in the goal points to."""
    deed, values = goal.deed, to_enter(goal, page)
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
    is_opened = is_a_document or _was_opened(goal, form)
    is_opened |= goal.has_opened_one and bool(placed) and any(value.sort is Sort.TEXT for value in values)
    is_for_a_new_thing = deed.makes and goal.want.is_tagged and WORDS.starts_with(page.subject, "making")
    is_opened |= is_for_a_new_thing and not page.places[form.slots[0].control].is_furniture
    if has_its_option:
        return _WITH_ITS_OPTION + len(named) / 2
    if goal.is_looking and not (is_by_label or (placed and (named or is_opened))):
        return 0
    has_its_button = any(has_phrase(sender.name, name) for sender in form.senders for name in deed.ends)
    is_for_the_user = deed.is_personal and len(texts) > 1
    has_something_to_take = (is_missing and bool(texts or not deed.is_general)) or bool(
        texts and (values or deed.enters)
    )
    has_something_to_take |= bool(goal.figures_on(page)) and any(slot.takes is Takes.NUMBER for slot in form.slots)
    adds_to_a_text = bool(goal.record and long_texts) and deed.adds
    is_needed = ((is_opened or has_its_button) and has_something_to_take) or adds_to_a_text
    if has_findings and deed.makes and has_its_button and texts and not (goal.has_entered or values):
        return _FOR_WHAT_WAS_FOUND
    if not (placed or named or is_needed or is_for_the_user):
        return 0

    if deed.makes and not is_opened and (_is_made_elsewhere(goal, page, form) or _is_put_elsewhere(goal, page, form)):
        return 0
    kind = goal.want.head_of_its_kind
    if deed.makes and kind and not (is_opened or goal.trail or found_in(kind, page.all_text)):
        makers = [one for one in page.places if leads_away(one) and is_called(one.name, deed.begins)]
        return 0 if makers[1:] else 1  # Nothing says that it makes that kind of thing, and the site makes several.
    if len(form.slots) == 1 and values and any(not holds(values[0].text, one) for one in goal.figures_on(page)):
        return 1  # It has no room for all that is to be entered.
    if goal.want.deed and not (named or is_opened or has_its_button or is_for_the_user or is_by_label):
        return 1  # It has room for the values, as many a form would. The model has to want it.
    score = 1 + 2 * min(len(placed), 2) + min(len(named), 2) + 2 * (is_missing and is_needed)
    score += 2 * (is_by_label and not deed.makes)
    return score + 2.5 * (is_opened + is_for_the_user) + PER_TERM * has_its_button + len(form.slots) / 100


def _is_made_elsewhere(goal: Goal, page: Parts, form: Form) -> bool:
    """A page has a link for the kind of thing that is wanted, and a form that says nothing of that kind."""
    kind = goal.want.head_of_its_kind
    names = [page.subject, *(one.name for one in form.senders), *(f"{one.section} {one.label}" for one in form.slots)]
    has_its_link = any(found_in(kind, link.name) for link in page.places if leads_away(link))
    return has_its_link and not found_in(kind, " ".join(names))


def _is_put_elsewhere(goal: Goal, page: Parts, form: Form) -> bool:
    """The place that was named for it is behind a link, and the form has no way to choose it."""
    places = set(stems(" ".join(goal.want.places))) & goal.left_on(page)
    is_an_option = any(share_in(places, name) == 1 for slot in form.slots for name in slot.options)
    return not is_an_option and any(share_in(places, link.name) == 1 for link in page.places if leads_away(link))


def to_enter(goal: Goal, page: Parts) -> list[Stated]:
    """A name is one to look for until its record is found, unless something new is being made."""
    deed = goal.deed
    takes_names = not goal.want.deed or deed.makes or deed.enters or (goal.has_begun and not deed.pays)
    takes_names = takes_names and (deed.makes or not goal.want.is_tagged)
    left_out = (Sort.ADDRESS,) if takes_names else (Sort.ADDRESS, Sort.NAME)
    values = [value for value in goal.unused_on(page) if value.sort not in left_out]
    labels = {folded(slot.label) for form in page.forms for slot in form.slots}
    # A copy, which may be a blind one, waits for its own field.
    return [one for one in values if not WORDS.is_exactly(one.field, "copies") or folded(one.field) in labels]
