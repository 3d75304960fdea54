"""The move that searches, filters or sorts a list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from assistant.browser.element import Element
from assistant.browser.parts import Form, Parts, Slot, Takes
from assistant.guard.perform import inspect
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import stem, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, SURE, DeadEndError, Goal, Move, UnprovenError
from assistant.planner.by_model.moves.asking import by_the_model, one_by_one
from assistant.planner.by_model.moves.finishing import is_called
from assistant.planner.by_model.moves.options import options_meant, options_said
from assistant.planner.by_model.moves.setting import apply, slot_called
from assistant.planner.by_model.moves.values import Settings, by_their_names
from assistant.task.skill import Outcome
from assistant.text import holds, listed

_MOST_FORMS = 8
_MOST_WORDS_SEARCHED = 2
_EVIDENT, _LIKELY, _FAINT = 8.0, 4.4, 1.2
_WHAT_IS_SEARCHED = frozenset(stems("mail mailbox inbox site page shop list"))


async def search_forms(goal: Goal, page: Parts) -> list[Form]:
    """The forms that only ask the site for something. Told to search, a page's only form is taken for one."""
    forms = page.forms[:_MOST_FORMS]
    forms = [form for form in forms if not WORDS.mentions(form.slots[0].label, "of_a_menu")]
    evident = [form for form in forms if (await inspect(Element.of(form.slots[0].control))).in_search]
    if goal.want.is_tagged and not goal.want.wants_a_record:  # Any form that only fetches a page looks like one.
        evident = [form for form in evident if _says_it_searches(page, form)]
    may_be_one = goal.want.verb == "search" and len(forms) == 1
    return evident or (forms if may_be_one and all(slot.control.role != "password" for slot in forms[0].slots) else [])


def _says_it_searches(page: Parts, form: Form) -> bool:
    names = [*(slot.label for slot in form.slots), *(sender.name for sender in form.senders)]
    has_no_text = all(slot.takes is not Takes.TEXT for slot in form.slots)
    return (
        has_no_text
        or any(slot in page.search_boxes for slot in form.slots)
        or WORDS.mentions(" ".join(names), "finding")
    )


@dataclass(frozen=True)
class _Finder:
    """The page's search form, with the menus that filter its list."""

    form: Form | None
    slots: list[Slot]

    @classmethod
    def of(cls, page: Parts, forms: Sequence[Form]) -> "_Finder":
        form = max(forms, key=lambda each: len(each.slots), default=None)
        return cls(form, [*(form.slots if form else ()), *(menu.slot for menu in page.menus if menu.filters)])

    @property
    def has_one_box(self) -> bool:
        return sum(slot.takes in (Takes.TEXT, Takes.DAY) for slot in self.slots) == 1

    def free(self, takes: Takes, settings: Settings) -> list[Slot]:
        return [slot for slot in self.slots if slot.takes is takes and slot not in settings]


def filter_moves(
    errand: Errand, goal: Goal, page: Parts, forms: Sequence[Form], *, is_in_sight: bool
) -> Iterator[Move]:
    """`is_in_sight` says that the list has a record which may well be the one."""
    want, finder = goal.want, _Finder.of(page, forms)
    has_what_to_act_on = want.aim is Aim.DO and goal.record
    if goal.is_listed or goal.has_begun or goal.has_entered or has_what_to_act_on:
        return
    if goal.deed.makes:
        yield from _for_its_title(errand, goal, page, finder)
        return
    is_of_the_site = finder.form and page.places[finder.form.slots[0].control].is_furniture
    may_find_more = page.next_page or is_of_the_site or (page.search_boxes and not page.lists)
    if goal.is_looking and want.is_tagged and not (may_find_more or want.counted or want.extreme):
        return  # All that this search could find is in sight.
    # A thing that is named is searched for. "Sent to my home" is then no reason to choose the genre Home.
    is_by_name = want.deed and goal.names_on(page) and finder.has_one_box
    is_for_one = want.aim is Aim.DO and is_in_sight and not (want.leaves_the_choice or want.extreme or want.is_plural)
    is_for_one |= bool(goal.sought) and not (want.wants_a_record or want.counted or want.extreme) and is_in_sight
    is_by_name = is_by_name or (want.is_tagged and want.aim is Aim.DO and not want.extreme)
    settings = {} if is_by_name or is_for_one else _evident(errand, goal, finder.slots)
    entered, shown = set(stems(" ".join(settings.values()))), page.stems
    names = [name for name in goal.names_on(page) if not set(stems(name)) <= entered]
    names = [name for name in names if name not in (one.text for one in goal.new_names)]
    boxes = finder.free(Takes.TEXT, settings)
    run = partial(_filter, errand, goal, page, finder, settings)

    if settings or (finder.slots and want.aim is Aim.NARROW):
        yield Move("Set the filters", _EVIDENT, partial(run, names), checks_itself=True)
    elif boxes and any(not set(stems(name)) <= shown for name in names):
        score = _FAINT if is_for_one else _LIKELY
        yield Move(f"Search this site for “{names[0]}”", score, partial(run, names), key=f"search {names[0]}")
    elif boxes and names and (want.is_plural or want.owner) and page.next_page:  # Quicker than turning every page.
        yield Move(f"Search this site for “{names[0]}”", _EVIDENT - 1, partial(run, names))
    elif unseen := _words_to_try(goal, page):
        is_about_a_kind = want.extreme or want.is_plural or want.counted or want.leaves_the_choice
        is_about_a_kind = is_about_a_kind or not (is_in_sight or want.aim is Aim.DO or goal.sought)
        is_about_a_kind = is_about_a_kind and not (want.aim is Aim.DO and goal.sought and is_in_sight)
        if is_about_a_kind and any(slot.options for slot in finder.slots) and not goal.is_looking:
            yield Move("See whether a filter fits", _EVIDENT - PER_TERM, partial(run, []), checks_itself=True)
        is_for_a_record = page.lists and want.wants_a_record and not (goal.record or want.extreme or is_in_sight)
        scope = urlsplit(page.snapshot.address).path if page.next_page and not is_of_the_site else ""
        # One word at a time: most sites find only what has all the words.
        for place, word in enumerate(unseen[:_MOST_WORDS_SEARCHED] if boxes else ()):
            score = _LIKELY if is_for_a_record and not (place or goal.is_looking) else _FAINT - place / 10
            search = partial(_search, errand, goal, page, finder.form, boxes[0], word)
            yield Move(f"Search this site for “{word}”", score, search, key=f"search {word} {scope}", searches=True)


