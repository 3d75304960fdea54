"""What a routine file holds. Its texts are templates, as `templates.py` reads them."""

import re
from collections.abc import Iterator
from typing import Annotated, Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from assistant.planner.routines.templates import slots_in

FORMAT: Final = 1
ANYTHING = "…"


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Target(_Part):
    """A control, as a person would point it out."""

    role: str
    name: str = ""
    context: str = ""
    """Words of its row or card."""
    leads_to: str = ""
    """How a link's path begins."""
    position: int | None = None
    """Among the controls that fit the rest: 1 is the first, and -1 the last."""
    frame: int | None = None
    """Decides between namesakes in different frames: 0 is the page itself, and 1 its first frame."""

    def __str__(self) -> str:
        place = f"{self.role} {self.position}" if self.position else self.role
        return " ".join(filter(None, (place, self.name and f"“{self.name}”", self.context and f"for {self.context}")))


class Spot(_Part):
    """Where a line of text stands on a page."""

    line: str = ANYTHING
    below: str = ""
    skip: int = Field(default=0, ge=0)
    """How many lines that fit come before it."""


class Stored(_Part):
    """A part of a secret in the keyring."""

    secret: str
    part: str = "password"


class Step(_Part):
    """A skill, and beside it the skill's arguments."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Target | str | bool | int | float] = Field(init=False)

    do: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
    judged: str = ""
    """A model chose this step by judgement. It holds for the page and parameters that have this digest."""
    sends: bool = False
    """When it was shown, it sent something. A run in which nothing is sent from here on has failed."""
    spot: Spot | None = None

    @property
    def arguments(self) -> dict[str, Target | str | bool | int | float]:
        return self.__pydantic_extra__

    @property
    def texts(self) -> Iterator[str]:
        for value in self.arguments.values():
            yield from (value.name, value.context, value.leads_to) if isinstance(value, Target) else [str(value)]
        yield from (self.spot.line, self.spot.below) if self.spot else ()

    def __str__(self) -> str:
        details = [f"“{self.spot.line}”"] if self.spot else map(str, self.arguments.values())
        return f"{self.do.replace('_', ' ').capitalize()} {', '.join(details)}".strip()


class Routine(_Part):
    format: Literal[1]
    request: str
    start: str = ""
    """The page that the first step needs."""
    secrets: list[str] = []
    """Parameters that are asked for each time, and never kept."""
    stored: dict[str, Stored] = {}
    """Those of them that the keyring has."""
    parameters: dict[str, str] = {}
    """Each with the value that it has unless another is given. An empty one is asked for."""
    steps: list[Step] = Field(min_length=1)

    @property
    def texts(self) -> list[str]:
        """All that a run fills in."""
        return [self.start, *(text for step in self.steps for text in step.texts)]

    @property
    def names(self) -> list[str]:
        return [*self.parameters, *self.secrets]

    @model_validator(mode="after")
    def _slots_are_known(self) -> Self:
        for name in self.names:
            if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
                raise ValueError(f"“{name}” cannot name a parameter: use small letters, digits and _")
        for text in (self.request, *self.texts, *self.parameters.values()):
            for slot in slots_in(text):
                if not slot.is_memory and slot.name not in self.names:
                    raise ValueError(f"{{{slot.name}}} is not among the parameters")
        return self
