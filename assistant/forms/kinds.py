"""What a field can ask for. The names are HTML's `autocomplete` tokens wherever one exists."""

# Some forms have a box for the "van den" of a family name, for a second surname, or for the "B" of house 48-B.
NAME = frozenset({"name", "given-name", "additional-name", "family-name", "family-name-prefix", "second-family-name"})
STREET_PARTS = frozenset({"street-name", "house-number", "house-number-addition"})
STREET = STREET_PARTS | {"street-address", "address-line2", "address-line3"}
POSTCODE_PARTS = frozenset({"postal-code-start", "postal-code-end"})
ADDRESS = STREET | POSTCODE_PARTS | {"address-level1", "address-level2", "address-level3", "postal-code", "country"}
PHONE = frozenset(
    {"tel", "tel-country-code", "tel-national", "tel-area-code", "tel-local", "tel-local-prefix", "tel-local-suffix"}
)
BIRTH = frozenset({"bday", "bday-day", "bday-month", "bday-year"})
PLAIN = frozenset({"email", "username", "nickname", "honorific-prefix", "sex", "url", "tel-extension"})
# Home and work each have their own.
CONTACT = ADDRESS | {"email", "tel"}
PERSONAL = NAME | ADDRESS | PHONE | BIRTH | PLAIN | {"organization", "organization-title"}

CARD = frozenset({"cc-number", "cc-name", "cc-exp", "cc-exp-month", "cc-exp-year", "cc-csc"})
SECRET = CARD | {"current-password", "new-password", "one-time-code"}

# Filled only when the user says so, and never reported as unfilled.
LEAVE_ALONE = frozenset({"search", "leave-alone", "consent"})

# A question outside the standard ones, such as "T-shirt size".
OTHER = "other"


def family(kind: str) -> str:
    """The whole that a kind is a part of. A first name and a full name are both "name"."""
    wholes = {"name": NAME | {"full-name"}, "address": ADDRESS, "tel": PHONE, "bday": BIRTH}
    return next((whole for whole, parts in wholes.items() if kind in parts), kind)
