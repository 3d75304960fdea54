"""The fields of the practice forms: what `templates/fields.html` draws and the server checks."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["text", "email", "tel", "password", "select", "radio", "checkbox"] = "text"
    autocomplete: str = ""
    choices: tuple[str, ...] = ()
    required: bool = True
    pattern: str = ".+"
    wide: bool = False

    def fault(self, value: str) -> str | None:
        if not value:
            return f"{self.label} is required." if self.required else None
        fits = value in self.choices if self.choices else re.fullmatch(self.pattern, value)
        return None if fits else f"{self.label} is not valid."


def read(fields: Iterable[Field], form: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The values that were sent and what is wrong with them, both by field name."""
    values = {field: form.get(field.name, "").strip() for field in fields}
    faults = {field.name: fault for field, value in values.items() if (fault := field.fault(value))}
    return {field.name: value for field, value in values.items()}, faults


COUNTRIES = ("Australia", "Canada", "France", "Germany", "India", "Ireland", "Japan", "United Kingdom", "United States")

NAME = (
    Field("first_name", "First name", autocomplete="given-name"),
    Field("last_name", "Last name", autocomplete="family-name"),
)
EMAIL = Field("email", "Email", "email", "email", pattern=r"[^@\s]+@[^@\s]+\.\w+")
PHONE = Field("phone", "Phone", "tel", "tel", required=False, pattern=r"\+?[\d ().-]{7,20}")
ADDRESS = (
    Field("street", "Street address", autocomplete="street-address", required=False),
    Field("city", "City", autocomplete="address-level2", required=False),
    Field("postal_code", "Postal code", autocomplete="postal-code", required=False),
    Field("country", "Country", "select", "country-name", COUNTRIES, required=False),
)
