"""How likely a control is to be the next one to click."""

import re
from itertools import pairwise
from urllib.parse import urldefrag, urlsplit

from assistant.approval.effects import may_act
from assistant.approval.intent import stakes_of
from assistant.approval.sites import site_of
from assistant.browser.parts import Parts
from assistant.browser.passages import sentences
from assistant.browser.snapshot import Control
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.language.requests.deeds import deed_in
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.synonyms import other_words_for
from assistant.language.terms import found_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, SURE, Goal, leads_away
from assistant.planner.by_model.moves.finishing import (
    adds_to_the_cart,
    does_it_at_once,
    ends,
    has_its_own_button,
    is_called,
    is_for_another_deed,
    is_ready,
    is_the_deeds_own,
    leads_to_the_next_stage,
)
from assistant.planner.by_model.moves.makers import (
    is_a_card_for_it,
    is_for_its_kind,
    leads_to_a_maker,
    may_make_another_kind,
    menus_for_its_kind,
)
from assistant.planner.by_model.moves.values import named_terms, takes_words
from assistant.planner.by_model.moves.ways import is_local, opens_an_editor, without_count
from assistant.text import holds

_ENDS, _BEGINS, _HIDES = 4.5, 3.5, 1.5
_PER_WORD = 1.2
"""What a deed's control gains for a word of the request, and loses for a word of its own."""
_FRESH, _LOCAL, _ASTRAY = 1.5, 1.0, 1.0
_SMALL_WORDS = "a an the this my to as"
_THIS_ONE = re.compile(r"\bthis \w+$")
_MOST_READ_AROUND = 400


def score_of(errand: Errand, goal: Goal, page: Parts, control: Control, wording: str) -> float | None:
    """None for a control that must not be clicked now. `wording` is its name, with what a guide says of it."""
    if not may_serve(goal, page, control):
        return None
    own, left = named_terms(without_count(wording)), goal.left_on(page)
    is_all_said = bool(own & left) and own <= goal.want.stems
    score = _by_terms(own, own if is_all_said else left)
    if errand.signposts.has_served(page, goal.want, control):
        score += SURE
    if control.role == "link":
        score += _as_a_way_on(errand, goal, page, control) + _LOCAL * (is_all_said and is_local(page, control.href))
    if not goal.want.deed:
        return score
    for_the_deed = _for_the_deed(goal, page, control, own, score)
    return for_the_deed and for_the_deed + _FRESH * goal.is_fresh(page, control)


def may_serve(goal: Goal, page: Parts, control: Control) -> bool:
    if control.href.startswith(("mailto:", "tel:")) or (
        (goal.is_in_the_cart or goal.want.is_tagged) and adds_to_the_cart(control)
    ):
        return False
    if goal.is_anothers(page, control):
        return False
    if LOGIN_WORDS.mentions(control.name, "log_out") and not LOGIN_WORDS.mentions(goal.want.said, "log_out"):
        return False
    if goal.want.deed and WORDS.starts_with(control.name, "refusing") and not is_called(control.name, goal.deed.names):
        return False
    is_the_users = WORDS.mentions(control.name, "for_the_user") and not WORDS.starts_with(control.name, "unfolding")
    is_needless = WORDS.mentions(control.name, "seldom_needed") and named_terms(control.name).isdisjoint(
        goal.want.stems
    )
    if goal.record and goal.sought and control.href and (is_the_users or is_needless):
        return False
    if goal.record and leads_away(control) and site_of(control.href) != site_of(page.snapshot.address):
        return not goal.want.is_tagged
    if goal.has_opened_one and goal.record and control.name == goal.record.name:
        return False
    only_reloads = (
        control.href in (page.snapshot.address, urldefrag(page.snapshot.address).url) and control.href[-1] != "#"
    )
    keeps_to_it = (goal.want.aim is Aim.DO and not goal.deed.pays) or (goal.sought and goal.has_opened_one)
    if keeps_to_it and _leaves_its_object(goal, control):
        return False
    if not goal.want.deed and WORDS.starts_with(control.name, "making"):
        return goal.want.aim is Aim.OPEN or named_terms(control.name) <= goal.want.stems
    if goal.want.aim is Aim.DO:
        return not only_reloads or is_called(control.name, goal.deed.ends if goal.has_begun else goal.deed.names)
    # A question is never answered by a button that sends, or that makes something.
    other = deed_in(control.name) if goal.want.aim is Aim.ANSWER else None
    does_something = (
        stakes_of(control.name)
        or (other and other.is_general)
        or (goal.want.aim is Aim.ANSWER and opens_an_editor(control.href))
    )
    if goal.want.action is Action.ASK and not (only_shows(control) or _may_unfold(goal, control)):
        return False
    return not (only_reloads or page.places[control].submits or (does_something and not _is_its_name(goal, control)))


def _may_unfold(goal: Goal, button: Control) -> bool:
    """It says that it shows more, or is called after what the question is about. Any other may well do something."""
    is_said = found_in(goal.sought, button.name) or named_terms(without_count(button.name)) <= goal.want.stems
    return bool(is_said) or WORDS.mentions(button.name, "unfolding", "listing", "opening")


