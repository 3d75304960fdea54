"""What a free memory claims, so that one which takes it back can be told from one that is only similar."""

import re

_SPELLED_OUT = {"i'm": "i am", "i've": "i have", "can't": "can not", "cannot": "can not", "dont": "do not"}
_DENIAL = r"(?:(?:do|does) not|not|no longer|never|always|do|really|now|still|also)"
_SUBJECT = r"(?:i|we|my \w+)"
_FRAME = re.compile(
    rf"(?:(?P<subject>{_SUBJECT}) )?(?:{_DENIAL} )*(?P<verb>\S+) (?:{_DENIAL} )*(?P<rest>.+?)"
    r"(?: (?:any ?more|any longer|now|at all|again))?"
)
_FEELING = re.compile(r"(?:like|love|prefer|enjoy|hate|dislike)s?")
_PREFERENCE = re.compile(r"i (?:now |usually |always )?prefer (?:an? |the )?(?:\S+ )+?(?P<thing>\S+?)s?(?: now)?")


def claim(text: str) -> str:
    """The same for "I like tea" and "I don't like tea any more": a sentence less whether it says yes or no."""
    plain = _plain(text)
    if not (said := _FRAME.fullmatch(plain)):
        return plain
    verb = "like" if _FEELING.fullmatch(said["verb"]) else said["verb"]
    if (said["subject"] or "").startswith("my "):
        verb = verb.removesuffix("s")  # "She eats" and "she does not eat".
    rest = re.sub(r"^an? ", "", said["rest"]) if verb == "am" else said["rest"]
    return " ".join(filter(None, (said["subject"], verb, rest)))


def preferred_thing(text: str) -> str | None:
    """The "seat" of "I prefer aisle seats". Two preferences among one thing may be a change of mind, or may not."""
    said = _PREFERENCE.fullmatch(_plain(text))
    return said["thing"] if said else None


def _plain(text: str) -> str:
    # Not `words`, to which C++ and C# are the same.
    terms = text.casefold().replace("’", "'").rstrip(".!").split()
    return " ".join(_SPELLED_OUT.get(term, term.replace("n't", " not")) for term in terms)
