"""Finding the lasting statements in a request, with no model. A doubtful one is left where it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from assistant.errors import InputError
from assistant.language.facts.house_moves import WHEN, move_in, unbroken
from assistant.language.facts.statements import SITE_NOTE, Statement, denied_by, understand
from assistant.language.keys import meaning_of
from assistant.text import words
from assistant.word_lists import filled_in

_MOST_WORDS = 20
_LONGEST_TYPED = 1000  # A longer request is mostly pasted, and "I" in it is somebody else.
_PROPER_NOUNS = (
    *("name", "given-name", "additional-name", "family-name", "nickname"),
    *("address-level2", "address-level1", "country", "organization"),
)


def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(filled_in(template, Path(__file__).with_suffix(".toml")), re.IGNORECASE)


_QUOTED = re.compile(r"\"[^\"]*(?:\"|$)|“[^”]*(?:”|$)|`[^`]*`|(?<!\w)['‘].*?['’](?!\w)", re.DOTALL)
_SENTENCE_END = _pattern(
    r"(?<!\b(?:st|dr|mr|ms|rd|no))(?<!\b(?:mrs|apt|ave|ste|str))(?<!\bblvd)(?<![ .]\w)[.!?]+\s+(?!\d)|\s*\n\s*"
)
_JOINT = _pattern(r"(?:[,;.]? (?:and|so|but)(?: then)?|[,;.]| [-–—]) (?=(?:<requests>|i|my)(?:\s|$|['’]))")
_PREAMBLE = _pattern(
    r"(?:(?:hi|hello|hey|oh|ok|okay|also|and|actually|sorry|oops|correction"
    r"|by the way|btw|fyi|just so you know|thanks)[,!]? )*"
)
_FIRST_PERSON = _pattern(r"(?:i|my)(?: |')")
_WRITING = _pattern(r"\b<writing>\b|:(?:\s|$)")
_PASSED_ON = _pattern(r"\b<writing> (?:\w+ )?(?:that|this|it|so)\b(?! form| page| site| article)")
_TOLD_OUTRIGHT = _pattern(r"(?<=\bremember )that (?:i|my)\b.*")
_UNSURE = _pattern(r"\b<unsure>\b")
_POINTING = _pattern(r"(?<![\w@.-])<pointing>(?![\w@.-])")
_ADVERBS = r"(?:(?:not|no longer|now|also|really|still|don't|do not|can't|cannot) )*"
_LASTING = _pattern(
    rf"(?:i'm|i am|my \w+ is) {_ADVERBS}<traits>(?: and <traits>)?(?: any ?more| now)?|i {_ADVERBS}<habits>"
)
_LASTING_KEY = _pattern("<keys>")
_NO_VALUE = _pattern(r"^<complaints>\b|\band (?-i:[a-z])\w*")
_RUNS_ON = _pattern(r",(?!.* (?:and|or) )")  # A comma that is not part of a list.
_FLEETING = _pattern(r"<fleeting>\b")
_MOVING_DAY = re.compile(WHEN, re.IGNORECASE)  # A move that starts tomorrow lasts all the same.


@dataclass
class Heard:
    rest: str
    """The request without its lasting statements."""
    statements: list[Statement] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)
    """What the user said of themselves that may be lasting too. It is still in `rest`."""


def facts_in_request(request: str) -> Heard:
    if len(request) > _LONGEST_TYPED:
        return Heard(request)
    # Quoted text is blanked to the same length, so that positions hold for the request itself.
    bare = _QUOTED.sub(lambda quote: '"' * len(quote[0]), request).replace("’", "'")
    bare = unbroken(bare)
    heard, kept_from, kept = Heard(request), 0, []
    # "Remember that I …" is a step of its own, and its "that" points at nothing said before.
    if outright := _TOLD_OUTRIGHT.search(bare):
        bare = bare[: outright.start()] + '"' * len(outright[0]) + bare[outright.end() :]
    if _PASSED_ON.search(bare):
        return heard
    for start, end, following in _own_words(bare):
        said = request[start:end].rstrip(".!,; ")
        said = said[len(_opening(said)) :]
        if statements := _lasting(said):
            heard.statements += statements
            kept.append(request[kept_from:start])
            kept_from = following
        elif _FIRST_PERSON.match(plain := said.replace("’", "'")) and not _FLEETING.match(plain):
            heard.unclear += [] if _POINTING.search(plain) else [said]
    if heard.statements:
        rest = "".join([*kept, request[kept_from:]])
        rest = re.sub(r"(?:[,;]|,? (?:and|so|but)| [-–—])\s*$", "", rest).strip()
        heard.rest = rest if words(f"{rest} "[len(_opening(f"{rest.rstrip('.!')} ")) :]) else ""
    return heard


def _opening(text: str) -> str:
    found = _PREAMBLE.match(text)
    return found[0] if found else ""


def _own_words(text: str) -> Iterator[tuple[int, int, int]]:
    """The clauses that the user asserts: where each starts and ends, and where the next begins."""
    for first, _, last in _pieces(_SENTENCE_END, text, 0, len(text)):
        asking = False
        for start, end, following in _pieces(_JOINT, text, first, last):
            clause = text[start:end].strip()
            about_self = bool(_FIRST_PERSON.match(clause[len(_opening(clause)) :]))
            if _WRITING.search(text, 0, start):
                return
            is_greeting = _opening(f"{clause} ").strip() == clause
            asking |= "?" in text[first:last] and not about_self and not is_greeting
            # What follows a statement may be unsure: "I'm vegan, find a table for tonight".
            claimed = _MOVING_DAY.sub("", text[first:end]) if _is_move(clause) else text[first:end]
            if not (asking or _UNSURE.search(claimed) or "?" in clause or '"' in clause):
                yield start, end, following


def _is_move(clause: str) -> bool:
    return move_in(clause[len(_opening(clause)) :]) is not None


def _pieces(joint: re.Pattern[str], text: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    for found in joint.finditer(text, start, end):
        yield start, found.start(), found.end()
        start = found.end()
    yield start, end, end


def _lasting(clause: str) -> list[Statement]:
    is_move = _is_move(clause)
    if (len(clause.split()) > _MOST_WORDS and not is_move) or "{secret" in clause:
        return []
    try:
        statements = understand(clause)
    except InputError:
        return []
    return statements if is_move or all(map(_is_lasting, statements)) else []


def _is_lasting(statement: Statement) -> bool:
    text = statement.text.replace("’", "'")
    if statement.kind == SITE_NOTE:
        return bool(re.search(r"\b(?:always|never|usually|prefer)\b", text, re.IGNORECASE))
    if fact := denied_by(statement):
        return _is_lasting(fact)
    if statement.key is None:
        return bool(_LASTING.fullmatch(text)) and not _POINTING.search(text) and not _RUNS_ON.search(text)
    key = statement.key
    is_worth_keeping = statement.kind or _LASTING_KEY.fullmatch(key) or _LASTING_KEY.fullmatch(meaning_of(key).topic)
    return bool(is_worth_keeping and _FIRST_PERSON.match(text)) and _gives_a_value(statement)


def _gives_a_value(fact: Statement) -> bool:
    """Not so in "my address is different", or where the rest of the sentence has run into the value."""
    value = fact.value or ""
    said = fact.text[fact.text.rfind(value) :]
    # A capital makes a name of any word, as in "12 First Avenue".
    if any(word.islower() for word in _NO_VALUE.findall(said) + _POINTING.findall(value)):
        return False
    if fact.kind == "street-address":
        return any(map(str.isdigit, value))
    if fact.kind in _PROPER_NOUNS and not value.islower():
        return not _RUNS_ON.search(re.sub(r", [A-Z]", " ", said))
    if fact.kind in _PROPER_NOUNS:  # Some people type no capitals, and then only these openings are plain enough.
        return bool(re.match(r"(?i)i\b|my (?:\w+ )?(?:sur)?name ", fact.text)) and len(said.split()) <= 2
    return not (_RUNS_ON.search(said) and fact.kind != "bday") and not (fact.kind == "username" and value.isalpha())