def _leaves_its_object(goal: Goal, control: Control) -> bool:
    """No link is followed away from what has been entered, nor from the record to the rest of the site."""
    if not leads_away(control) or ends(goal, control) or is_called(control.name, goal.deed.begins):
        return False
    return goal.has_entered or (goal.record is not None and control.href in goal.shown_with_list)


def _by_terms(own: set[str], wanted: set[str]) -> float:
    """More for each shared term, and most for a name that has no others."""
    shared = len(own & wanted)
    if not shared:
        return 0
    share = shared / len(own)
    return PER_TERM * (shared * float(share**0.5) + (share == 1))


def _for_the_deed(goal: Goal, page: Parts, control: Control, own: set[str], by_terms: float) -> float | None:
    deed, form = goal.deed, page.places[control].form
    shared, extra = min(len(own & goal.want.stems), 2), _extra_words(goal, page, control)
    is_still_to_compare = goal.want.extreme and goal.is_listed and not goal.record
    if is_still_to_compare and is_called(control.name, deed.names):
        return None
    is_for_the_page = not (deed.makes or deed.gesture or deed.pays or shared or goal.is_at_its_object(page))
    if is_for_the_page and is_called(control.name, (*deed.names, *deed.hides)) and _is_elsewhere(goal, page):
        return None if page.places[control].submits else _ASTRAY
    is_a_folder = WORDS.is_exactly(control.name, "trash") and (
        control.role == "treeitem" or (leads_away(control) and not may_act(control.href))
    )
    if is_a_folder or (" & " in control.name and not (deed.pays or goal.has_entered or deed.gesture or shared)):
        return None  # "Clone & edit" does more than edit.
    is_ending, can_end = ends(goal, control), is_ready(goal, page)
    lacks_values = any(slot.is_missing for each in page.forms if form and each.id == form for slot in each.slots)
    if deed.makes and goal.want.kind and is_called(control.name, deed.begins) and not goal.has_entered:
        if is_for_its_kind(goal, control):
            shared = max(shared, 1)
        elif control.context and control.href:
            return None  # Each kind of thing has its own.
        elif not shared and menus_for_its_kind(goal, page):
            return _ASTRAY
    if deed.makes and not goal.has_begun and may_make_another_kind(goal, page, control):
        return _ASTRAY
    if deed.makes and not (goal.has_begun or deed.is_personal) and leads_to_a_maker(control, deed.begins):
        return _BEGINS + _PER_WORD * (is_for_its_kind(goal, control) - 1)
    if deed.makes and not goal.has_begun and control in menus_for_its_kind(goal, page):
        return _BEGINS
    if does_it_at_once(goal, page, control):
        return _ENDS + PER_TERM
    if deed.picks_item and any(holds(control.name, name.text) for name in goal.new_names):
        return None  # The folder's own link would only open it.
    if is_ending and can_end and not lacks_values:
        is_its_form = bool(form) and form == goal.form
        if not (is_its_form and page.places[control].submits) and has_its_own_button(goal, page):
            return _ASTRAY
        is_another_forms = not is_its_form and any(control in each.senders for each in page.forms)
        if goal.has_entered and is_another_forms and not (goal.awaits_a_yes or deed.pays):
            return None  # It would send another form, and not what has been entered.
        if extra and not shared and goal.want.action is Action.DELETE and not (control.in_cover or goal.awaits_a_yes):
            return _ASTRAY  # "Remove quote" removes something else.
        if deed.makes and own == set(goal.want.head_of_its_kind):  # "Post" may only name the thing.
            shared = -1
        in_favour = shared + is_its_form + is_called(control.name, [deed.verb])
        against = extra - min(extra, 1) / 2 * (not deed.makes) + leads_away(control) / 2 + control.wordless
        against += holds(control.name, "and")  # "Save and add another" does more than was asked.
        return max(_ENDS + _PER_WORD * (in_favour - against), SURE * (is_its_form and page.places[control].submits))
    if leads_to_the_next_stage(goal, page, control):
        return SURE
    if goal.is_lost(page) and control.role != "link":
        return None
    if form and form == goal.form and page.places[control].submits and not (can_end or deed.pays):
        return SURE if _is_a_first_stage(goal, page) else None  # Any other would go with a value missing.
    if (deed.makes or deed.enters) and goal.want.is_tagged and _sends_fields(page, control) and not can_end:
        return None
    if goal.has_entered and not can_end and may_show_a_field(goal, page, control):
        return _BEGINS + _PER_WORD * shared
    if is_ending and goal.has_begun and not (can_end or deed.pays):
        return None
    if is_a_card_for_it(goal, control) and not goal.has_begun:
        return _BEGINS + _PER_WORD * shared
    if deed.pays or not goal.has_entered:
        if is_the_deeds_own(goal, control.name) and leads_away(control):
            return _BEGINS + _PER_WORD
        if is_called(control.name, deed.begins) and not (deed.makes and control.role == "tab" and not shared):
            return max(_BEGINS + _PER_WORD * (shared - extra), 0)
        if is_called(control.name, deed.hides):
            return max(_HIDES + by_terms - extra / 2, 0)
    is_a_section = control.role == "link" and " " not in control.name  # Such as "Mail", which is also a verb.
    does_something = stakes_of(control.name) or (is_for_another_deed(goal, control.name) and not is_a_section)
    if is_ending or (does_something and not _is_its_name(goal, control)):
        return None
    # A button that has nothing to do with the deed could only do some other one.
    if only_shows(control):
        is_at_its_object = goal.record or goal.want.says("this_one")
        return by_terms / 2 if is_at_its_object and control.href else by_terms
    telling = goal.left_on(page)
    if goal.want.is_tagged and page.places[control].submits:  # "Request" does not approve a request.
        telling -= {*stems(" ".join([*goal.want.kind, *goal.want.remarks])), *goal.sought}
    return by_terms if own & telling else None


