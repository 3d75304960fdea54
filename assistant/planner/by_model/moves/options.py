"""Which options and boxes of a form a request comes to."""

import re
from collections.abc import Mapping, Sequence

from assistant.browser.parts import Slot, Takes
from assistant.language.requests.deeds import Deed
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS, Want
from assistant.language.terms import found_in, has_phrase, stem, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.values import MOST_WORDS_ASKED, Settings, label_fit, named_terms
from assistant.planner.by_model.questions import CLOSE, NONE, Asking
from assistant.text import folded, holds, words

LEAST_LIKENESS = 0.36
_MOST_COMPARED = 40
_BETWEEN_CLAUSES = re.compile(r"[.,;!?] | (?:so|because|but|since) ")
_NUMBERING = re.compile(r"^\d+ ?[.):-] ")


def only_these(slots: Sequence[Slot], said: str, own_names: set[str]) -> Settings:
    """ "For Ada and Sam only" ticks their boxes, and unticks the others beside those."""
    clause = next((part for part in re.split(r"[,.;] ", said) if {"only", "just"} & set(words(part))), "")
    meant = said if {"her", "him"} & set(words(clause)) else clause
    ticks = [slot for slot in slots if slot.takes is Takes.TICK]
    named = [slot for slot in ticks if holds(meant, slot.label)]
    named += [slot for slot in ticks if named and holds(clause, "me") and own_names & named_terms(slot.label)]
    group = [slot for slot in ticks if slot.section in {one.section for one in named}]
    return {slot: "yes" if slot in named else "no" for slot in group}


def options_said(slots: Sequence[Slot], wording: str) -> Settings:
    """The options that the request has word for word."""
    settings: Settings = {}
    for slot in (slot for slot in slots if slot.takes is Takes.OPTION):
        option = _option_said(slot, wording)
        if option and folded(option) not in map(folded, settings.values()):
            settings[slot] = option
    return settings


def _option_said(slot: Slot, wording: str) -> str | None:
    """Of "Economy" and "Premium economy", the longer. Of two others, the one beside a word of the label: "Sam paid"."""
    plain = {name: _NUMBERING.sub("", name) for name in slot.options if named_terms(name)}
    endings = {text.rpartition(" ")[2] for text in plain.values()}
    if len(plain) > 1 and len(endings) == 1:  # "Git" is enough for "Git repository", where all are repositories.
        plain = {name: text.rpartition(" ")[0] if text[0].isalpha() else text for name, text in plain.items()}
    said = [name for name in plain if has_phrase(wording, plain[name])]
    said = [name for name in said if not any(name != other and has_phrase(plain[other], plain[name]) for other in said)]
    if len(said) > 1:
        label = WORDS.without(slot.label, "empty").split()
        said = [name for name in said if any(has_phrase(wording, f"{plain[name]} {word}") for word in label)]
    return said[0] if len(said) == 1 else None


def options_implied(slots: Sequence[Slot], goal: Goal, own_names: set[str]) -> Settings:
    """ "Sam" is the option "Sam Okafor", "to me" the user's own, and "close it" the option "Closed"."""
    meant = [one for one in goal.unused if not WORDS.mentions(" ".join(one.after[-2:]), "denying")]
    homeless = [one for one in meant if not any(label_fit(slot.label, one.field) for slot in slots)]
    names = [named_terms(one.text) for one in homeless if one.sort in (Sort.NAME, Sort.VALUE)]
    if not goal.deed.makes:
        names = [name for name in names if not name <= goal.sought]
    gives_a_value = goal.want.action is Action.SET and any(one.is_entered for one in goal.want.values)
    if goal.want.action is Action.SET and not (goal.want.cuts or gives_a_value or own_names):
        names += [{stem(word)} for word in goal.want.remarks if word.title() in goal.want.said]
    names = [name for name in names if name != named_terms(goal.want.old)]
    has_no_state = goal.deed.makes or goal.deed.enters or goal.deed.name == "delete" or gives_a_value
    states = [] if has_no_state else [goal.want.verb, *goal.deed.ends, *goal.deed.on, goal.want.verb.removeprefix("re")]
    settings: Settings = {}
    for slot in (slot for slot in slots if slot.takes is Takes.OPTION):
        own = {name: named_terms(name) for name in slot.options}
        people = [name for name in own if any(set() < one <= own[name] for one in names) or own_names & own[name]]
        people = people or [name for name in own if not own[name] and name in (one.text for one in homeless)]
        by_verb = [name for state in states for name in own if own[name] == set(stems(state))]
        if (len(people) == 1 or by_verb) and (option := [*by_verb, *people][0]) not in settings.values():
            settings[slot] = option
    return settings


