"""The move that answers from the page. The model may point at a passage; the words are always the page's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from assistant.browser.parts import Listing, Parts, Row
from assistant.language.terms import found_in, has_phrase, share_in, stems
from assistant.language.values.amounts import amounts_in
from assistant.language.values.days import COUNTS, MONTH, days_in
from assistant.language.values.emails import EMAIL
from assistant.language.values.measures import measures_in, without_ages
from assistant.planner.by_model.errand import Errand, Finding
from assistant.planner.by_model.evidence import cited, table_of
from assistant.planner.by_model.goal import PER_TERM, SURE, DeadEndError, Goal, Move
from assistant.planner.by_model.moves.passages import (
    brought_out,
    headings_over,
    is_of_facts,
    passages_of,
    pointed_at,
    with_its_headings,
    with_its_label,
    with_its_paragraph,
)
from assistant.planner.by_model.moves.values import PHONE, label_fit, named_terms
from assistant.planner.by_model.moves.vetting import answers_it, asked_about, names_the_field, source_of
from assistant.text import holds, listed

_ON_ITS_OWN_PAGE = 2.9
_MOST_WORDS_OF_A_COUNTER = 3
_MOST_TAKEN_ALONG = 2
_MOST_LISTED = 12
_SHORTEST_START = 4
_MOST_UNACCOUNTED = 2
_LEAST_LIKENESS_OF_A_UNIT, _LEAST_LIKENESS_OF_AN_ANSWER = 0.4, 0.25
_AROUND_A_NUMBER = re.compile(
    rf"(?:([^\W\d]+)[^\w=#]+)?(?<![=#\w])(?:\d[\d.,]*|{'|'.join(COUNTS)})\b((?: [^\W\d]+){{0,2}})", re.I
)
_PART_OF_A_DATE = re.compile(rf"\b(?=[A-Z])(?i:{MONTH})\b|\b(?:1\d|20)\d\d\b|\b\d\d?(?::\d\d| ?[ap]m)\b|\bat \d\d?\b")


def has_kind(text: str, kind: str) -> bool:
    """Does a text hold the kind of value that a question asks for?"""
    match kind:
        case "email":
            return bool(EMAIL.search(text))
        case "phone":
            return bool(PHONE.search(text))
        case "price":
            return bool(amounts_in(text) or re.search(r"\d[.,]\d\d\b", text))
        case "length":
            return any(measure.dimension in ("length", "duration") for measure in measures_in(_in_figures(text)))
        case "number" | "count":
            return bool(re.search(r"\d", text)) or any(holds(text, count) for count in COUNTS)
        case "day":
            return bool(next(days_in(text), None) or _PART_OF_A_DATE.search(text))
        case _:
            return True


def _in_figures(text: str) -> str:
    return " ".join(str(COUNTS.index(word) + 1) if word in COUNTS else word for word in text.split(" "))


def answer_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    want, left = goal.want, goal.left_on(page)
    names = [set(stems(name)) for name in goal.names_on(page)]
    has_a_list = any(not is_of_facts(listing) for listing in page.lists)
    is_for_a_list = want.wants_a_record and has_a_list and not goal.has_opened_one
    if (
        is_for_a_list
        or (want.extreme and not goal.record and has_a_list)
        or not all(name <= page.stems for name in names)
    ):
        return
    if goal.sought and not found_in(goal.sought | set(stems(" ".join(want.fields))), page.all_text):
        return
    if goal.record and goal.is_looking and not (goal.sought or found_in(stems(goal.record.name), page.all_text)):
        return
    asked = left if goal.record else want.stems - set(stems(page.subject))
    # A passage that only repeats the question, or the record's name, tells nothing.
    known = set(stems(f"{want.said} {goal.record.name if goal.record else ''}"))
    passages = [*passages_of(goal, page), *(_counters(page) if want.counted else ())]
    telling = [text for text in passages if has_kind(text, want.asks_for) and named_terms(text) - known]
    fits = {text: len(asked & set(stems(text))) for text in telling}
    if want.noun and not want.asks_for and any(has_phrase(text, want.noun) for text in fits):
        fits = {text: fit for text, fit in fits.items() if has_phrase(text, want.noun)}
    fits = _under_its_heading(goal, page, fits) or fits
    fields = asked_about(goal)
    is_another_page = goal.is_looking and goal.has_opened_one and not want.asks_for
    if is_another_page and fields and not found_in(fields, f"{page.subject} {page.prose}"):
        return  # Another of the record's pages has to speak of what was asked.
    is_elsewhere = goal.is_looking and goal.sought and not found_in(goal.sought, page.subject)
    if want.is_tagged and (is_elsewhere or not goal.has_opened_one):
        fits = {text: fit for text, fit in fits.items() if _is_about_it(goal, page, text)}
    elif not goal.record:  # With much of the question unaccounted for, a passage may well answer another one.
        fits = {text: fit for text, fit in fits.items() if len(left - set(stems(text))) <= _MOST_UNACCOUNTED}
    is_on_its_page = goal.has_opened_one or goal.is_subject_of(page)
    if goal.is_listed and not is_on_its_page:  # What a search says of itself, such as "Nothing found", is no answer.
        fits = {text: fit for text, fit in fits.items() if left & set(stems(text))}
        searched = set(stems(" ".join(box.value for box in page.search_boxes)))
        fits = {text: fit for text, fit in fits.items() if fit > 1 or not searched & set(stems(text))}
    if not fits:
        return
    best = max(len(left & set(stems(text))) for text in fits)
    is_expected = bool(goal.record or is_on_its_page or (goal.has_moved and want.asks_for))
    is_grounded = bool(best or want.asks_for)
    score = 1 + PER_TERM * best
    if is_expected:
        score += PER_TERM if is_grounded else PER_TERM / 2
    if is_grounded and best == len(left):
        score += 2
    if is_on_its_page:
        score = max(score, _ON_ITS_OWN_PAGE)
    has_several_words = want.is_tagged and not goal.record and max(fits.values()) > 1
    if has_several_words or (goal.is_looking and (best or is_on_its_page)):
        score = max(score, SURE)
    yield Move("Answer from this page", score, partial(_answer, errand, goal, page, fits), checks_itself=True)


def _under_its_heading(goal: Goal, page: Parts, fits: dict[str, int]) -> dict[str, int]:
    """One page may have a section for each of several records, and say the same sort of thing in them all."""
    headings = headings_over(page)
    own = {text: fit for text, fit in fits.items() if set() < named_terms(headings.get(text, "")) <= goal.sought}
    return own if any(own.values()) else {}


def _is_about_it(goal: Goal, page: Parts, passage: str) -> bool:
    """With its page's headings. A passage that only has the kind of value asked for may answer another question."""
    subject = goal.subject_of(page)
    headings = [line.text for line in page.snapshot.lines if line.kind == "#" and subject]
    around = " ".join([subject, *headings, *([] if goal.is_listed else goal.trail[-1:]), passage])
    has_the_field = bool(found_in(asked_about(goal), passage))
    if goal.sought:
        is_half_there = goal.is_looking and share_in(goal.sought, passage) >= 1 / 2  # The model has the last word.
        return goal.is_it(around) or is_half_there or (has_the_field and bool(found_in(goal.sought, around)))
    keywords = set(stems(" ".join(goal.want.keywords)))
    is_followed_up = bool(goal.has_moved or goal.want.says("this_one") or goal.want.says("referring"))
    may_be_it = len(goal.left_on(page) - set(stems(passage))) <= _MOST_UNACCOUNTED
    is_expected = is_followed_up and may_be_it and not (goal.has_looked_around or goal.is_listed)
    return has_the_field or len(found_in(keywords, around)) > 1 or is_expected


