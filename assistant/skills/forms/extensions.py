"""What a recipe adds to the filling of any form. The recipes register here, and the general fill knows none of them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from playwright.async_api import Frame

from assistant.browser.fields import Field
from assistant.skills.forms.entering_plan import Filling
from assistant.task.task import Task


class Extension:
    """Each method must find out for itself whether the form is of its kind. No extension may depend on another."""

    async def can_begin(self, filling: Filling) -> bool:
        """Is there a form here, though the page shows no field yet?"""
        return False

    async def before_filling(self, filling: Filling, fields: Mapping[Frame, Sequence[Field]]) -> None:
        """Nothing has been typed yet."""

    async def after_filling(self, filling: Filling, frames: list[Frame]) -> None:
        """What is known has been entered, and the user has not yet been asked for the rest."""

    async def before_sending(self, task: Task) -> None:
        """The form may not have been filled by the assistant at all."""


EXTENSIONS: list[Extension] = []
_Kind = TypeVar("_Kind", bound=type[Extension])


def extension(kind: _Kind) -> _Kind:
    """Registers it when its module is loaded, as `skill` does."""
    EXTENSIONS.append(kind())
    return kind


async def can_begin(filling: Filling) -> bool:
    return any([await each.can_begin(filling) for each in EXTENSIONS])
