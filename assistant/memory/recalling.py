"""Finding the memories that answer a question. One that is only on a like subject is no answer."""

import re
from collections.abc import Sequence
from datetime import datetime

from assistant.language import topics
from assistant.language.facts.about_others import is_narration
from assistant.language.facts.household import NAMED_RELATIVE
from assistant.language.facts.patterns import pattern
from assistant.language.facts.questions import (
    alternatives_in,
    asked_for,
    asks_age,
    asks_for_everything,
    tidied_question,
)
from assistant.language.facts.statements import SUBMISSION
from assistant.language.keys import Meaning, relation_named
from assistant.language.values.days import COUNTS
from assistant.memory import address_history
from assistant.memory.ledger import Ledger
from assistant.memory.lookup import answers_by_key
from assistant.memory.record import Memory
from assistant.memory.search import Search
from assistant.memory.submissions import asks_what_was_done, errands_asked_for
from assistant.text import folded, holds, words

_CANDIDATES = 40
_MOST_ANSWERS = 5
# Cosine similarities: of two words that mean the same, of a word and an example of its kind, and of a question and
# a memory that answers it in other words.
_SAME_WORD, _SAME_KIND, _ANSWERS = 0.75, 0.55, 0.44
_AHEAD = 0.08
_OF_MOVING = re.compile(r"address|live|old|previous|former|mov(?:e|ing)", re.IGNORECASE)
_AN_AGE = re.compile(
    rf"(?i)(?:\bis|\bam|\bare|['’][ms]|turned) (?:\d\d?|{'|'.join(COUNTS)}|\w+teen)(?:\W*$|,| and| years)"
)
_TOLD_IN_SENTENCES = {"organization": ["work"], "organization-title": ["job"], "street-address": ["live"]}
"""The details that a sentence such as "I'm a nurse" gives too, and the words to look for."""


def recall(question: str, ledger: Ledger, search: Search) -> list[Memory]:
    if asks_for_everything(question):
        return ledger.all()
    if asks_what_was_done(question):
        return errands_asked_for(question, ledger.all(), datetime.now().astimezone().date())
    question = tidied_question(question)
    found = [memory for one in alternatives_in(question) for memory in _answers(one, ledger, search)]
    if not found and (reworded := _by_another_name(question, ledger.facts())):
        found = _answers(reworded, ledger, search)
    return list(dict.fromkeys(found))


def _by_another_name(question: str, facts: Sequence[Memory]) -> str | None:
    """The question with "my son" for Leo, Leo for "my son", or "my partner" for "my husband"."""
    names = [
        (fact.person, fact.value.split()[0]) for fact in facts if fact.person and fact.value and fact.kind == "name"
    ]
    people = [person for person, _ in names]
    for person, name in names:
        if people.count(person) == 1 and holds(question, name):
            return re.sub(rf"(?i)\b(?:my \w+ )?{re.escape(name)}\b", f"my {person}", question)
        mentioned = [word for word in re.findall(r"(?i)\bmy (\w+)", question) if relation_named(word) == person]
        if people.count(person) == 1 and mentioned:
            return re.sub(rf"(?i)\bmy {mentioned[0]}", name.title(), question)
    if "partner" in people and {"husband", "wife"}.isdisjoint(people):
        reworded, count = re.subn(r"(?i)\b(?:husband|wife)\b", "partner", question)
        return reworded if count else None
    return None


def _answers(question: str, ledger: Ledger, search: Search) -> list[Memory]:
    asked = asked_for(question)
    if _OF_MOVING.search(question):
        told = address_history.recalled(question, asked, ledger.versions())
        if told is not None:
            return told
    by_key = answers_by_key(asked, ledger.facts())
    terms = _terms(question, asked)
    if not terms or (by_key and (asked.kind or not asked.has_several_values)):
        return by_key
    candidates = [one for one in _candidates(question, ledger, search) if _may_answer(one, question, asked)]
    found = _covering(terms, candidates, search)
    if not found:
        found = _on_the_topic(terms, candidates, search)
    if not (found or by_key or asked.kind):
        found = _reworded(question, terms, candidates, search)
    return list(dict.fromkeys([*by_key, *search.reranked(question, found)[:_MOST_ANSWERS]]))


def _terms(question: str, asked: Meaning) -> list[str]:
    """The words that an answer must account for. Whatever merely mentions email is not the user's email."""
    if asks_age(question):
        return [*words(asked.person or ""), "age"]
    if asked.kind in _TOLD_IN_SENTENCES and not asked.labels and "address" not in words(question):
        return [*words(asked.person or ""), *_TOLD_IN_SENTENCES[asked.kind]]
    if asked.kind and not asked.person:
        return ["smartphone"] if re.match(r"(?i)(?:what|which)(?: \w+ of)? phone (?!n)", question) else []
    return topics.telling_words(re.sub(r"(?i)\bwhere(?: am i| i am| do i come) from", "hometown", question))


def _candidates(question: str, ledger: Ledger, search: Search) -> list[Memory]:
    """A small store is read whole, which needs no index."""
    if ledger.count() <= _CANDIDATES:
        return ledger.all()
    return list(dict.fromkeys([*search.best(question, _CANDIDATES), *ledger.matching(question, _CANDIDATES)]))


