"""The ASSISTANT_* variables that nothing reads, since a slip in a name would otherwise pass in silence."""

import difflib
import os
from dataclasses import dataclass

from assistant.settings import ROLES, RoleSettings, Settings

_PREFIX = "ASSISTANT_"
_NO_SETTINGS = ("HOME", "PROFILE", "TOKEN", "API_KEY", *(f"{role.upper()}_API_KEY" for role in ROLES))
_SETTINGS = (
    *(name.upper() for name in Settings.model_fields),
    *(f"{role}__{name}".upper() for role in ROLES for name in RoleSettings.model_fields),
)
_ALIKE = 0.75


@dataclass(frozen=True)
class Stray:
    name: str
    meant: str | None
    """None where no real name is close. It may then be another program's."""

    @property
    def problem(self) -> str:
        return f"The variable {self.name} is ignored: the assistant has none of that name."

    @property
    def remedy(self) -> str:
        return f"Did you mean {self.meant}?" if self.meant else ""


def stray_variables() -> list[Stray]:
    """Only settings are read in any letter case."""
    return [
        Stray(name, _nearest(name[len(_PREFIX) :].upper()))
        for name, value in sorted(os.environ.items())
        if value and name.upper().startswith(_PREFIX)
        if name.upper().removeprefix(_PREFIX) not in _SETTINGS and name.removeprefix(_PREFIX) not in _NO_SETTINGS
    ]


def slips_in_variables() -> list[str]:
    return [f"{stray.problem} {stray.remedy}" for stray in stray_variables() if stray.meant]


def _nearest(name: str) -> str | None:
    known = [one for one in (*_NO_SETTINGS, *_SETTINGS) if one.lower() not in ROLES]
    close = difflib.get_close_matches(name, known, n=1, cutoff=_ALIKE)
    longer = [one for one in known if name in one.split("_")]  # As HOST is a word of OLLAMA_HOST.
    return next((_PREFIX + one for one in close or (longer if len(longer) == 1 else ())), None)
