"""The move that searches, filters or sorts a list."""

from collections.abc import Iterator, Sequence
from functools import partial

from assistant.browser.element import Element
from assistant.browser.parts import Form, Parts, Slot, Takes
from assistant.guard.perform import inspect
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, Move
from assistant.planner.by_model.setting import apply, slot_called
from assistant.planner.by_model.values import Settings, by_the_model, by_their_names, options_meant, options_said
from assistant.task.skill import Outcome
from assistant.text import listed

_MOST_FORMS = 8
_WHAT_IS_SEARCHED = frozenset(stems("mail mailbox inbox site page shop list"))


async def search_forms(page: Parts) -> list[Form]:
    """The forms that only ask the site for something."""
    forms = page.forms[:_MOST_FORMS]
    return [form for form in forms if (await inspect(Element.of(form.slots[0].control))).in_search]


def filter_moves(errand: Errand, goal: Goal, page: Parts, finders: Sequence[Form]) -> Iterator[Move]:
    want = goal.want
    if goal.is_listed or goal.has_begun or (want.deed and (want.deed.makes or goal.record)):
        return
    form = max(finders, key=lambda each: len(each.slots), default=None)
    slots = [*(form.slots if form else ()), *(menu.slot for menu in page.menus if menu.filters)]
    is_by_name = want.deed is not None and any(one.sort is Sort.NAME for one in goal.unused_on(page))
    has_one_box = sum(slot.takes in (Takes.TEXT, Takes.DAY) for slot in slots) == 1
    # A thing that is named is searched for. "Sent to my home" is then no reason to choose the genre Home.
    settings = {} if is_by_name and has_one_box else _evident(errand, goal, slots)
    shown = set(stems(page.snapshot.text))
    is_asked_for = want.aim is Aim.NARROW
    boxes = [slot for slot in slots if slot.takes is Takes.TEXT and slot not in settings]
    names = [one.text for one in goal.unused_on(page) if one.sort is Sort.NAME]
    names = [name for name in names if not set(stems(name)) <= set(stems(" ".join(settings.values())))]
    is_a_name_unseen = any(not set(stems(name)) <= shown for name in names)
    run = partial(_filter, errand, goal, page, form, slots, settings)
    if settings or (slots and is_asked_for):
        yield Move("Set the filters", 8, partial(run, names), checks_itself=True)
    elif boxes and names and (is_a_name_unseen or ((want.is_plural or want.owner) and page.next_page)):
        yield Move(f"Search this site for “{names[0]}”", 4.2 if is_a_name_unseen else 7, partial(run, names))
    elif unseen := goal.words_of(goal.left_on(page) - shown):
        if any(slot.options for slot in slots):
            yield Move("See whether a filter fits", 6.5, partial(run, []), checks_itself=True)
        if boxes:
            query = " ".join(unseen[:3])
            is_for_a_record = bool(page.lists and not goal.record and not want.extreme and want.wants_a_record)
            search = partial(_search, errand, goal, form, boxes[0], query)
            yield Move(f"Search this site for “{query}”", 4.5 if is_for_a_record else 1.2, search)


def _evident(errand: Errand, goal: Goal, slots: Sequence[Slot]) -> Settings:
    """Options come first: one of them may switch another field off."""
    limits = errand.prompt.limits
    wording = "" if goal.want.ruled_out and goal.want.says("unlike_this") else goal.want.wording
    for word in goal.want.ruled_out:
        wording = wording.replace(word, "")
    settings = options_said(slots, wording)
    settings |= by_their_names([slot for slot in slots if slot not in settings], goal.unused)
    for_days = [slot for slot in slots if slot.takes is Takes.DAY]
    settings |= {slot: day.isoformat() for slot, day in zip(for_days, limits.days.values(), strict=False)}
    for_numbers = [slot for slot in slots if slot.takes is Takes.NUMBER]
    if limits.party and len(for_numbers) == 1:
        settings[for_numbers[0]] = str(limits.party)
    return settings