def _may_answer(memory: Memory, question: str, asked: Meaning) -> bool:
    if memory.kind == SUBMISSION:
        return False
    if asked.kind and memory.key and not _is_detail_asked(memory, question, asked):
        return False
    is_of_taste = re.match(r"(?i)wh(?!.*preference)", question) and any(map(topics.is_of_liking, words(question)))
    if is_of_taste and topics.is_against(memory.text) != topics.is_against(question):
        return False
    whom = _subject_of(memory)
    if not whom:
        return True
    named = {stem for word in words(question) for stem in topics.answering_stems(word)}
    is_named = memory.kind == "name" and not named.isdisjoint(map(topics.stem, words(memory.value or "")))
    return is_named or not named.isdisjoint(map(topics.stem, whom))


def _is_detail_asked(fact: Memory, question: str, asked: Meaning) -> bool:
    if asks_age(question):
        return words(fact.key or "")[-1:] == ["age"]
    return fact.kind is None and asked.kind == "tel" and not asked.person


def _subject_of(memory: Memory) -> list[str]:
    """The words that name whom a memory is about. There are none for the user."""
    if memory.person or memory.key:
        return [memory.person, *words(memory.person)] if memory.person else []
    opening = words(memory.text)[:3]
    relations = [word for word in opening if relation_named(word)]
    names = [word for word in words(" ".join(re.findall(r"\b[A-Z]\w+", memory.text[:40]))) if word in opening]
    if opening[:1] in (["my"], ["our"]):
        return relations and [*relations, *(name for name in names if name != opening[0])]
    # "Bins go out on Thursday" opens like "Marta goes out on Thursday", and either is asked for by that word.
    return names if is_narration(memory.text) else []


def _words_of(memory: Memory) -> list[str]:
    gives_an_age = _AN_AGE.search(memory.text)
    is_origin = re.search(r"(?i)(?:\bam|['’]m|come) from ", memory.text)
    gives_a_name = pattern(rf"(?:my|our) {NAMED_RELATIVE}").match(memory.text)
    implied = [word for word, sign in (("age", gives_an_age), ("hometown", is_origin), ("name", gives_a_name)) if sign]
    return [*topics.telling_words(f"{memory.text} {memory.key or ''}"), *implied]


def _unanswered(terms: Sequence[str], memory: Memory) -> list[str]:
    stems = {memory.person, *map(topics.stem, _words_of(memory))}
    stems |= {part.lower() for part in re.findall(r"(?<=[a-z])[A-Z][a-z]+", memory.text)}  # The gym of "PureGym".
    return [term for term in terms if stems.isdisjoint(topics.answering_stems(term))]


def _covering(terms: Sequence[str], candidates: Sequence[Memory], search: Search) -> list[Memory]:
    """The memories that account for every term: by the word lists, or else by the likeness of single words."""
    subject = [term for term in terms if not topics.is_of_liking(term)]
    lacking = {memory: _unanswered(terms, memory) for memory in candidates}
    if whole := [memory for memory, missed in lacking.items() if not missed]:
        return whole
    # "I always book aisle seats" tells of a liking without a word for one.
    habits = [one for one, missed in lacking.items() if not one.key and {*missed}.isdisjoint(subject)]
    if habits and subject and not any(map(topics.members_of, subject)):
        return habits
    return [
        memory
        for memory, missed in lacking.items()
        if len(missed) == 1 and _has_word_like(missed[0], memory, terms, search)
    ]


def _has_word_like(term: str, memory: Memory, terms: Sequence[str], search: Search) -> bool:
    members = topics.members_of(term)
    if topics.is_particular(term) and not members:
        return False
    # A word that the lists know would have been found in them.
    unknown = [word for word in _words_of(memory) if word not in terms and not topics.is_particular(word)]
    if not members:
        return search.likeness([term], unknown) >= _SAME_WORD
    return search.likeness(members, unknown) >= _SAME_KIND


def _on_the_topic(terms: Sequence[str], candidates: Sequence[Memory], search: Search) -> list[Memory]:
    """A question that only names a topic is answered by any of the user's sentences on it."""
    asked = set(map(topics.topic_named, terms))
    if len(asked) != 1 or None in asked:
        return []
    sentences = [memory for memory in candidates if not memory.key and not _subject_of(memory)]
    found = search.topics_of([memory.text for memory in sentences])
    return [memory for memory, topic in zip(sentences, found, strict=True) if topic in asked]


def _reworded(question: str, terms: Sequence[str], candidates: Sequence[Memory], search: Search) -> list[Memory]:
    """The best answer by meaning alone, if it stands out from the others."""
    if not candidates:
        return []
    likeness = search.nearest(question, _CANDIDATES)
    best, *others = sorted(candidates, key=lambda memory: -likeness.get(memory.id, 0))
    score = likeness.get(best.id, 0)
    if score < _ANSWERS or (others and score - likeness.get(others[0].id, 0) < _AHEAD):
        return []
    # A weight is very like a height. Such a value might be typed into a form, so it must have the question's last word.
    missed = [term for term in _unanswered(terms, best) if not topics.is_of_liking(term)]
    if best.key and not re.match(r"who|where", folded(question)) and terms[-1] in missed:
        return []
    others_words = [word for word in _words_of(best) if word not in terms]
    is_another = any(topics.are_rivals(term, word) for term in missed for word in others_words)
    is_of_another = missed and any(_is_attribute(term) for term in terms if term not in missed)
    return [] if is_another or is_of_another or any(map(relation_named, missed)) else [best]


def _is_attribute(word: str) -> bool:
    """The "size" of "shoe size", which says nothing without the other word."""
    return bool(pattern("<attributes>").fullmatch(word))