def column_asked(goal: Goal, listing: Listing, row: Row) -> str:
    """The heading of the record's cell that the question is about, if any."""
    fits = {}
    for heading in listing.headings:
        cell, own = row.cells.get(heading, ""), named_terms(heading)
        if own and has_kind(cell, goal.want.asks_for) and cell and not goal.is_it(cell):
            by_field = max((label_fit(heading, field) for field in (*goal.want.fields, goal.want.noun)), default=0)
            fits[heading] = (
                by_field or (own <= goal.want.stems - goal.sought - set(stems(" ".join(goal.want.kind)))) / 4
            )
    return max(fits, key=fits.__getitem__) if any(fits.values()) else ""


def _counters(page: Parts) -> list[str]:
    """Tabs and links with a count, such as "4 Open"."""
    lines = [line for line in page.snapshot.lines if not holds(line.text, "ago")]
    controls = [one for line in lines for one in line.controls if one in page.places]
    names = [one.caption or one.name for one in controls if one.role in ("link", "tab", "button")]
    return [name for name in dict.fromkeys(names) if not _is_a_statement(name)]


async def _answer(errand: Errand, goal: Goal, page: Parts, fits: dict[str, int]) -> str:
    if goal.want.counted:
        counting = {text: fit for text, fit in fits.items() if await _counts(errand, goal, page, text)}
        # On its own record's page, "20 available" may be how many copies there are.
        figures = {text: 0 for text in fits if _AROUND_A_NUMBER.search(without_ages(text)) and not amounts_in(text)}
        fits = counting or (figures if goal.record or goal.is_subject_of(page) else {})
    if not fits:
        raise DeadEndError("This page does not answer it.")
    if (
        goal.record
        and not (goal.left_on(page) or goal.want.asks_for or goal.want.noun or goal.want.remarks)
        and (lines := _document(page))
    ):
        return await _quoting(errand, goal, page, *lines, is_whole=True)
    # "Room | Old Hall 4" answers "in which room", whatever else the question mentions.
    labelled = _labelled(goal, fits)
    if len(labelled) == 1 and (goal.record or goal.is_subject_of(page)):
        return await _quoting(errand, goal, page, labelled[0])
    best = max(fits.values())
    texts = [text for text in fits if fits[text] == best] if best else list(fits)
    is_all_there = not goal.left_on(page) - set(stems(texts[0]))
    is_the_only_one = len(fits) == 1 and goal.want.asks_for in ("email", "phone", "price")
    is_the_only_one &= goal.record is not None or goal.is_subject_of(page)
    is_of_its_field = goal.want.fields or not goal.want.is_tagged
    says_something = goal.want.asks_for or (best and is_of_its_field and _is_a_statement(texts[0]))
    may_only_say_when = holds(goal.want.said, "who") and not goal.want.asks_for and has_kind(texts[0], "day")
    is_another_page = not goal.sought or (goal.has_opened_one and not goal.is_subject_of(page))
    is_come_upon = goal.is_looking and is_another_page and not goal.want.asks_for  # Many a page has one of its words.
    is_plain = len(texts) == 1 and says_something and is_all_there and not (may_only_say_when or is_come_upon)
    if is_the_only_one or is_plain:
        return await _quoting(errand, goal, page, texts[0])
    passages = [text for text in await pointed_at(errand, goal, page, fits) if has_kind(text, goal.want.asks_for)]
    if not (passages and await _bears_on_it(errand, goal, page, passages)):
        raise DeadEndError("This page does not answer it.")
    # Where the model passes over the only passage that speaks of what was asked, either may be right.
    for speaks in (partial(_speaks_of_it, goal), partial(_has_its_other_words, goal)):
        speaking = list(filter(speaks, fits))
        if len(speaking) == 1 and not any(map(speaks, passages)):
            passages = [*passages, *speaking]
    return await _quoting(errand, goal, page, *dict.fromkeys(with_its_paragraph(page, text) for text in passages))


