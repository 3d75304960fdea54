"""When a deed may be done, and what shows that it has been."""

from collections.abc import Sequence

from assistant.browser.parts import Form, Parts, Takes
from assistant.browser.snapshot import Control
from assistant.language.requests.deeds import deed_called, deed_in
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS
from assistant.language.terms import has_phrase, share_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, UnmetError, UnprovenError
from assistant.planner.by_model.moves.values import named_terms, takes_words
from assistant.planner.by_model.questions import Asking
from assistant.task.skill import Outcome
from assistant.text import clipped, folded, holds, words

MAY_BE_ANOTHER_DEED = "That may not be what you asked for, so I stopped."


def is_called(name: str, phrases: Sequence[str]) -> bool:
    """A control is named by its verb, which comes first or second: "Create issue", "Quick reply", "As flagged"."""
    said = words(name)
    if said[:1] == ["as"]:
        return any(stems(phrase) == stems(name)[1:] for phrase in phrases)
    return any(holds(" ".join(said[: len(phrase.split()) + 1]), phrase) for phrase in phrases)


def ends(goal: Goal, control: Control) -> bool:
    """Does it do the deed, by its name or as the yes to a question that the deed has raised?"""
    if goal.sender and control.id == goal.sender.id:
        return True
    is_asking = control.in_cover or goal.awaits_a_yes
    repeats_it = set() < named_terms(" ".join(goal.trail[-1:])) <= named_terms(control.name)
    is_asked_again = goal.awaits_a_yes and repeats_it and control.id not in goal.earlier_fields
    if goal.has_begun and is_asking and (is_asked_again or WORDS.starts_with(control.name, "confirming")):
        return True
    # "Resolve" may only open the record's form, with that state chosen.
    has_opened_its_form = goal.awaits_a_yes and control.id not in goal.earlier_fields and goal.deed.name != "delete"
    is_to_be_saved = (goal.has_entered or has_opened_its_form) and goal.want.is_tagged and not goal.deed.keeps_unsent
    if is_to_be_saved and not goal.lacks_its_deed and WORDS.starts_with(control.name, "saving"):
        return True
    came_with_the_field = goal.has_begun and goal.has_entered and control.id not in goal.earlier_fields
    came_with_the_field &= not goal.earlier_fields.isdisjoint(goal.shown_before)  # On the same page.
    if came_with_the_field and control.role == "button" and folded(control.name) in goal.deed.begins[:1]:
        return not goal.deed.pays  # "Reply" opens the box, and the "Reply" under it sends.
    if goal.deed.picks_item and goal.want.terms and is_called(control.name, goal.deed.begins):
        return _names_the_state(goal, control)  # "Mark" only opens the menu.
    is_a_picture = control.wordless and control.role != "checkbox" and (goal.has_entered or not goal.deed.enters)
    if is_a_picture and not set(goal.deed.pictures).isdisjoint(words(control.name)[:1]):
        return True
    # "Add to cart" does not add to the wish list.
    is_for_another_place = WORDS.mentions(control.name, "carts") and "cart" not in goal.deed.object
    only_folds = holds(control.name, "open close") and not goal.deed.gesture
    return is_called(control.name, goal.deed.ends) and not (is_for_another_place or only_folds)


def sender_of(goal: Goal, form: Form) -> Control | None:
    """Where none is called after the deed, the only button that may do it. "Save" sends no message."""
    goes_on = any(ends(goal, one) or WORDS.mentions(one.name, "going_further") for one in form.senders)
    if goal.deed.pays or goal.deed.keeps_unsent or goal.lacks_its_deed or not goal.want.deed or goes_on:
        return None
    left = [one for one in real_senders(form) if not _does_more(one.name)]
    left = [one for one in left if not ("send" in goal.deed.ends and WORDS.mentions(one.name, "keeping"))]
    return left[0] if len(left) == 1 and form.senders[1:] else None


def has_only_other_deeds(goal: Goal, page: Parts) -> bool:
    """The form that was filled in can be previewed or given up, and beside that has only such as "Close issue"."""
    form = goal.filled_form(page)
    left = real_senders(form) if form and form.senders[1:] else []
    return bool(left) and all(_does_more(one.name) for one in left)


def real_senders(form: Form) -> list[Control]:
    """Without those that preview it, clear it or give it up."""
    return [one for one in form.senders if not WORDS.mentions(one.name, "refusing", "previewing", "starting_over")]


def _does_more(name: str) -> bool:
    """Than to send or to make what has been entered."""
    deed = deed_in(name)
    return deed is not None and not (deed.enters or deed.makes)


