"""Whether a model's plainer wording of a want still asks for the same thing. Code decides that, and not the model."""

import re
from dataclasses import replace

from assistant.language.requests.deeds import deed_in
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, values_in
from assistant.language.requests.wants import WORDS, Aim, Want
from assistant.language.terms import found_in, share_in, stem, stems
from assistant.language.values.days import COUNTS
from assistant.language.values.quotations import QUOTED
from assistant.text import holds, words

_AS_THE_USER = {"you": "I", "your": "my", "yours": "mine", "yourself": "me"}
_FIGURE = re.compile(r"(?<![^\W\d])\d+(?:[.,:]\d+)*")
_BEFORE_AN_OLD_VALUE = ("from", "not", "instead of", "rather than", "off")
_NOT_TO_BE_GUESSED = ("buy", "book", "delete", "send", "forward", "reply")


def in_the_users_voice(restated: str, said: str) -> str:
    """A model says "your" for "my", and puts names in quotation marks, which would make them texts to enter."""
    if QUOTED.search(said):
        return restated
    unquoted = QUOTED.sub(lambda quotation: quotation[0][1:-1], restated)
    return re.sub(r"\b(?:you|your|yours|yourself)\b", lambda word: _AS_THE_USER[word[0]], unquoted)


def as_restated(first: Want, second: Want) -> Want | None:
    """The second reading, without the words that the model has added to the record's name. None if it is unfaithful."""
    if not all(check(first, second) for check in (_asks_no_more, _is_about_the_same, _has_the_same_values)):
        return None
    added = {term for term in (*second.sought, *second.places) if not found_in([stem(term)], first.said)}

    def without_added(terms: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(term for term in terms if term not in added)

    if second.sought and not without_added(second.sought):
        return None
    second = replace(second, sought=without_added(second.sought), places=without_added(second.places))
    values = tuple(replace(value, text=_as_spelt(value.text, first.said)) for value in second.values)
    second = replace(second, terms=without_added(second.terms), values=values, starts_anew=first.starts_anew)
    return None if _gist(second) == _gist(first) else second


def with_its_kind(first: Want, second: Want) -> Want:
    """A model knows that what is broken is logged as an issue. That word is entered nowhere."""
    if first.kind or (first.action, second.action) != (Action.CREATE, Action.CREATE) or not second.kind:
        return first
    return replace(first, kind=second.kind, terms=tuple(dict.fromkeys([*first.terms, *second.kind])))


def _as_spelt(text: str, said: str) -> str:
    """A model gives capitals to a user name."""
    own = re.search(rf"(?<!\w){re.escape(text)}(?!\w)", said, re.I)
    return own[0] if own else text


def _asks_no_more(first: Want, second: Want) -> bool:
    """A question stays one, no condition is lost, and nothing is bought, sent or deleted on the model's word."""
    if second.aim is Aim.ANSWER:
        has_values = any(value.is_entered for value in first.values)
        return first.aim is Aim.ANSWER or (WORDS.mentions(first.said, "wondering", "forgotten") and not has_values)
    if first.aim is not Aim.DO or second.aim is not Aim.DO or not second.deed or second.deed.gesture:
        return False
    if WORDS.mentions(first.beside_its_values, "conditional", "holding_back", "unsent", "drafts") or first.ruled_out:
        return False
    if second.action is Action.FINISH and WORDS.mentions(first.said, "unfinished"):
        return False
    if second.is_plural != first.is_plural or second.extreme != first.extreme:
        return False
    known = deed_in(first.verb) or (first.deed if first.deed and first.deed.chooses else None)
    is_settled = known is not None and (known.chooses or known.is_plain or known.name in _NOT_TO_BE_GUESSED)
    if is_settled or second.deed.name in _NOT_TO_BE_GUESSED:
        return first.deed is not None and first.deed.ends == second.deed.ends
    return True


def _is_about_the_same(first: Want, second: Want) -> bool:
    """Every name is kept, and most of what tells the record. "Me" is the user only if they spoke of themselves."""
    names = [value.text for value in first.values if value.sort in (Sort.NAME, Sort.VALUE) and not value.text.islower()]
    has_the_names = all(share_in(set(stems(text)), second.said) == 1 for text in (*names, *first.places))
    has_the_record = not first.sought or share_in(set(map(stem, first.sought)), second.said) > 1 / 2
    is_for_the_user = second.is_for_the_user and not WORDS.mentions(first.said, "first_person")
    return has_the_names and has_the_record and not is_for_the_user


def _has_the_same_values(first: Want, second: Want) -> bool:
    """All that is to be entered is the user's own wording, and no quotation, address or figure has been lost."""
    counts = [str(COUNTS.index(word) + 1) for word in words(first.said) if word in COUNTS]
    said = " ".join([first.said, *counts])
    for value in second.values:
        if value.is_entered and any(holds(said, f"{word} {value.text}") for word in _BEFORE_AN_OLD_VALUE):
            return False
        is_exact = value.sort not in (Sort.NAME, Sort.VALUE)
        if not (holds(said, value.text) if is_exact else share_in(set(stems(value.text)), said) == 1):
            return False
    if second.old and not holds(said, second.old):
        return False
    if second.aim is Aim.ANSWER:
        is_for_the_same = first.asks_for not in ("email", "phone") or first.asks_for == second.asks_for
        return is_for_the_same and first.extreme == second.extreme and bool(first.counted) == bool(second.counted)
    kept = " ".join([*(value.text for value in second.values), second.old, *second.sought, str(second.times)])
    given = [value.text for value in values_in(first.said)[0] if value.is_entered]
    texts = [value.text for value in first.values if value.sort is Sort.TEXT]
    is_counted_alike = second.times in (first.times, *map(int, counts))
    return is_counted_alike and all(holds(kept, text) for text in (*given, *texts, *_FIGURE.findall(first.said)))


def _gist(want: Want) -> tuple[object, ...]:
    values = frozenset((value.text.casefold(), value.field.casefold()) for value in want.values)
    named = (frozenset(stems(" ".join(terms))) for terms in (want.sought, want.kind, want.fields))
    return want.aim, want.action, want.deed and want.deed.ends, values, want.old, want.times, *named
