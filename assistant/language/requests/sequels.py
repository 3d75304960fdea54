"""Wants that follow from another: the same deed for a second record, or the next deed for the same one."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

from assistant.language.requests.deeds import deed_called
from assistant.language.requests.roles import Action, Reading, Role
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS, Aim, Want
from assistant.text import clipped, words

_BETWEEN_TWO = re.compile(r"(?:,|,? and) (?:(?:the|my|our|that|also) )*")
_INTO_A_NEW_ONE = re.compile(
    r"(?:(?:please|can you|could you) )?(?:move|put|file) (?P<thing>[^\"“,]+) (?:in|into|to) "
    r"a new (?P<place>(?:folder|directory) (?:called|named) [^,]+)",
    re.I,
)
_FOR_SEVERAL = (Action.PRESS, Action.DELETE, Action.FINISH, Action.SET, Action.COMMENT)


def for_each_record(said: str, reading: Reading) -> list[str]:
    """ "Flag the bill and the invitation" is said once for each. Empty where only one record is named."""
    telling = [phrase for phrase in reading.phrases if phrase.role in (Role.THING, Role.KIND)]
    for place, (before, after) in enumerate(pairwise(telling), start=1):
        are_both_named = all(Role.THING in [one.role for one in part] for part in (telling[:place], telling[place:]))
        if reading.action in _FOR_SEVERAL and are_both_named and _BETWEEN_TWO.fullmatch(said[before.end : after.start]):
            is_shared = before.role is Role.THING and telling[-1].role is Role.KIND and telling[-1].text.endswith("s")
            rest = f" {said[telling[-1].start :]}" if is_shared else said[telling[-1].end :]
            return [said[: before.end] + rest, said[: telling[0].start] + said[after.start :]]
    return []


def in_two_steps(said: str) -> list[str]:
    """What is to be moved into a new folder needs the folder first. Empty for any other request."""
    found = _INTO_A_NEW_ONE.fullmatch(said.rstrip(".?! "))
    if not found or WORDS.mentions(said, "conditional"):
        return []
    return [f"Create a {found['place']}", f"Move {found['thing']} into it"]


def as_a_file(want: Want) -> Want:
    """The name of a new file says what kind it is, and names the file even where it is said as a place."""
    kinds = WORDS.entries["kinds_of_file"]
    files = [
        one for one in want.values if one.sort in (Sort.TITLE, Sort.NAME) and PurePath(one.text).suffix[1:] in kinds
    ]
    has_another_title = any(one.sort is Sort.TITLE and one not in files for one in want.values)
    if want.action is not Action.CREATE or len(files) != 1 or has_another_title:
        return want
    [file], is_made = files, want.verb in ("start", "create", "make")
    if file.sort is Sort.NAME and not ((want.kind or is_made) and file.follows in ("in", "as")):
        return want
    kind = tuple(kinds[PurePath(file.text).suffix[1:]].split())
    values = tuple(replace(one, sort=Sort.TITLE) if one is file else one for one in want.values)
    places = tuple(term for term in want.places if term not in words(file.text))
    terms = tuple(dict.fromkeys([*(term for term in want.terms if term not in words(file.text)), *kind]))
    return replace(want, kind=kind, values=values, places=places, terms=terms)


def question_before(want: Want) -> str:
    """Whoever is to become a contact, and is only named, has an address that the site must be asked for first."""
    entered = [one for one in want.values if one.is_entered]
    is_a_contact = want.action is Action.CREATE and WORDS.mentions(want.beside_its_values, "contacts")
    is_of_a_person = is_a_contact and all(WORDS.mentions(f"{kind} book", "contacts") for kind in want.kind)
    is_only_named = (
        len(entered) == 1
        and entered[0].sort in (Sort.TITLE, Sort.VALUE)
        and entered[0].follows not in ("called", "named", "contact")
    )
    return f"What is {entered[0].text}'s email address?" if is_of_a_person and is_only_named else ""


def is_about_the_last(want: Want) -> bool:
    """It names no record of its own, as "and rename it to Notes" does not."""
    is_for_a_record = want.is_tagged and want.deed is not None and not want.deed.makes
    return is_for_a_record and not want.sought and WORDS.mentions(want.beside_its_values, "that_one")


def into_the_last(want: Want, name: str) -> Want:
    """ "And put the bill in it" moves a record to what has just been made. Any other want stays as it is."""
    lacks_a_place = want.action is Action.SET and want.sought and not any(one.is_entered for one in want.values)
    if not (lacks_a_place and WORDS.is_exactly(" ".join(words(want.said)[-2:]), "into_that")):
        return want
    moving = replace(deed_called("move"), verb="move", ends=("move",))
    values, terms = (*want.values, Stated(name, Sort.VALUE)), (*want.terms, *words(name))
    return replace(want, deed=moving, verb="move", values=values, terms=terms, starts_anew=True)


def about(want: Want, name: str) -> Want:
    """The same want, for the one record of this name. Every word counts: "Copy of Garden" is not "Garden"."""
    sought = tuple(dict.fromkeys(words(name)))
    return replace(
        want,
        sought=sought,
        terms=tuple(dict.fromkeys([*sought, *(term for term in want.terms if term not in want.sought)])),
        values=tuple(value for value in want.values if value.sort is not Sort.NAME),
        is_plural=False,
        count=None,
    )


def to_give(value: Stated, name: str) -> Want:
    """For a thing that the site has made empty, under a name of its own choosing."""
    is_a_title = value.sort is Sort.TITLE
    action, text = Action.RENAME if is_a_title else Action.APPEND, clipped(value.text, 80)
    said = f"Rename “{name}” to “{text}”" if is_a_title else f"Add “{text}” to “{name}”"
    value = Stated(value.text, Sort.TITLE if is_a_title else Sort.TEXT)
    return about(Want(said, Aim.DO, deed_called(action), action.value, values=(value,), action=action), name)