def _for_its_title(errand: Errand, goal: Goal, page: Parts, finder: _Finder) -> Iterator[Move]:
    """Where nothing offers to make a page, a search that does not find it may."""
    boxes, is_a_page = finder.free(Takes.TEXT, {}), WORDS.mentions(goal.want.said, "pages")
    place = goal.words_of(set(stems(" ".join(goal.want.places))) & goal.open_terms - page.stems)
    if place and boxes and not goal.want.kind:  # It may be a list or a page to add to.
        search = partial(_search, errand, goal, page, finder.form, boxes[0], place[0])
        yield Move(f"Search this site for “{place[0]}”", SURE, search, key="search its place", checks_itself=True)
    if goal.title and boxes and is_a_page and not any(is_called(one.name, goal.deed.begins) for one in page.places):
        search = partial(_search_for_title, errand, goal, finder.form, boxes[0])
        yield Move(f"Search this site for “{goal.title}”", _FAINT, search, key="search its title", searches=True)


async def _search_for_title(errand: Errand, goal: Goal, form: Form | None, box: Slot) -> None:
    unused = goal.unused
    await _run(errand, goal, form, {box: goal.title})
    goal.unused = unused


def _words_to_try(goal: Goal, page: Parts) -> list[str]:
    """Those that the page lacks. Where the request says which words tell its record, those come first."""
    want, left = goal.want, goal.left_on(page)
    if not want.is_tagged or goal.record:
        return goal.keywords_of(left - page.stems)
    if want.aim is Aim.DO and not goal.sought and (want.fields or want.says("this_one")):
        return []
    untitled = goal.keywords_of((left | set(stems(" ".join(want.remarks)))) - set(stems(page.subject)))
    return sorted(untitled, key=lambda word: (word in want.remarks, word not in want.sought, stem(word) in page.stems))


async def _search(errand: Errand, goal: Goal, page: Parts, form: Form | None, box: Slot, word: str) -> None:
    await _run(errand, goal, form, {box: _singular(word)})
    await _undo_if_in_vain(errand, goal, page, box)
    goal.open_terms.add(stem(word))  # It has yet to be found.


async def _undo_if_in_vain(errand: Errand, goal: Goal, before: Parts, box: Slot) -> None:
    """A list that is narrowed in place may stay empty for the user's next visit."""
    page = await errand.look()
    if not (page and before.lists) or page.lists:
        return
    same = [slot for each in page.forms for slot in each.slots if slot.control.id == box.control.id]
    if same and not any(holds(one.name, same[0].value) for one in page.places if one.role == "link"):
        await apply(errand, goal, {same[0]: box.value})
        await errand.do("Press Enter", "press", keys="Enter")
        goal.is_listed = False
        raise DeadEndError("The search found nothing.")


def _evident(errand: Errand, goal: Goal, slots: Sequence[Slot]) -> Settings:
    """Options come first: one of them may switch another field off."""
    limits = errand.prompt.limits
    wording = "" if goal.want.ruled_out and goal.want.says("unlike_this") else goal.want.wording
    for word in goal.want.ruled_out:
        wording = wording.replace(word, "")
    is_sorting = WORDS.mentions(goal.want.said, "sorting")
    slots = [slot for slot in slots if is_sorting or not WORDS.mentions(slot.label, "sorting")]
    settings = options_said(slots, wording)
    settings |= by_their_names([slot for slot in slots if slot not in settings], goal.unused)
    for_days = [slot for slot in slots if slot.takes is Takes.DAY]
    settings |= {slot: day.isoformat() for slot, day in zip(for_days, limits.days.values(), strict=False)}
    for_numbers = [slot for slot in slots if slot.takes is Takes.NUMBER]
    if limits.party and len(for_numbers) == 1:
        settings[for_numbers[0]] = str(limits.party)
    return settings


