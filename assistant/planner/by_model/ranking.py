"""How likely a control is to be the next one to click."""

from urllib.parse import urldefrag, urlsplit

from assistant.approval.intent import stakes_of
from assistant.browser.parts import Parts
from assistant.browser.passages import sentences
from assistant.browser.snapshot import Control
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.finishing import ends, is_called, is_for_another_deed, is_ready
from assistant.planner.by_model.goal import PER_TERM, SURE, Goal
from assistant.planner.by_model.values import named_terms
from assistant.text import holds

_ENDS, _BEGINS, _HIDES = 4.5, 3.5, 1.5
_PER_WORD = 1.2
"""What a deed's control gains for a word of the request, and loses for a word of its own."""
_SMALL_WORDS = "a an the this my to as"
_MOST_READ_AROUND = 400


def score_of(errand: Errand, goal: Goal, page: Parts, control: Control, wording: str) -> float | None:
    """None for a control that must not be clicked now. `wording` is its name, with what a guide says of it."""
    if not _may_serve(goal, page, control):
        return None
    own, left = named_terms(wording), goal.left_on(page)
    is_all_said = bool(own & left) and own <= goal.want.stems
    score = _by_terms(own, own if is_all_said else left)
    if errand.signposts.has_served(page, goal.want, control):
        score += SURE
    if control.role == "link":
        score += _as_a_way_on(errand, goal, page, control)
    return _for_the_deed(goal, page, control, own, score) if goal.want.deed else score


def _may_serve(goal: Goal, page: Parts, control: Control) -> bool:
    if control.href.startswith(("mailto:", "tel:")):
        return False
    only_reloads = control.href == urldefrag(page.snapshot.address).url
    if goal.want.aim is Aim.DO:
        return not only_reloads or is_called(control.name, goal.deed.names)
    # A question is never answered by a button that sends.
    return not (only_reloads or page.places[control].submits or stakes_of(control.name))


def _by_terms(own: set[str], wanted: set[str]) -> float:
    """More for each shared term, and most for a name that has no others."""
    shared = len(own & wanted)
    if not shared:
        return 0
    share = shared / len(own)
    return PER_TERM * (shared * float(share**0.5) + (share == 1))


def _for_the_deed(goal: Goal, page: Parts, control: Control, own: set[str], by_terms: float) -> float | None:
    deed, form = goal.deed, page.places[control].form
    shared, extra = min(len(own & goal.want.stems), 2), _extra_words(goal, control)
    is_ending, can_end = ends(goal, control), is_ready(goal, page)
    lacks_values = any(slot.is_missing for each in page.forms if form and each.id == form for slot in each.slots)
    if is_ending and can_end and not lacks_values:
        is_its_form = bool(form) and form == goal.form
        goes_elsewhere = control.href.startswith("http") and "#" not in control.href
        in_favour = shared + is_its_form + holds(control.name, deed.verb)
        return max(_ENDS + _PER_WORD * (in_favour - extra - goes_elsewhere), 0)
    if goal.is_lost(page) and control.role != "link":
        return None
    if deed.pays or not (goal.has_entered and can_end):
        if is_called(control.name, deed.begins):
            return max(_BEGINS + _PER_WORD * (shared - extra), 0)
        if is_called(control.name, deed.hides):
            return max(_HIDES + by_terms - extra / 2, 0)
    is_a_section = control.role == "link" and " " not in control.name  # Such as "Mail", which is also a verb.
    if is_ending or stakes_of(control.name) or (is_for_another_deed(goal, control.name) and not is_a_section):
        return None
    # A button that has nothing to do with the deed could only do some other one.
    only_shows = control.role in ("link", "tab", "treeitem") or "collapsed" in control.states
    return by_terms if only_shows or own & goal.left_on(page) else None


def _extra_words(goal: Goal, control: Control) -> int:
    """ "Save" is more surely the button than "Save as template" is."""
    deed = goal.deed
    expected = goal.want.stems | set(stems(" ".join([*deed.names, *deed.object, deed.verb, _SMALL_WORDS])))
    name = WORDS.without(control.name, "confirming") if control.in_cover or goal.awaits_a_yes else control.name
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
