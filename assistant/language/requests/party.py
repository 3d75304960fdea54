"""Who a request says that a form is for."""

import re

from assistant.language.keys import meaning_of
from assistant.text import folded

ME = "me"
SOMEONE = ""
"""A traveller who has been counted, and not named."""
NAME = r"(?-i:[A-ZÀ-Þ][\w'’-]+(?: (?:(?:van|von|de|da|der|del) )*[A-ZÀ-Þ][\w'’-]*){0,3})"
_TRAVELLER = re.compile(rf"me|myself|i|(?:my )?(?P<relation>\w+)(?: {NAME})?|{NAME}", re.I)


def party_in(text: str) -> list[str]:
    """The people of "me, my wife and Sam", in that order. Empty unless the text is such a list."""
    party = []
    for said in re.split(r",? (?:and|&|plus) |, ", text.strip()):
        if not (found := _TRAVELLER.fullmatch(said)):
            return []
        relation = found["relation"] and meaning_of(found["relation"]).person
        if folded(said) in ("me", "myself", "i"):
            party.append(ME)
        elif said.lower().startswith("my ") and not relation:
            return []
        else:
            party.append(relation if relation and said.lower() == f"my {found['relation']}".lower() else _name_in(said))
    return party


def _name_in(said: str) -> str:
    return folded(re.sub(r"(?i)^my \w+ ", "", said))