async def users_names(errand: Errand) -> set[str]:
    if errand.task.authority.caller:
        return set()
    own = [memory for memory in await errand.task.parts.memory.all() if not memory.person]
    return {term for one in own if one.kind in ("name", "given-name", "username") for term in stems(one.value or "")}


def ticks_said(slots: Sequence[Slot], said: str, fewest_words: int = 2, among: str | None = None) -> Settings:
    """ "Hide my email address" ticks "Hide Email Address". `among` are the words of the request that may name a box."""
    wanted = set(stems(said if among is None else among))
    named = [slot for slot in slots if slot.takes is Takes.TICK and len(named_terms(slot.label)) >= fewest_words]
    return {slot: _state_for(slot, said) for slot in named if named_terms(slot.label) <= wanted}


def tick_for_its_deed(slots: Sequence[Slot], deed: Deed) -> Settings:
    """An account is disabled by unticking "Active"."""
    states = dict.fromkeys(deed.on, "yes") | dict.fromkeys(deed.off, "no")
    labels = {slot: WORDS.without(slot.label, "empty") for slot in slots if slot.takes is Takes.TICK}
    return {slot: states[label] for slot, label in labels.items() if label in states}


def tick_for_its_field(slots: Sequence[Slot], want: Want) -> Settings:
    """ "No more comments there" unticks "Allow comments", if that is the only box for them."""
    fields = [field for field in want.fields if all(value.field != field for value in want.values)]
    if not (want.fields or want.verb or any(one.is_entered for one in want.values)):
        fields = list(want.remarks)
    labels = {slot: WORDS.without(slot.label, "allowing", "forbidding") for slot in slots if slot.takes is Takes.TICK}
    named = [slot for slot, label in labels.items() if any(label_fit(label, field) for field in fields)]
    return {named[0]: _state_for(named[0], want.said)} if len(named) == 1 else {}


def _state_for(box: Slot, said: str) -> str:
    """By the clause that names it. Words of the label that the request only repeats say nothing of its state."""
    own = named_terms(box.label)
    clause = [one for one in _BETWEEN_CLAUSES.split(said) if found_in(own, one)] or [said]
    beside = " ".join(word for word in words(clause[-1]) if word not in words(box.label))
    is_wanted = not WORDS.mentions(beside, "switched_off")
    ticking_turns_it_off = WORDS.mentions(box.label, "forbidding") and not own <= set(stems(said))
    return "yes" if is_wanted != ticking_turns_it_off else "no"


async def options_meant(
    errand: Errand, choices: Mapping[str, Sequence[str]], unexplained: Sequence[str]
) -> dict[str, str]:
    """What words such as "cookery" come to among options such as "Cooking". Only a word near one is asked about."""
    every = [(label, option) for label, options in choices.items() for option in options[:_MOST_COMPARED]]
    meant: dict[str, str] = {}
    for word in unexplained[:MOST_WORDS_ASKED] if every else ():
        likeness = dict(zip(every, await errand.likeness(word, [option for _, option in every]), strict=True))
        nearest = sorted(every, key=likeness.__getitem__, reverse=True)[:3]
        if likeness[nearest[0]] >= LEAST_LIKENESS:
            offered = [f"{label}: {option}".removeprefix(": ") for label, option in nearest]
            odds = await errand.odds(Asking.MEANING, [*offered, NONE], about=word)
            # Where the model can hardly choose, the nearer in meaning decides.
            picked = next(place for place, likely in enumerate(odds) if likely > CLOSE * max(odds))
            if picked < len(nearest) and likeness[nearest[picked]] >= LEAST_LIKENESS:
                meant.setdefault(*nearest[picked])
    return meant
