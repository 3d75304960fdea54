"""What a field can ask for. The names are HTML's `autocomplete` tokens wherever one exists."""

NAME = frozenset({"name", "given-name", "additional-name", "family-name"})
STREET = frozenset({"street-address", "street-name", "house-number", "address-line2", "address-line3"})
ADDRESS = STREET | {"address-level1", "address-level2", "address-level3", "postal-code", "country"}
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
