"""A person's full name, taken apart."""

from assistant.text import folded

_TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "herr", "frau", "mme", "sir"}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd", "md"}
_PARTICLES = {"van", "von", "de", "del", "della", "der", "den", "di", "da", "dos", "du", "la", "le", "ter", "al", "bin"}
_PARTICLES |= {"ten", "te", "zu", "vom", "des", "das", "do", "el", "ibn", "binti", "mac", "st"}
_TWO_SURNAMES = {"ES", "MX", "CO", "PE", "CL", "VE", "EC", "BO", "UY", "PY", "CU", "CR", "GT", "DO", "PR"}


def is_surname(text: str) -> bool:
    """One word, with any particles before it."""
    return all(folded(word) in _PARTICLES for word in text.split()[:-1])


def split_name(full: str, country: str | None = None) -> dict[str, str]:
    """The parts by kind. "van der Berg" stays together, and "Berg, Anna" is turned round."""
    family, comma, given = full.partition(",")
    if comma and folded(given) not in _SUFFIXES:
        names, last = given.split(), family.split()
    else:
        names, last = family.split(), []
    parts = {}
    if len(names) > 1 and folded(names[0]) in _TITLES:
        parts["honorific-prefix"] = names.pop(0)
    if len(names) > 2 and folded(names[-1]) in _SUFFIXES:
        names.pop()
    if not last and len(names) > 1:
        usual = len(names) - (2 if country in _TWO_SURNAMES and len(names) > 2 else 1)
        start = next((i for i in range(1, usual) if folded(names[i]) in _PARTICLES), usual)
        names, last = names[:start], names[start:]
    found = {"given-name": names[:1], "additional-name": names[1:], "family-name": last}
    return parts | {kind: " ".join(pieces) for kind, pieces in found.items() if pieces}
