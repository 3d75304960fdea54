"""The moves that lead to what a request names: its record, the place that has it, or the section for its kind."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import urlsplit

from assistant.browser.parts import Parts
from assistant.language.requests.roles import Action
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.synonyms import are_synonyms
from assistant.language.terms import found_in, share_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, Move, NamedPlace
from assistant.planner.by_model.moves.values import named_terms
from assistant.planner.by_model.moves.ways import Way, opens_an_editor, ways_on, without_count
from assistant.text import clipped, holds, words

_TO_THE_RECORD, _TO_ITS_PLACE, _TO_ITS_KIND = 5.0, 4.6, 3.6
_HALF = 1 / 2


def notice_its_page(goal: Goal, page: Parts) -> None:
    """The open page is the record's if its title says so, or if it has the very words that are to be replaced."""
    if goal.want.aim is not Aim.DO or not goal.is_seeking or goal.is_outside_its_place(page):
        return
    loose = [slot for form in page.forms if not form.senders for slot in form.slots]
    naming = [slot.value for slot in loose if set(stems(slot.value)) == goal.sought]
    if goal.want.action is Action.RENAME and naming:
        goal.take_page(naming[0])
        goal.has_begun = True
    if page.has_dialog or goal.record:
        return
    subject = goal.subject_of(page)
    in_rows = max((share_in(goal.sought, row.name) for one in page.lists for row in one.rows), default=0)
    if goal.deed.in_menu and in_rows == 1 and not any(row.opener for row in page.lists[0].rows):
        return  # The menu is its row's.
    has_the_old_words = subject and not page.lists and holds(page.prose, goal.want.old) and goal.is_it(page.prose)
    shown = " ".join([page.snapshot.text, *(one.value for one in page.places)])
    has_every_word = share_in(goal.sought, shown) == 1 or goal.is_listed
    if (has_every_word and goal.is_it(subject) and share_in(goal.sought, subject) >= in_rows) or has_the_old_words:
        goal.take_page(clipped(subject, 80))
        goal.see(page, None)


def seeking_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    if not goal.want.is_tagged or goal.has_begun or goal.has_entered or (goal.record and goal.want.aim is Aim.DO):
        return
    for way in ways_on(goal, page):
        if way.control and "current" in way.control.states and not way.is_furniture:
            continue
        for_the_record = _as_the_record(goal, page, way)
        if score := for_the_record or _as_a_section(goal, page, way):
            run = partial(_follow, errand, goal, page, way, is_the_record=bool(for_the_record))
            title = f"Open “{clipped(way.name, 70)}”"
            yield Move(title, score + way.nearness, run, checks_itself=True, key=way.key)


def _as_the_record(goal: Goal, page: Parts, way: Way) -> float:
    """A record of a list is picked from it, so that its buttons can be used."""
    own = named_terms(way.name)
    if not (own and goal.is_seeking) or way.row or goal.want.extreme or goal.want.counted:
        return 0
    if goal.is_outside_its_place(page):
        return 0
    shared = found_in(goal.sought, way.name)
    has_only_a_number = shared and all(map(str.isdigit, shared)) and "#" not in way.name
    if has_only_a_number and way.is_a_page and shared.isdisjoint(words(" ".join(urlsplit(way.address)[2:]))):
        return 0  # It counts something, as in "1 Closed".
    in_rows = [row for one in page.lists[:1] for row in one.rows if way.control in row.controls]
    if in_rows and goal.is_of_its_kind(page):  # Sam's link in a list of talks is not Sam's talk.
        return 0
    has_a_table = any(one.headings and one.rows[0].opener for one in page.lists)
    if has_a_table and way.is_a_page and urlsplit(way.address).path == urlsplit(page.snapshot.address).path:
        return 0  # It only filters the list.
    share, said = share_in(goal.sought, way.name), len(found_in(own, goal.want.wording)) / len(own)
    is_half_named = share >= _HALF and goal.want.aim is Aim.ANSWER and not way.is_furniture
    is_named = goal.is_it(way.name) or (share > 0 and said == 1) or is_half_named
    has_its_first_word = bool(found_in(stems(goal.want.sought[0]), way.name))
    is_named &= goal.want.action is not Action.DELETE or share == 1 or (said == 1 and has_its_first_word)
    is_here = share <= share_in(goal.sought, goal.subject_of(page))
    return _TO_THE_RECORD + share + said / 2 if is_named and not is_here else 0


def _as_a_section(goal: Goal, page: Parts, way: Way) -> float:
    want, own = goal.want, named_terms(WORDS.without(without_count(way.name), "listing"))
    said = found_in(own, want.wording)
    if own and own == named_terms(goal.title) and not way.row:  # A wiki links to a page that is yet to be written.
        return _TO_ITS_KIND + goal.is_listed
    is_its_field = own and own == named_terms(" ".join(want.fields)) and way.is_local
    is_its_field = is_its_field or any(are_synonyms(way.name, field) for field in want.fields)
    is_on_its_page = goal.has_opened_one or goal.is_subject_of(page)
    if is_on_its_page and want.aim is Aim.ANSWER and is_its_field and not found_in(own, page.subject):
        return _TO_ITS_KIND
    if goal.record or not own or len(own - said) > 1 or share_in(own, goal.subject_of(page)) == 1:
        return 0
    places = set(stems(" ".join(want.places))) & goal.left_on(page)
    if share_in(places, way.name) >= _HALF:
        return _TO_ITS_PLACE + len(said) / 2 - len(own - said) / 2
    is_of_its_kind = found_in(want.head_of_its_kind, way.name)
    is_said_in_passing = way.is_furniture and own == said and own.isdisjoint(want.stems)
    if is_said_in_passing and goal.is_seeking and not (want.kind or goal.place):
        return _TO_ITS_KIND
    is_of_one_record = way.control and way.control.context  # As "View this comment" is.
    if is_of_its_kind and not (want.says("this_one") or goal.is_listed or is_of_one_record):
        return _TO_ITS_KIND + len(said) / 2 - len(own - said) / 2
    return 0


async def _follow(errand: Errand, goal: Goal, before: Parts, way: Way, *, is_the_record: bool) -> None:
    await way.follow(errand, goal, f"Open “{clipped(way.name, 70)}”", is_in_sight=True)
    goal.has_moved = True
    goal.has_begun = opens_an_editor(way.address)
    places = set(stems(" ".join(goal.want.places)))
    if way.has_an_address and share_in(places, way.name) >= _HALF:
        goal.place = NamedPlace(way.address, found_in(places, way.name))
    if is_the_record and goal.want.aim is Aim.DO and not await only_leads_on(errand, goal, way.name):
        goal.earlier = before
        goal.take_page(way.name)
    goal.use(way.name)


async def only_leads_on(errand: Errand, goal: Goal, opened: str) -> bool:
    """ "The pump issue of Garden" has only got as far as Garden, whose page has a link with the other words."""
    rest = goal.sought - found_in(goal.sought, opened)
    page = await errand.look() if rest else None
    if not page:
        return False
    names = [way.name for way in ways_on(goal, page) if not way.is_furniture]
    names += [row.text for listing in page.lists if listing.headings for row in listing.rows if row.controls]
    return any(found_in(rest, name) for name in names)