def _names_the_state(goal: Goal, control: Control) -> bool:
    state = named_terms(folded(control.name).partition(" as ")[2])
    return set() < state <= set(stems(folded(goal.want.said).partition(" as ")[2]))


def is_the_deeds_own(goal: Goal, name: str) -> bool:
    """A site that has both "Reply" and "Comment" means different things by them."""
    return goal.deed.enters and not goal.has_begun and folded(name) == goal.deed.name


def leads_to_the_next_stage(goal: Goal, page: Parts, control: Control) -> bool:
    """Of a form that asks for a new thing's details a few at a time."""
    is_under_way = goal.deed.makes and goal.want.is_tagged and (goal.has_begun or goal.has_entered)
    if not (is_under_way and control.role == "button" and WORDS.is_exactly(control.name, "going_further")):
        return False
    own = [slot for form in page.forms if form.id == page.places[control].form for slot in form.slots]
    return "disabled" not in control.states and not any(slot.is_missing for slot in own)


def adds_to_the_cart(control: Control) -> bool:
    return is_called(control.name, deed_called("cart").ends)


def _is_its_item(goal: Goal, page: Parts, control: Control) -> bool:
    """Of the menu that the deed has opened, as "As unread" is for "mark it as unread"."""
    own = named_terms(control.name)
    is_said = bool(own & goal.open_terms) and own <= goal.want.stems
    return goal.deed.picks_item and goal.has_begun and is_said and goal.is_fresh(page, control)


def _gives_its_value(goal: Goal, page: Parts, control: Control) -> bool:
    """As "Add to wish list", "Make private" and "Assign to me" do, with no form."""
    values = goal.unused_on(page)
    if goal.want.is_for_the_user and not values and WORDS.is_exactly(control.name, "claiming"):
        return goal.want.action is Action.SET and goal.record is not None and not goal.has_entered
    if goal.want.action is not Action.SET or [one.sort for one in values] != [Sort.VALUE] or goal.has_entered:
        return False
    is_a_deed = control.role in ("button", "menuitem") or deed_in(control.name) or goal.is_fresh(page, control)
    has_it = share_in(named_terms(values[0].text), control.name) == 1
    only_shows = WORDS.starts_with(control.name, "narrowing") or WORDS.starts_with(control.name, "opening")
    is_a_menu = "collapsed" in control.states and not deed_in(control.name)
    only_shows |= WORDS.is_exactly(control.name, "unfolding")  # "Edit" makes nobody an editor.
    return bool(has_it and is_a_deed and goal.is_at_its_object(page) and not (only_shows or is_a_menu))


def _confirms_it(goal: Goal, page: Parts, control: Control) -> bool:
    """The button says only "Confirm", and its form says what: "I am joining: alone"."""
    if goal.want.action is not Action.PRESS or not (goal.record and WORDS.starts_with(control.name, "confirming")):
        return False
    slots = [slot for form in page.forms if control in form.senders for slot in form.slots]
    is_ready_made = not any(slot.is_missing or slot.takes is Takes.TICK for slot in slots)
    return is_ready_made and any(has_phrase(slot.label, name) for slot in slots for name in goal.deed.ends)


def does_it_at_once(goal: Goal, page: Parts, control: Control) -> bool:
    """Though it is not called after the deed."""
    return any(way(goal, page, control) for way in (_is_its_item, _gives_its_value, _confirms_it))


def has_its_own_button(goal: Goal, page: Parts) -> bool:
    """Does the form that was filled in? It no longer counts once a dialog has taken over."""
    senders = [sender for form in page.forms if goal.form and form.id == goal.form for sender in form.senders]
    return not goal.awaits_a_yes and any(ends(goal, sender) for sender in senders)


def is_for_another_deed(goal: Goal, name: str) -> bool:
    """ "Add a bill" is no way to delete one, though it has the word."""
    if not goal.want.deed or goal.deed.is_any or is_called(name, (*goal.deed.names, *goal.deed.hides)):
        return False
    other = deed_in(name)
    return WORDS.starts_with(name, "making") or (other is not None and not WORDS.is_exactly(other.verb, "neutral"))


def is_ready(goal: Goal, page: Parts) -> bool:
    """Nothing is sent while a stated value has not been used, or the thing meant has not been found."""
    unused = [one for one in goal.unused_on(page) if not (one.sort is Sort.TITLE and goal.deed.name == "duplicate")]
    if goal.is_record_due or goal.is_seeking or goal.has_strayed(page) or unused or goal.figures_on(page):
        return False
    if goal.deed.enters and not (goal.has_entered or goal.awaits_a_yes):
        return False
    if goal.deed.name == "send" and _is_a_blank_message(goal, page):
        return False
    if goal.deed.makes and goal.has_begun and not goal.has_entered and _has_opened_an_empty_form(goal, page):
        return False
    return bool(goal.record) or goal.deed.makes or not goal.want.says("unlike_this")


