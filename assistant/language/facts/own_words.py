"""The clauses of a message that the user asserts: not quoted, pasted, asked or supposed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.language.facts.corrections import is_retraction
from assistant.language.facts.details import end_of_detail
from assistant.language.facts.endings import ending_in
from assistant.language.facts.house_moves import WHEN, move_in, unbroken
from assistant.language.facts.patterns import pattern
from assistant.language.keys import meaning_of
from assistant.language.values.quotations import MAYBE_QUOTED

_LONGEST_TYPED = 1000  # A longer message is mostly pasted, and "I" in it is somebody else.
_SENTENCE_END = (
    r"(?<!\b(?:st|dr|mr|ms|rd|no))(?<!\b(?:mrs|apt|ave|ste|str))(?<!\bblvd)(?<![ .]\w)[.!?]+\s+(?!\d)|\s*\n\s*"
)
_JOINT = (
    r"(?:[,;.]? (?:and|&|so|but)(?: then| also)?|[,;.]| [-–—]) (?=(?:<requests>|<subjects>)(?:\s|$|'))(?!i mean|my bad)"
    r"|(?:,| and) (?=(?:email|number|phone|mobile|postcode|zip|address|birthday)(?: is |'s |:? \S*[\d@]))"
    r"|(?P<same_subject>,? and (?=<states> )|, (?=<states> |\d\d(?: years old)?(?:,| and |$)))"
    r"|(?P<unmarked> (?=my (?P<key>(?:[\w']+ ){1,3}?)is |i (?:live|work) (?:in|at|for) ))"
)
_OPENING = r"(?:(?:<greetings>|<fillers>|(?P<mending><mending>)|(?P<changing><changing>))(?:[,!:.]+| [-–—])? )*"
_FIRST_PERSON = r"(?:i|im|ive|my|we|our)[ ']"
_PASSED_ON = r"\b<writing> (?:\w+ )?(?:that|this|it|so)\b(?! form| page| site| article)"
_TOLD_OUTRIGHT = r"(?<=\bremember )that (?:i|my)\b.*"
_A_WHOLE_DETAIL = (
    r"(?:my (?:[\w']+ ){1,3}is|i (?:live|work) (?:in|at|for)|i'?m|i am) (?:\S+ ){0,5}(?:\S*[\d@]|(?-i:[A-Z]))\S*"
    r"|my (?:\w+ )?name is \w+(?: \w+)?"
)


@dataclass(frozen=True)
class Clause:
    text: str
    """Without its opening, such as "by the way"."""
    start: int
    following: int
    """Where the next clause begins."""
    is_mending: bool = False
    """It opens with "no, sorry" or the like."""
    is_change: bool = False
    is_dated: bool = False
    """It says "yesterday" or the like, so it tells of an event and not of what lasts."""


def own_clauses(message: str) -> list[Clause]:
    if len(message) > _LONGEST_TYPED:
        return []
    # Quoted text is blanked to the same length, so that positions hold for the message itself.
    bare = unbroken(MAYBE_QUOTED.sub(lambda quote: '"' * len(quote[0]), message).replace("’", "'"))
    # "Remember that I …" is a step of its own, and its "that" points at nothing said before.
    bare = pattern(_TOLD_OUTRIGHT).sub(lambda told: '"' * len(told[0]), bare)
    if pattern(_PASSED_ON).search(_without_asides(bare)) or pattern("<pasted>").search(bare):
        return []
    if is_retraction(pattern(_SENTENCE_END).split(bare)[-1]):
        return []
    clauses: list[Clause] = []
    is_mending = False
    for start, end, following, subject, is_dated in _asserted(bare):
        said = message[start:end].rstrip(".!,; ")
        opening = _opening(f"{said} ")
        is_mending |= bool(opening["mending"])  # "Sorry, my name is…" is two clauses.
        text = said[opening.end() :]
        is_change = bool(opening["changing"]) or text.lower().startswith("i actually ")
        clauses.append(Clause(text and subject + text, start, following, is_mending, is_change, is_dated))
    return clauses


def without_opening(text: str) -> str:
    return text[_opening(f"{text.rstrip('.!')} ").end() :]


def is_first_person(text: str) -> bool:
    return bool(pattern(_FIRST_PERSON).match(text.replace("’", "'")))


def _without_asides(text: str) -> str:
    return pattern(r"(?:,? <asides>)+[.!]*$").sub("", text)


def _opening(text: str) -> re.Match[str]:
    found = pattern(_OPENING).match(text.replace("’", "'"))
    assert found  # An empty opening matches too.
    return found


def _asserted(text: str) -> Iterator[tuple[int, int, int, str, bool]]:
    """Where each clause starts and ends, where the next begins, the subject it has left out, and if it is dated."""
    for first, last, after in _sentences(text):
        asking = False
        for start, end, following, subject in _cut_after_details(text, _clauses(text, first, last, after)):
            clause = without_opening(text[start:end].strip())
            if pattern(r"\b<writing>\b|:(?:\s|$)").search(without_opening(text[:start])):
                return
            asking |= "?" in text[first:after] and bool(clause) and not (subject or is_first_person(clause))
            # What follows a statement may be unsure: "I'm vegan, find a table for tonight".
            claimed = without_opening(text[first:end])
            if move_in(clause):  # A move that starts tomorrow lasts all the same.
                claimed = pattern(WHEN).sub("", claimed)
            elif ending_in(clause):
                claimed = pattern(r"\b<lately>\b").sub("", claimed)
            if start > first and pattern(r"<settings> ").match(claimed):
                continue
            is_asked = "?" in text[start:following] or (asking and clause)
            claimed = _without_asides(claimed)
            if not (is_asked or pattern(r"(?<!\w)<unsure>\b").search(claimed) or '"' in clause):
                yield start, end, following, subject, bool(pattern(r"\b<dated>\b").search(claimed))


def _sentences(text: str) -> Iterator[tuple[int, int, int]]:
    start = 0
    for end in pattern(_SENTENCE_END).finditer(text):
        # "May 5. No wait, May 6" is one thought.
        if not pattern(r"(?:<mending>[,.!]* )+(?!<mending>|<subjects>\b|<requests>\b)").match(text, end.end()):
            yield start, end.start(), end.end()
            start = end.end()
    yield start, len(text), len(text)


def _clauses(text: str, start: int, end: int, after: int) -> Iterator[tuple[int, int, int, str]]:
    subject = ""
    for joint in pattern(_JOINT).finditer(text, start, end):
        before = subject + without_opening(text[start : joint.start()])
        if _divides(joint, before):
            yield start, joint.start(), joint.end(), subject
            start = joint.end()
            subject = _subject_for(text[start:end]) if joint["same_subject"] else ""
    yield start, end, after, subject


def _cut_after_details(text: str, clauses: Iterator[tuple[int, int, int, str]]) -> Iterator[tuple[int, int, int, str]]:
    """A value with a shape shows where it ends, though no comma or "and" does."""
    for start, end, following, subject in clauses:
        while length := end_of_detail(clause := without_opening(text[start:end])):
            cut = end - len(clause) + length
            after = end - len(re.sub(r"^[\s,;.!&-]*(?:(?:and|so) )?", "", text[cut:end]))
            yield start, cut, after, subject
            start, subject = after, ""
        yield start, end, following, subject


def _divides(joint: re.Match[str], before: str) -> bool:
    if joint["unmarked"]:  # "my name is jess my email is…"
        is_detail = not joint["key"] or meaning_of(joint["key"]).kind
        is_whole = pattern(_A_WHOLE_DETAIL).fullmatch(before)
        return bool(is_detail and is_whole)
    if joint[0] == " and " and pattern(r"(?:my )?\w+").fullmatch(before):  # "Tess and I broke up"
        return not joint.string[joint.end() :].lower().startswith("i ")
    if joint["same_subject"]:  # Not in "I live and work in Leeds", nor before the number of a house.
        if joint.string[joint.end()].isdigit():
            return bool(pattern(r"(?:i'?m|i am|my name is) \D+").fullmatch(before))
        return bool(pattern(r"(?:i'?m|i \S+|i've \S+|my name is) (?!to )\S.*").fullmatch(before))
    return True


def _subject_for(clause: str) -> str:
    return "I'm " if pattern(r"\d|allergic").match(clause) else "I "
