"""The move that answers from a sentence which is near the question in meaning, whatever the page is and calls it."""

from functools import partial

from assistant.browser.parts import Parts
from assistant.browser.snapshot import FIELD_ROLES, Line
from assistant.language.requests.roles import Action
from assistant.language.terms import found_in, stem
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.evidence import cited
from assistant.planner.by_model.goal import SURE, DeadEndError, Goal, Move
from assistant.planner.by_model.moves.answering import as_found, has_kind
from assistant.planner.by_model.moves.passages import copied_from, read_out
from assistant.planner.by_model.moves.vetting import answers_it, source_of
from assistant.text import clipped, holds

_LEAST_LIKENESS = 0.4
_FEWEST_WORDS = 4
_LINES_BEFORE = 2
"""They may say who wrote it, and when."""
_LONGEST_LINE, _LONGEST_BESIDE_IT = 300, 90
_BELOW_ITS_OWN_PAGE = 2.8


async def skimming_moves(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    want = goal.want
    is_of_several = want.extreme or want.wants_a_record or want.is_plural or want.counted
    if want.action is not Action.ASK or is_of_several or errand.signposts.is_a_web_search(page):
        return []
    if not all(holds(page.all_text, name) for name in goal.names_on(page)):
        return []
    lines = [line for line in page.snapshot.lines if _is_content(page, line)]
    places = [place for place, line in enumerate(lines) if _is_prose(line) and _bears_on(goal, line)]
    likeness = await errand.likeness(want.said, [lines[place].text for place in places])
    if max(likeness, default=0) < _LEAST_LIKENESS:
        return []
    place = places[likeness.index(max(likeness))]
    before = [read_out(line) for line in lines[max(place - _LINES_BEFORE, 0) : place]]
    excerpt = [
        *(text for text in before if len(text) <= _LONGEST_BESIDE_IT),
        clipped(read_out(lines[place]), _LONGEST_LINE),
    ]
    excerpt = [text for text in excerpt if text]
    if not has_kind(" ".join(excerpt), want.asks_for) or _is_about_another(goal, page, excerpt):
        return []
    score, run = SURE if goal.is_looking else _BELOW_ITS_OWN_PAGE, partial(_answer, errand, goal, page, excerpt)
    return [Move("Read what this page says of it", score, run, checks_itself=True, key=f"read {excerpt[-1]}")]


def _is_content(page: Parts, line: Line) -> bool:
    is_furniture = any(page.places[one].is_furniture for one in line.controls if one in page.places)
    is_only_buttons = all(not isinstance(part, str) and part.role == "button" for part in line.parts)
    return not (is_furniture or is_only_buttons or any(one.role in FIELD_ROLES for one in line.controls))


def _is_prose(line: Line) -> bool:
    own = " ".join(part for part in line.parts if isinstance(part, str))
    return line.kind != "#" and len(own.split()) >= _FEWEST_WORDS and own.rstrip().endswith((".", "?", "!"))


def _bears_on(goal: Goal, line: Line) -> bool:
    """What stood on an earlier page too is the site's own."""
    return line.text not in goal.times_seen and bool(found_in(goal.want.stems, line.text))


def _is_about_another(goal: Goal, page: Parts, excerpt: list[str]) -> bool:
    """Something of what tells the record has to be there. Of two words, the second may be what many things are."""
    sought = [stem(term) for term in goal.want.sought]
    found = found_in(sought, " ".join([page.subject, *excerpt]))
    return bool(sought) and not (sought[0] in found or (found and len(sought) > 2))


async def _answer(errand: Errand, goal: Goal, page: Parts, excerpt: list[str]) -> str:
    pointed = await copied_from(errand, goal, excerpt)
    quoted = list(dict.fromkeys([*pointed, excerpt[-1]]))
    if not (pointed and await answers_it(errand, goal, quoted, source_of(goal, page))):
        raise DeadEndError("This page does not answer it.")
    return await as_found(errand, goal, "\n".join(cited(text, page.snapshot.address) for text in quoted), quoted)