def _is_a_blank_message(goal: Goal, page: Parts) -> bool:
    form = goal.filled_form(page)
    texts = (
        [slot for slot in form.slots if slot.takes is Takes.LONG_TEXT or WORDS.is_exactly(slot.label, "naming")]
        if form
        else []
    )
    has_only_an_address = all(value.sort in (Sort.EMAIL, Sort.NAME) for value in goal.want.values)
    return bool(texts) and has_only_an_address and not any(slot.value for slot in texts)


def _has_opened_an_empty_form(goal: Goal, page: Parts) -> bool:
    slots = [slot for form in page.forms for slot in form.slots if slot not in page.search_boxes]
    opened = [slot for slot in slots if takes_words(slot) and slot.control.id not in goal.earlier_fields]
    return bool(opened) and not any(slot.value for slot in opened)


def only_closed_its_menu(goal: Goal, page: Parts, control: Control, outcome: Outcome) -> bool:
    """Nothing was sent, and all that has changed is that the item and those beside it are out of sight again."""
    changes, items = outcome.changes, {one.name for one in page.places if goal.is_fresh(page, one)}
    if not changes or has_written(outcome) or control.name not in changes.vanished or control.in_cover:
        return False
    shows_more = changes.appeared or any(state.is_value for state in changes.states)
    return not shows_more and set(changes.vanished) <= items


async def require_conditions(errand: Errand, goal: Goal, shown: str) -> None:
    """Those that code can check, and then any "if" or "unless" that is left."""
    stated = errand.checklist.stated
    for condition in stated:
        if condition.is_broken_by(shown):
            raise UnmetError(f"It does not meet the condition “{condition.said}”, so I did nothing.")
    unchecked = [one.said for one in stated if not (one.ceiling or one.avoids or one.needs)]
    was_about_the_price = any(one.can_judge(shown) for one in stated)
    if not unchecked and (was_about_the_price or not goal.want.says("conditional")):
        return
    if not await errand.holds_true(Asking.CONDITION, clipped(shown, 600), " ".join(unchecked)):
        raise UnmetError("The page does not show that your condition is met, so I did nothing.")


def has_proof(outcome: Outcome, *, is_named: bool, has_entered: bool = False) -> bool:
    """Something was sent, or the control that the deed names has changed the page in place."""
    changes = outcome.changes
    if not changes:
        return False
    if changes.sent:  # The guard has checked that the site took it.
        return True
    if changes.errors or changes.failures or changes.dialog or not is_named:
        return False
    if has_written(outcome):
        return True
    unfolds = any("expanded" in state.control.states and not state.is_value for state in changes.states)
    only_leads_on = changes.arrived or changes.opened or changes.held_back or changes.new_fields or unfolds
    is_taken_up = bool(changes.appeared or changes.vanished) or not has_entered  # A toolbar only changes the field.
    return changes.is_visible and is_taken_up and not only_leads_on


def has_written(outcome: Outcome) -> bool:
    changes = outcome.changes
    return bool(changes and (changes.sent or any(exchange.writes for exchange in changes.exchanges)))


async def only_asks(errand: Errand, goal: Goal, outcome: Outcome, address: str) -> bool:
    """A control called "Delete" may only fetch a page or a dialog that has the real button."""
    dialog = outcome.changes.dialog if outcome.changes else ""
    has_arrived = goal.want.action is Action.DELETE and outcome.changes and outcome.changes.arrived
    page = await errand.look() if address or dialog or has_arrived else None
    if not page:
        return False
    if "?" in dialog and not goal.has_entered:
        buttons = [one for one in page.places if one.in_cover]
    else:  # A link that has done the deed leads on to some other address.
        buttons = [one for one, place in page.places.items() if place.submits and not place.is_furniture]
        is_for_asking = has_arrived and is_called(page.heading, goal.deed.ends) and not goal.awaits_a_yes
        buttons = buttons if page.snapshot.address == address or is_for_asking else []
    return any(ends(goal, one) or WORDS.starts_with(one.name, "confirming") for one in buttons)


async def finished(errand: Errand, outcome: Outcome, *, is_named: bool) -> str:
    """The answer. What a control did whose name does not say so is put to the model first."""
    if not is_named and not await errand.holds_true(Asking.ALL_DONE, clipped(str(outcome), 240)):
        raise UnprovenError(MAY_BE_ANOTHER_DEED)
    return str(outcome)
