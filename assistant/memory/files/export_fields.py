"""What an export may hold in a memory's `since` and `details`. It may have been edited by hand."""

import json
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from assistant.text import printable

_Text = Annotated[str, AfterValidator(printable)]
_Month = Annotated[str, Field(pattern=r"^\d{4}(-(0[1-9]|1[0-2]))?$")]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Career(_Strict):
    kind: Literal["job", "education"]
    place: _Text
    role: _Text
    until: _Month | None


class _About(_Strict):
    text: _Text = ""
    person: _Text | None = None
    key: _Text | None = None
    value: _Text | None = None
    kind: _Text | None = None


class _Details(_Strict):
    career: _Career = Field(default_factory=lambda: _Career(kind="job", place="", role="", until=None))
    about: _About = Field(default_factory=_About)
    becomes: _Text = ""
    moved: bool = False
    corrected: bool = False
    whole: bool = False


class _OfAFact(_Strict):
    since: date | None = None
    details: _Details = Field(default_factory=_Details)
    sensitive: bool = False


class _OfASentence(_OfAFact):
    since: _Month | None = None  # type: ignore[assignment]


def checked_fields(entry: dict[str, Any]) -> dict[str, Any]:
    """Raises `ValueError` for a fault."""
    shape = _OfAFact if entry.get("key") or entry.get("kind") else _OfASentence
    given = {name: entry[name] for name in shape.model_fields if name in entry}
    try:
        return shape.model_validate_json(json.dumps(given)).model_dump(mode="json", exclude_unset=True)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"its {'.'.join(map(str, fault['loc']))!r} does not fit: {fault['msg']}") from None
