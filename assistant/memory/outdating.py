"""Which memories a sentence brings to an end, when they have no key in common. In any doubt, it ends none."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.language import topics
from assistant.language.facts.corrections import Correction
from assistant.language.facts.endings import Ending, ending_in
from assistant.language.facts.patterns import pattern
from assistant.language.facts.statements import Statement, preferred_thing
from assistant.language.keys import VOCABULARY, relation_named
from assistant.memory.discussed import corrected
from assistant.memory.ledger import Ledger
from assistant.memory.record import Memory
from assistant.memory.search import Search
from assistant.memory.superseding import is_plain_change
from assistant.text import holds, words

_OWNING = r"(?:i|we)(?:'ve|'m)?(?: also)? (?:have|got|own|drive|ride|keep|use|go to|with|an? member) "
_BESIDES = r"\b(?:also|too|as well|another|other|second)\b"


def in_place_of_the_past(statement: Statement, ledger: Ledger, search: Search) -> Statement:
    """The statement, naming the memories that it replaces."""
    if statement.replaces or (statement.kind and statement.kind != "organization-title"):
        return statement
    if ending := ending_in(statement.text):
        known = [one for one in ledger.all() if one.key or not (one.kind or "career" in one.details)]
        if ending.successor:
            return _switched(ending, known) or statement
        ended = _owned(ending.thing, known) if ending.is_owned else _done(ending.thing, known)
    elif is_plain_change(statement) and not pattern(_BESIDES).search(statement.text):
        ended = _earlier_value(statement, ledger, search)
    else:
        return statement
    return replace(statement, replaces=tuple(memory.id for memory in ended))


def _switched(ending: Ending, known: Sequence[Memory]) -> Statement | None:
    """After "I bank with A", "I switched from A to B" is "I bank with B"."""
    new, old = (re.sub(r"(?i)^(?:an?|the|my) ", "", one) for one in (ending.successor, ending.thing))
    correction = Correction(new, old)
    holders = [one for one in known if not one.person and holds(one.text, correction.old)]
    return corrected(holders[0], correction) if len(holders) == 1 else None


def _owned(thing: str, known: Sequence[Memory]) -> list[Memory]:
    terms = topics.telling_words(thing)
    if relation := next(filter(None, map(relation_named, terms)), None):
        theirs = [one for one in known if one.person == relation or relation in map(relation_named, _opening(one))]
        named = [one for one in theirs if one.kind == "name"]
        if len(named) > 1:  # One of two dogs.
            return [one for one in named if holds(thing, one.value or "")]
        return [one for one in theirs if not _is_past(one) and (one.kind == "name" or not one.key)]
    by_name = [one for one in known if one.person and one.kind == "name" and holds(one.value or "", thing)]
    return _only(by_name or [one for one in known if terms and not one.kind and _tells_of_having(one, terms)])


def _opening(memory: Memory) -> list[str]:
    """The words that say whom a sentence is about: "my dog", or "I have a dog"."""
    text = memory.text.replace("’", "'")
    if having := pattern(_OWNING).match(text):
        return [] if " and " in text else words(text[having.end() :])[:3]
    return words(text)[1:2] if text.lower().startswith(("my ", "our ")) else []


def _tells_of_having(memory: Memory, terms: Sequence[str]) -> bool:
    text = memory.text.replace("’", "'")
    if memory.person or _is_past(memory) or " and " in text:
        return False
    if memory.key:  # The car's registration is not the car.
        return words(memory.key)[-1] == terms[-1] or all(holds(memory.value or "", term) for term in terms)
    stems = set(map(topics.stem, words(text)))
    return bool(pattern(_OWNING).match(text)) and all(stems & topics.answering_stems(term) for term in terms)


def _done(thing: str, known: Sequence[Memory]) -> list[Memory]:
    """ "I quit smoking" ends "I smoke a pipe", but neither "I like smoked fish" nor "my dad smokes"."""
    terms = topics.telling_words(thing)
    # Whoever no longer drinks may still drink tea.
    if not terms or (len(terms) == 1 and topics.members_of(terms[0])):
        return []
    wanted, found = set(map(topics.stem, terms)), []
    for memory in known:
        stems = [topics.stem(word) for word in topics.telling_words(memory.text)]
        is_own = words(memory.text)[:1] == ["i"] and not memory.kind and " and " not in memory.text
        is_the_subject = len(wanted) > 1 or stems[:1] == [*wanted] or wanted == {*stems[1:]}
        if is_own and wanted <= {*stems} and is_the_subject and not _is_past(memory):
            found.append(memory)
    return _only(found)


def _earlier_value(statement: Statement, ledger: Ledger, search: Search) -> list[Memory]:
    if thing := preferred_thing(statement.text):
        return _only([memory for memory in ledger.all() if preferred_thing(memory.text) == thing])
    if not (what := _what(statement.text, search)):
        return []
    return _only([memory for memory in ledger.all() if _what(memory.text, search, only=what[0]) == what])


def _what(text: str, search: Search, only: str = "") -> tuple[str, str | None] | None:
    """What a sentence gives the one value of, and whose that is."""
    text = text.replace("’", "'").rstrip(".!")
    for name, wording in VOCABULARY["one_at_a_time"].items():
        if only in ("", name) and pattern(wording).fullmatch(text):
            is_in_doubt = name == "job" and not re.search(r"(?i) (?:work as|is) ", text)  # "I'm a night owl"
            if not is_in_doubt or search.topics_of([text]) == ["work"]:
                return name, relation_named(" ".join(words(text)[:2]))
    return None


def _is_past(memory: Memory) -> bool:
    return topics.is_against(memory.text) or bool(ending_in(memory.text))


def _only(memories: list[Memory]) -> list[Memory]:
    return memories if len(memories) == 1 else []
