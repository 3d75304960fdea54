"""Finding every skill: those in this package, and those that other packages add."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from assistant.errors import InputError
from assistant.task.skill import Skill, registered

_ENTRY_POINTS = "assistant.skills"


@cache
def all_skills() -> Mapping[str, Skill]:
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        importlib.import_module(module.name)
    for entry in entry_points(group=_ENTRY_POINTS):
        try:
            entry.load()
        except Exception as error:
            raise InputError(
                f"The skills of {entry.value} cannot be loaded: {error}.", "Fix or uninstall that package."
            ) from error
    return registered
