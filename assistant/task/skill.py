"""A skill is a typed async function. Its signature and docstring are all that help, docs and models see."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum
from functools import wraps
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

from assistant.browser.changes import Changes
from assistant.browser.snapshot import DATE_ROLES, TEXT_ROLES, TICK_ROLES, Control
from assistant.errors import StepError
from assistant.task.task import Task

_Work = TypeVar("_Work", bound=Callable[..., Awaitable[Any]])
_guarded: set[object] = set()


class Risk(Enum):
    READS = "reads"
    """Changes nothing."""
    MOVES = "moves"
    """Changes what the browser shows."""
    ACTS = "acts"
    """Changes a page, and may lead to a review."""
    KEEPS = "keeps"
    """Changes what the assistant stores."""


@dataclass(frozen=True)
class Outcome:
    """What a skill did, and what that changed."""

    summary: str
    changes: Changes | None = None
    is_idle: bool = False
    """It was done, and came to nothing."""

    def __str__(self) -> str:
        return self.summary if self.changes is None else f"{self.summary} {self.changes}".strip()


def gesture_outcome(done: str, changes: Changes) -> Outcome:
    """For a click, key or hover, of which only the page's changes show whether it did anything."""
    if changes.outcome:
        return Outcome("", changes)
    if str(changes):
        return Outcome(done, changes)
    return Outcome(f"{done} Nothing changed.", changes, is_idle=not changes.sent)


@dataclass(frozen=True)
class Roles:
    """The kinds of control that a parameter takes."""

    noun: str
    allowed: frozenset[str] | None = None

    def admit(self, control: Control) -> bool:
        return control.role != "pane" if self.allowed is None else control.role in self.allowed


AnyControl = Annotated[Control, Roles("control")]
TEXT_FIELD = Roles("field", TEXT_ROLES | DATE_ROLES | {"color"})
TextField = Annotated[Control, TEXT_FIELD]
ListField = Annotated[
    Control, Roles("list", frozenset({"select", "combobox", "button", "clickable", "textbox", "searchbox"}))
]
TickBox = Annotated[Control, Roles("checkbox", TICK_ROLES)]
FieldTexts = list[tuple[TextField, str]]
"""Several fields, each with its text."""


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Any
    required: bool
    roles: Roles | None
    """Set where the parameter is a control on the page, or holds some."""

    @property
    def is_pairs(self) -> bool:
        return bool(self.type == FieldTexts)


SkillFunction = Callable[..., Awaitable[Outcome]]
_Function = TypeVar("_Function", bound=SkillFunction)


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    risk: Risk
    parameters: tuple[Parameter, ...]
    run: SkillFunction
    cues: tuple[str, ...] | None
    """A model is offered the skill when its goal has one of these words. None means always."""


registered: dict[str, Skill] = {}


def skill(*, risk: Risk, cues: str | None = None) -> Callable[[_Function], _Function]:
    """Register `async def name(task, ...) -> Outcome`."""

    def register(function: _Function) -> _Function:
        name = function.__name__
        if name in registered:
            raise ValueError(f"there is already a skill named {name}")
        hints = get_type_hints(function, include_extras=True)
        _, *declared = inspect.signature(function).parameters.values()
        parameters = tuple(_parameter(parameter, hints[parameter.name]) for parameter in declared)
        description = (inspect.getdoc(function) or name).partition("\n")[0]
        registered[name] = Skill(
            name, description, risk, parameters, function, None if cues is None else tuple(cues.split())
        )
        return function

    return register


def _parameter(declared: inspect.Parameter, hint: Any) -> Parameter:
    inner = (TextField,) if hint == FieldTexts else get_args(hint)
    annotated = [part for part in (hint, *inner) if get_origin(part) is Annotated]
    roles = next((note for part in annotated for note in get_args(part) if isinstance(note, Roles)), None)
    return Parameter(declared.name, hint, declared.default is inspect.Parameter.empty, roles)


def user_only(action: str, remedy: str = "") -> Callable[[_Work], _Work]:
    """Put this under `@skill`. It guards the function itself, since skills also call each other.

    Another agent gets past it for one step at a time, when the user has said yes to that step.
    """

    def guard(work: _Work) -> _Work:
        @wraps(work)
        async def guarded(task: Task, *arguments: Any, **named: Any) -> Any:
            if task.by_model:
                raise StepError(f"Only the user can {action}.", remedy)
            return await work(task, *arguments, **named)

        _guarded.add(guarded)
        return cast(_Work, guarded)

    return guard


def is_user_only(work: object) -> bool:
    return work in _guarded