async def _bears_on_it(errand: Errand, goal: Goal, page: Parts, passages: list[str]) -> bool:
    """A small model copies something from any page. Unless this is surely the record's, the words have to be near."""
    want, about = goal.want, f"{page.subject} {goal.record.text if goal.record else ''}"
    is_its_page = goal.is_it(about) if goal.sought else bool(found_in(set(stems(" ".join(want.kind))), about))
    has_come_upon_it = (goal.has_opened_one and goal.has_moved) or goal.has_looked_around
    if is_its_page or not (want.is_tagged and has_come_upon_it) or want.asks_for in ("email", "phone"):
        return True
    if found_in(asked_about(goal) or want.stems, " ".join(passages)):
        return True
    names = [goal.record.name] if goal.record else []
    return max(await errand.likeness(want.said, [*passages, *names])) >= _LEAST_LIKENESS_OF_AN_ANSWER


def _speaks_of_it(goal: Goal, text: str) -> bool:
    is_only_a_label = share_in(asked_about(goal), text) == 1 and not _is_a_statement(text)
    return " " in text and names_the_field(goal, text) and not is_only_a_label


def _has_its_other_words(goal: Goal, text: str) -> bool:
    """As "Meetup" has for "what time do we meet". A question of one clause has no word to spare."""
    starts = tuple(word for word in stems(" ".join(goal.want.remarks)) if len(word) >= _SHORTEST_START)
    is_one_clause = not re.search(r"[.,!?] ", goal.want.said)
    return is_one_clause and any(word.startswith(starts) for word in stems(text))


def _is_a_statement(text: str) -> bool:
    return len(text.split()) > _MOST_WORDS_OF_A_COUNTER