def _sends_fields(page: Parts, control: Control) -> bool:
    slots = (slot for form in page.forms if control in form.senders for slot in form.slots)
    return any(takes_words(slot) or slot.is_missing for slot in slots)


def _is_a_first_stage(goal: Goal, page: Parts) -> bool:
    """It asks only for the address of a link, whose title comes next."""
    form = goal.filled_form(page)
    return form is not None and goal.deed.makes and all(one.value.startswith("http") for one in form.slots)


def may_show_a_field(goal: Goal, page: Parts, control: Control) -> bool:
    """As "Add Cc" does, for a value that has none yet. The place for a text may be a button under the title."""
    is_next = any("focused" in before.states and after is control for before, after in pairwise(page.places))
    if is_next and not page.places[control].submits and any(value.sort is Sort.TEXT for value in goal.unused):
        return control.role in ("button", "clickable") and is_called(control.name, goal.deed.begins)
    is_a_switch = not (leads_away(control) or page.places[control].submits or stakes_of(control.name))
    fields = [value.field for value in goal.unused]
    if "collapsed" in control.states and any(value.sort is Sort.EMAIL for value in goal.unused):
        fields.append("recipient")
    return is_a_switch and any(found_in(named_terms(field), control.name) for field in fields)


def _is_its_name(goal: Goal, link: Control) -> bool:
    """The link "Book club" books nothing, if that is what the request calls the thing."""
    name = without_count(link.name)
    return leads_away(link) and " " in name and holds(goal.want.wording, name)


def _is_elsewhere(goal: Goal, page: Parts) -> bool:
    """The request names a thing that this page does not show, or only links to."""
    return goal.is_looking or goal.want.is_tagged or goal.want.stems.isdisjoint(stems(page.prose))


def only_shows(control: Control) -> bool:
    return control.role in ("link", "tab", "treeitem") or "collapsed" in control.states


def _extra_words(goal: Goal, page: Parts, control: Control) -> int:
    """ "Save" is more surely the button than "Save as template" is."""
    deed = goal.deed
    expected = goal.want.stems | set(stems(" ".join([*deed.names, *deed.object, deed.verb, _SMALL_WORDS])))
    expected.update(stems(" ".join(word for kind in goal.want.kind[-1:] for word in other_words_for(kind))))
    if goal.record:  # "Edit task" is for the task that this page is about.
        expected |= set(stems(f"{page.subject} {urlsplit(page.snapshot.address).path}"))
    name = WORDS.without(without_count(control.name), "of_any_record")
    if goal.want.action is not Action.DELETE:
        name = _THIS_ONE.sub("", name)
    if control.in_cover or goal.awaits_a_yes:
        name = WORDS.without(name, "confirming", "empty")
    return len(set(stems(name)) - expected)


def _as_a_way_on(errand: Errand, goal: Goal, page: Parts, link: Control) -> float:
    score = 0.0
    last_found = errand.findings[-1].text if errand.findings else ""
    if goal.want.says("referring") and holds(last_found, link.name):  # "Where were they born?" The later name wins.
        score += SURE + last_found.find(link.name) / 1000
    wants_another = goal.passed_over and not goal.record
    if wants_another and not page.lists and _leads_up(page, link):
        score += SURE
    if goal.want.aim is Aim.ANSWER and len(page.places) < _MOST_READ_AROUND:
        around = set(stems(_sentence_around(page, link))) - named_terms(link.name)
        score += len(around & goal.left_on(page))
    return score


def _leads_up(page: Parts, link: Control) -> bool:
    """To the section that this page is in, where a list or a search is likely."""
    here, there = urlsplit(page.snapshot.address), urlsplit(link.href)
    section = there.path.rstrip("/")
    return bool(section) and there.netloc == here.netloc and here.path.startswith(f"{section}/")


def _sentence_around(page: Parts, link: Control) -> str:
    """A link in prose is described by its sentence."""
    for line in page.snapshot.lines:
        has_prose = any(isinstance(part, str) and len(part.split()) > 2 for part in line.parts)
        if has_prose and link in line.parts:
            return next((sentence for sentence in sentences(line.text) if link.name in sentence), "")
    return ""
