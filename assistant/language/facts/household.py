"""Who is in the user's life: "I have two kids, Emma and Noah", "my dentist is Dr Patel"."""

import re

from assistant.language.facts.patterns import pattern
from assistant.language.keys import COMMON_WORDS, PETS, relation_named

NAMED_RELATIVE = r"\w+ (?-i:[A-Z][a-z]+)"
"""As in "my daughter Mia"."""
_WHO = r"(?P<who>(?:[\w-]+ ){0,3}?[\w-]+)"
_CALLED = r"(?:called|named|whose names? (?:is|are)|(?:and )?(?:his|her|its|their) names? (?:is|are))"
_OWNING = r"(?:i|we)(?:'ve| have)?(?: also| just| recently| now)* (?:have|got|own|adopted|had) (?P<all>.+)"
_COUNT = r"(?:an?|another|one|two|three|four|five|six|\d)"
_ONE_OWNED = rf"(?:{_COUNT} )?{_WHO}(?:,? (?P<called>{_CALLED}) |[,:] | [-–—] | \()(?P<names>[^()]+)\)?"
_INTRODUCTIONS = (
    rf"(?:my|our) {_WHO} (?:is|are)(?: now)? (?:(?P<called>called|named) )?(?P<names>.+?)(?: now)?",
    rf"(?:my|our) {_WHO}(?:'s|') (?P<called>names) are (?P<names>.+)",
    rf"(?P<names>.+?) (?:is|are) (?:my|our) {_WHO}",
)
_TITLE = r"(?:dr|doctor|mr|mrs|ms|miss|prof)\.? "
_MOST_WORDS_OF_A_NAME = 4


def introduced(text: str) -> list[tuple[str, str]]:
    """Each relation and name. It is empty unless the text says nothing else."""
    text = text.replace("’", "'").rstrip(".!")
    if owning := pattern(_OWNING).fullmatch(text):
        pieces = pattern(rf",? and (?={_COUNT} )|, (?={_COUNT} )").split(owning["all"])
        each = [_named(pattern(_ONE_OWNED).fullmatch(piece)) for piece in pieces]
        return [one for found in each for one in found] if all(each) else []
    return next(filter(None, (_named(pattern(wording).fullmatch(text)) for wording in _INTRODUCTIONS)), [])


def is_name(text: str, *, said_to_be: bool = False) -> bool:
    """A name shows by its capitals or its title, unless the user has said that it is one."""
    parts = text.split()
    if not 0 < len(parts) <= _MOST_WORDS_OF_A_NAME or not re.fullmatch(r"[^\W\d]+(?:(?:[ '-]|\. )[^\W\d]+)*", text):
        return False
    if not COMMON_WORDS.isdisjoint(part for part in parts if part.islower()):
        return False
    has_capitals = parts[0][0].isupper() and parts[-1][0].isupper()
    if said_to_be or pattern(_TITLE).match(text):
        return has_capitals or len(parts) <= 2
    return has_capitals and not text.isupper() and not pattern("<not_names>").fullmatch(parts[-1])


def _named(said: re.Match[str] | None) -> list[tuple[str, str]]:
    if not said or not (relation := relation_named(said["who"])):
        return []
    # A password manager is no manager, nor is a favourite dog the user's. A pet may be of any breed and colour.
    describing = pattern(r"(?:<which_relative> )*[\w-]+|best friend|ex \w+|emergency contact|next of kin")
    if "favo" in said["who"].lower() or not (relation in PETS or describing.fullmatch(said["who"])):
        return []
    names = re.split(r",? (?:and|&) |, ", said["names"])
    # In "two kids, emma and noah", the count shows that they are names.
    is_counted = len(names) > 1 and re.match(r"(?i)two|three|four|[2-4]", said[0]) and " " not in "".join(names)
    is_plain = bool(said.groupdict().get("called") or is_counted)
    return [(relation, name) for name in names] if all(is_name(name, said_to_be=is_plain) for name in names) else []