def _labelled(goal: Goal, passages: Iterable[str]) -> list[str]:
    """Those whose label is nearest to what was asked for."""
    fits = {}
    for text in passages:
        label, *value = re.split(r" \| |: ", text, maxsplit=1)
        asked = (*goal.want.fields, goal.want.noun) if value and len(label.split()) <= _MOST_WORDS_OF_A_COUNTER else ()
        if holds(goal.want.said, "who") and has_kind(text, "day"):  # "Published: 2016" does not say by whom.
            continue
        fits[text] = max((label_fit(label, field) for field in asked), default=0)
    return [text for text, fit in fits.items() if fit and fit == max(fits.values())]


async def take_along(errand: Errand, goal: Goal, purpose: str) -> None:
    """Keep what an opened record says that bears on a purpose, which another site is to be told."""
    page = await errand.look()
    if not (page and goal.record):
        return
    every = passages_of(goal, page)
    passages = brought_out(errand, every) or every
    likeness = dict(zip(passages, await errand.likeness(f"{goal.want.said} {purpose}", passages), strict=True))
    nearest = sorted(passages, key=likeness.__getitem__, reverse=True)[:_MOST_TAKEN_ALONG]
    errand.findings.append(Finding(" ".join(nearest), (await errand.task.tab()).site))


def _document(page: Parts) -> list[str]:
    """A short one in an editor, which answers "what is in it" only as a whole."""
    texts = [one.value for one in page.places if (one.multiline or "editor" in one.aliases) and one.value.strip()]
    lines = [line.strip() for text in texts for line in text.splitlines() if line.strip()]
    return lines if len(texts) == 1 and len(lines) <= _MOST_LISTED else []


async def _quoting(errand: Errand, goal: Goal, page: Parts, *passages: str, is_whole: bool = False) -> str:
    name = goal.record.name if goal.record else ""
    is_its_title = share_in(set(stems(page.heading)), page.snapshot.title) == 1
    if goal.has_opened_one and is_its_title and not holds(page.heading, name):
        name = page.heading  # The link to it was called something else.
    about = [f"{name}:"] if name and not holds(" ".join(passages), name) else []
    labelled = [with_its_label(page, with_its_headings(page, passage)) for passage in passages]
    if not (is_whole or await answers_it(errand, goal, labelled, source_of(goal, page))):
        raise DeadEndError("This page does not answer it.")
    quoted = [cited(passage.replace(" | ", ": "), page.snapshot.address) for passage in passages]
    return await as_found(errand, goal, "\n".join([*about, *quoted]), list(passages))


async def _counts(errand: Errand, goal: Goal, page: Parts, text: str) -> bool:
    """ "8,450 inhabitants" counts people, and "41 metres" does not. On a page of issues, "4 open" counts those."""
    things = goal.want.counted
    pairs = _AROUND_A_NUMBER.findall(without_ages(text))
    beside = [word for pair in pairs for word in " ".join(pair).split()]
    accepted = goal.want.stems if has_phrase(page.subject, things) else set(stems(things))
    if accepted & set(stems(" ".join(beside))):
        return True
    if not errand.task.parts.embedder.available:
        return has_phrase(text, things)
    nearest = [word for before, after in pairs for word in (before, *after.split()[:1]) if word]
    return max(await errand.likeness(things, nearest), default=0) >= _LEAST_LIKENESS_OF_A_UNIT


async def answer_with(errand: Errand, goal: Goal, listing: Listing, rows: Sequence[Row]) -> str:
    """One record is quoted, with the cell that was asked for in front. A comparison is a table."""
    asked = set(stems(goal.want.noun))
    column = next((name for name in listing.headings if asked & set(stems(name))), "") or column_asked(
        goal, listing, rows[0]
    )
    shown = rows[:_MOST_LISTED]
    if len(rows) > 1 and goal.want.compares:
        answer = f"{table_of(shown)}\n\nFrom {rows[0].address}"
    else:
        lead = f"{column}: {rows[0].cells[column]}\n" if column and len(rows) == 1 else ""
        answer = lead + "\n".join(cited(row.text, row.address) for row in shown)
    if len(rows) > len(shown):
        answer += f"\n\nThese are {len(shown)} of {len(rows)}."
    return await as_found(errand, goal, answer, [row.text for row in shown])


async def as_found(errand: Errand, goal: Goal, answer: str, quotations: list[str]) -> str:
    tab = await errand.task.tab()
    errand.task.notes.quotations += quotations
    errand.findings.append(Finding(" ".join(quotations), tab.site))
    entered = " ".join(errand.prompt.journal.lines)
    if goal.want.wants_a_record and (lacking := errand.prompt.limits.unconfirmed(answer, entered)):
        goal.unconfirmed.append(f"The page did not confirm {listed(lacking)}.")
    return answer