async def _filter(
    errand: Errand,
    goal: Goal,
    page: Parts,
    form: Form | None,
    slots: Sequence[Slot],
    evident: Settings,
    names: list[str],
) -> str | None:
    settings = dict(evident)
    used = set(stems(" ".join(f"{slot.label} {value}" for slot, value in settings.items())))
    left = goal.left_on(page) - used - set(stems(" ".join(names)))
    choices = {slot.label: slot for slot in slots if slot.takes is Takes.OPTION and slot not in settings}
    if names and goal.want.deed:
        choices = {}
    elif not WORDS.mentions(goal.want.said, "sorting"):
        choices = {label: slot for label, slot in choices.items() if not WORDS.mentions(label, "sorting")}
    unexplained = goal.words_of(left - set(stems(page.snapshot.text)))
    meant = await options_meant(errand, {label: list(slot.options) for label, slot in choices.items()}, unexplained)
    settings |= {choices[label]: option for label, option in meant.items()}
    boxes = [slot for slot in slots if slot.takes is Takes.TEXT and slot not in settings]
    topic = goal.words_of(left - _WHAT_IS_SEARCHED - set(stems(" ".join(slot.label for slot in slots))))
    quoted = [one.text for one in goal.unused if one.sort in (Sort.TEXT, Sort.TITLE, Sort.EMAIL) and not goal.want.deed]
    if len(boxes) > 1 and len(names) > 1:
        settings |= await by_the_model(errand, goal, boxes)
    elif boxes and (names or quoted):
        settings = {boxes[0]: (quoted or names)[0], **settings}
    elif boxes and topic and goal.want.aim is Aim.NARROW and not settings:
        settings = {boxes[0]: " ".join(map(_singular, topic))}
    if not settings:
        raise DeadEndError("None of the page's filters fits.")
    if meant:
        goal.open_terms -= set(stems(" ".join(unexplained))) if len(unexplained) == len(meant) else set()
    unused = goal.unused
    await _run(errand, goal, form, settings)
    if goal.want.aim is not Aim.NARROW:
        if sum(slot.takes in (Takes.TEXT, Takes.DAY) for slot in slots) == 1:
            goal.unused = unused  # A name that was searched for has yet to be found.
        return None
    goal.require_all_used(page.subject)
    return f"Showing the list with {listed(f'{slot.label}: {value}' for slot, value in settings.items())}."


def _singular(word: str) -> str:
    """A site may look for the very letters, and "garden" finds "gardens" too."""
    return word[:-1] if stems(word) == [word[:-1]] else word


async def _search(errand: Errand, goal: Goal, form: Form | None, box: Slot, query: str) -> None:
    await _run(errand, goal, form, {box: query})


async def _run(errand: Errand, goal: Goal, form: Form | None, settings: Settings) -> None:
    own = {slot: value for slot, value in settings.items() if form and slot in form.slots}
    outcome = await apply(errand, goal, own)
    has_loaded = outcome and outcome.changes and outcome.changes.arrived
    if form and own and not has_loaded:
        outcome = await _send(errand, form, own)
        if outcome.changes and outcome.changes.errors:
            raise DeadEndError(f"The search was refused: {outcome.changes.errors[0]}")
    in_menus = {slot: value for slot, value in settings.items() if slot not in own}
    if in_menus and outcome and (page := await errand.look()):
        in_menus = {slot_called(slot, page): value for slot, value in in_menus.items()}
    await apply(errand, goal, in_menus)
    goal.is_listed = goal.has_moved = True


async def _send(errand: Errand, form: Form, own: Settings) -> Outcome:
    page = await errand.look()
    usable = page.places if page else {}
    buttons = [one for one in usable if usable[one].submits and one.name in [each.name for each in form.senders]]
    if buttons and not (len(own) == 1 and next(iter(own)).takes is Takes.TEXT):
        return await errand.do(f"Click {buttons[0]}", "click", target=buttons[0])
    return await errand.do("Press Enter", "press", keys="Enter")
