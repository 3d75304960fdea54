"""What one field asks for, judged on its own: every piece of evidence votes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.dates import month_and_year_hint
from assistant.language.field_words import UNKNOWN, ideas
from assistant.language.values.countries import looks_like_countries, looks_like_regions

# Ideas that mean something else when they come together. The first rule that applies wins.
_TOGETHER = [
    ({"given-name", "family-name"}, "full-name"),
    ({"first", "family-name"}, "full-name"),
    ({"family-name-prefix", "family-name"}, "family-name"),
    ({"second-family-name", "family-name"}, "family-name"),
    ({"house-number-addition", "house-number"}, "house-number"),
    ({"name", "family-name"}, "name+family-name"),
    ({"name", "given-name"}, "name+given-name"),
    ({"email", "username"}, "email"),
    ({"email", "tel"}, "email"),
    ({"email", "account"}, "email"),
    ({"tel", "prefix"}, "tel-country-code"),
    ({"tel", "country"}, "tel-country-code"),
    ({"street-address", "address-line2"}, "address-line2"),
    ({"street-address", "address-line3"}, "address-line3"),
    ({"street-address", "house-number"}, "street-address"),
    ({"street-address", "address-level2"}, "street-address"),
    ({"street-address", "building-part"}, "street-address"),
    ({"unit", "building-part"}, "unit"),
    ({"organization", "building-part"}, "organization"),
    ({"cc-exp", "month"}, "cc-exp-month"),
    ({"cc-exp", "year"}, "cc-exp-year"),
    ({"card", "month"}, "cc-exp-month"),
    ({"card", "year"}, "cc-exp-year"),
    ({"card", "name"}, "cc-name"),
    ({"card", "full-name"}, "cc-name"),
    ({"card", "given-name"}, "other"),
    ({"card", "family-name"}, "other"),
    ({"card", "number"}, "cc-number"),
    ({"bday", "day", "month"}, "bday"),
    ({"bday", "day"}, "bday-day"),
    ({"bday", "month"}, "bday-month"),
    ({"bday", "year"}, "bday-year"),
    ({"day", "month"}, "date"),
    ({"month", "year"}, "cc-exp"),
]
_SPECIFIC = (kinds.PERSONAL | kinds.SECRET | {"full-name", "password", "unit", "building-part"}) - {
    "name",
    "organization",
    "url",
}
_VETOES = ("leave-alone", "search", "reading", "other")
# These count only where nothing specific is said: "company phone" is a phone, "company name" a company.
_VAGUE = ("address", "lookup", "url", "organization", "name", "day", "month", "year", "title", "prefix", "account")
_ONLY_ALONE = {
    "first": "given-name",
    "last": "family-name",
    "initial": "additional-name",
    "bare-city": "address-level2",
    "number": "number",
}
_QUALIFIERS = {"filler", "new", "billing", "shipping", "home", "work"}
# A vague vote also backs the precise kinds that agree with it.
_BACKS = {
    "family-name": ("second-family-name",),
    "name": ("full-name", "given-name", "family-name", "additional-name", "cc-name"),
    "address": ("street-address", "street-name", "address-line2", "address-line3", "house-number", "unit", "email"),
    "street-address": ("street-name",),
    "account": ("username", "email"),
    "number": ("house-number", "tel", "cc-number"),
    "prefix": ("tel-country-code", "honorific-prefix"),
    "title": ("honorific-prefix", "organization-title"),
    "day": ("bday-day",),
    "month": ("bday-month", "cc-exp-month"),
    "year": ("bday-year", "cc-exp-year"),
    "unit": ("address-line2",),
    "building-part": ("address-line2",),
    "date": ("bday",),
}
_AUTOCOMPLETE = {"name": "full-name", "address-line1": "street-address", "tel-national": "tel", "cc-type": "other"}
_BY_TYPE = {"email": ("email", 5.0), "tel": ("tel", 2.0), "url": ("url", 4.0), "search": ("search", 3.0)}
ASIDE = re.compile(r"\(.{0,500}?\)|（.{0,500}?）|[.?!]\s.{12,}")
_EXAMPLE_EMAIL = re.compile(r"\S+@\S+\.\w+")
_DIAL_CODE = re.compile(r"\+\s?\d{1,4}\b|^00\d{1,3}\b")
_STREET_AND_NUMBER = re.compile(r"(?i)street ?[,/&+] ?(?:no|nr|number)\b")  # "Street no." is the number alone.
_SENTENCE = 9
_LONGEST_HINT = len("MM / YYYY")
_ENOUGH = 1.0


def meaning(text: str, *, identifier: bool = False) -> str | None:
    """The one thing that a label or an identifier asks for. It may be vague: "name", "address", "month"."""
    if not identifier and month_and_year_hint(text.strip()) and len(text) <= _LONGEST_HINT:
        return "cc-exp"
    if not identifier and _STREET_AND_NUMBER.match(text):
        return "street-address"
    found = tuple("tel" if idea == "mobile" else idea for idea in ideas(text))
    if not identifier and (short := ASIDE.sub(" ", text)) != text and "reading" not in found:
        return _half_in_brackets(text, short) or meaning(short) or _meaning(found, identifier)
    return _meaning(found, identifier)


def _half_in_brackets(text: str, short: str) -> str | None:
    """ "Name (last)" asks for no more than that."""
    aside = ideas(" ".join(ASIDE.findall(text)))
    half = _meaning(aside, identifier=False) if len(aside) == 1 else None
    return half if half in ("given-name", "family-name") and meaning(short) in ("name", "full-name") else None


def _meaning(found: tuple[str, ...], identifier: bool) -> str | None:
    present = set(found)
    specific = [idea for idea in found if idea in _SPECIFIC]
    if "cc-name" in present and present & (kinds.ADDRESS | {"address", "email", "tel"}):
        return _meaning(tuple(idea for idea in found if idea != "cc-name"), identifier)  # "Card holder's city".
    if veto := next((idea for idea in _VETOES if idea in present), None):
        # In "comment[email]" the first word only names the form.
        named_later = identifier and veto == "other" and found[-1] != veto and (specific or found[-1] == "name")
        said_first = not identifier and veto == "other" and len(found) > 4 and found[0] in _SPECIFIC
        if not (named_later or said_first):
            return "other" if veto == "reading" else veto
    for together, kind in _TOGETHER:
        if together <= present:
            if "+" not in kind:
                return kind
            # "Nom et prénom" asks for both; "name[given_name]" for one.
            return kind.partition("+")[2] if identifier else "full-name"
    if specific:
        if not identifier and specific[0] == "house-number" and "address" in found[: found.index("house-number")]:
            return "address"  # "Address with house number".
        return specific[-1] if identifier else specific[0]
    said = [idea for idea in found if idea not in _QUALIFIERS]
    if identifier and said:
        # An identifier runs from the whole to the part: "billingAddress.company".
        if said[-1] == "organization" or (said[-1] == "name" and not present & {"organization", "url"}):
            return said[-1]
        if said[-1] == UNKNOWN and "address" in present and len(said) > 2:
            return None
    if vague := next((idea for idea in _VAGUE if idea in present), None):
        if vague == "name" and UNKNOWN in present and not identifier:
            return "unsure"  # "Pet name", "Name of the event".
        return "address" if vague == "lookup" else vague
    if identifier:
        said = said[-1:]
    return _ONLY_ALONE.get(said[0]) if len(said) == 1 else None


def judge(field: Field) -> str | None:
    """The kind with the most support, which may still be vague. None where nothing says."""
    if field.type == "checkbox":
        texts = (field.caption, field.nearby, field.name)
        return "consent" if any("consent" in ideas(text) for text in texts) else kinds.OTHER
    votes: defaultdict[str, float] = defaultdict(float)
    for kind, weight in _votes(field):
        if kind:
            votes[kind] += weight
    if field.type == "password":
        return max(("password", "cc-csc", "one-time-code"), key=lambda kind: votes[kind])
    if unsure := votes.pop("unsure", 0):
        votes[kinds.OTHER] += unsure * 0.7
    support = dict(votes)
    for vague, precise in _BACKS.items():
        for kind in precise:
            if votes.get(kind, 0) >= 2:
                support[kind] += votes.get(vague, 0)
    best = max(support, key=support.__getitem__, default=None)
    if best == "username" and meaning(field.label) == "email":
        return "email"
    return best if best and support[best] >= _ENOUGH else None


def _votes(field: Field) -> Iterator[tuple[str | None, float]]:
    prompt = field.options[0].label if field.options and field.type != "radio" else field.value
    written = {field.title: 3.0, prompt: 2.0, field.nearby: 4.0, field.placeholder: 4.5, field.caption: 6.0}
    for text, weight in written.items():
        if _EXAMPLE_EMAIL.search(text):
            yield "email", weight
        elif text:
            yield meaning(text), weight * (0.4 if len(ideas(text)) > _SENTENCE else 1)
    name, html_id = meaning(field.name, identifier=True), meaning(field.html_id, identifier=True)
    yield name, 3.0
    yield html_id, 0.8 if html_id == name else 2.4  # An id is mostly a copy of the name, and no second opinion.
    hinted = {meaning(hint, identifier=True) for hint in field.hints.split()} & (_SPECIFIC | {"search", "leave-alone"})
    if len(hinted) == 1 and not hinted & {name, html_id}:
        yield hinted.pop(), 1.2
    for token in field.autocomplete.split():
        if token in kinds.PERSONAL | kinds.SECRET or token in _AUTOCOMPLETE:
            # Sites put "new-password" on any field to keep the browser's own autofill away.
            yield _AUTOCOMPLETE.get(token, token), 0 if token.endswith("password") else 4.2
    yield _BY_TYPE.get(field.type, (None, 0))
    yield _by_options(field), 12.0


def _by_options(field: Field) -> str | None:
    labels = [option.label for option in field.options]
    if labels and sum(bool(_DIAL_CODE.search(label)) for label in labels) > len(labels) / 2:
        return "tel-country-code"
    if looks_like_countries(labels):
        texts = (field.caption, field.nearby, field.name, field.html_id)
        asked = {meaning(text) for text in texts}
        return None if asked & {"tel-country-code", "other"} and "country" not in asked else "country"
    return "address-level1" if looks_like_regions(labels) else None