async def _filter(
    errand: Errand, goal: Goal, page: Parts, finder: _Finder, evident: Settings, names: list[str]
) -> str | None:
    used = " ".join([*names, *(f"{slot.label} {value}" for slot, value in evident.items())])
    left = goal.left_on(page) - set(stems(used))
    settings = dict(evident)
    if not (names and goal.want.deed):
        unexplained = goal.words_of(left - page.stems)
        settings |= await _options_meant(errand, goal, finder.free(Takes.OPTION, settings), unexplained)
    settings = await _words_to_search(errand, goal, finder, settings, names, left) | settings
    if not settings:
        raise DeadEndError("None of the page's filters fits.")

    unused = goal.unused
    await _run(errand, goal, finder.form, settings)
    if goal.want.aim is Aim.NARROW:
        goal.require_all_used(page.subject)
        if len(finder.slots) > len(settings) > 1 and (figures := goal.figures_on(page)):
            raise UnprovenError(f"I searched without {listed(figures)}, since I found no field for it.")
        return f"Showing the list with {listed(f'{slot.label}: {value}' for slot, value in settings.items())}."
    if finder.has_one_box:
        for box in (slot for slot in settings if slot.takes is Takes.TEXT):
            await _undo_if_in_vain(errand, goal, page, box)
        goal.unused = unused  # A name that was searched for has yet to be found.
    return None


async def _options_meant(errand: Errand, goal: Goal, slots: list[Slot], unexplained: list[str]) -> Settings:
    is_sorting = WORDS.mentions(goal.want.said, "sorting")
    by_label = {slot.label: slot for slot in slots if is_sorting or not WORDS.mentions(slot.label, "sorting")}
    meant = await options_meant(errand, {label: list(slot.options) for label, slot in by_label.items()}, unexplained)
    if len(meant) == len(unexplained):
        goal.use(" ".join(unexplained))
    return {by_label[label]: option for label, option in meant.items()}


async def _words_to_search(
    errand: Errand, goal: Goal, finder: _Finder, settings: Settings, names: list[str], left: set[str]
) -> Settings:
    boxes = finder.free(Takes.TEXT, settings)
    has_more_to_place = len(names) > 1 or (goal.want.aim is Aim.NARROW and len(names) + len(left) > 1)
    if len(boxes) > 1 and has_more_to_place:
        for_days = finder.free(Takes.DAY, settings) if any(term.isdigit() for term in left) else []
        placed = await by_the_model(errand, goal, [*boxes, *for_days])
        explained = " ".join([*placed.values(), *(slot.label for slot in finder.slots)])
        unplaced = goal.words_of(left - _WHAT_IS_SEARCHED - set(stems(explained)))
        unplaced.sort(key=lambda word: not word.isdigit())  # Only the first few are asked about.
        free = [slot for slot in (*boxes, *for_days) if slot not in placed]
        return placed | await one_by_one(errand, free, unplaced)
    # What a deed quotes is to be entered somewhere, and not looked for.
    quoted = [one.text for one in goal.unused if one.sort in (Sort.TEXT, Sort.TITLE, Sort.EMAIL) and not goal.want.deed]
    query = next(iter([*quoted, *names]), "")
    if not (query or settings) and goal.want.aim is Aim.NARROW:
        labels = set(stems(" ".join(slot.label for slot in finder.slots)))
        query = " ".join(map(_singular, goal.words_of(left - _WHAT_IS_SEARCHED - labels)))
    return {boxes[0]: query} if boxes and query else {}


def _singular(word: str) -> str:
    """A site may look for the very letters, and "garden" finds "gardens" too."""
    return word[:-1] if word.endswith("s") and stems(word) == [word[:-1]] else word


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
    if goal.want.is_tagged and goal.want.aim is Aim.ANSWER:  # What it finds may be of any record.
        goal.record = None


async def _send(errand: Errand, form: Form, own: Settings) -> Outcome:
    page = await errand.look()
    usable = page.places if page else {}
    buttons = [one for one in usable if usable[one].submits and one.name in [each.name for each in form.senders]]
    if not buttons or (len(own) == 1 and next(iter(own)).takes is Takes.TEXT):
        outcome = await errand.do("Press Enter", "press", keys="Enter")
        beside = [one for one in usable if usable[one].form == form.id and one.role in ("button", "clickable")]
        buttons = [one for one in beside if WORDS.is_exactly(one.name, "searching")]
        if not (outcome.is_idle and buttons):
            return outcome
    return await errand.do(f"Click {buttons[0]}", "click", target=buttons[0])
