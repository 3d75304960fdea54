"""A skill is a typed async function. Its signature and docstring are all that help, docs and models see."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

from assistant.browser.changes import Changes
from assistant.browser.snapshot import DATE_ROLES, TEXT_ROLES, TICK_ROLES, Control
from assistant.task.policy import OnlyUser, Page, Risk, Who
from assistant.task.task import Task


@dataclass(frozen=True)
class Outcome:
    """What a skill did, and what that changed."""

    summary: str
    changes: Changes | None = None
    is_idle: bool = False
    """It was done, and came to nothing."""

    def __str__(self) -> str:
        if self.changes is None:
            return self.summary
        return f"{self.summary} {self.changes}".strip()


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
        if self.allowed is None:
            return control.role != "pane"
        return control.role in self.allowed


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
    who: Who | OnlyUser
    page: Page
    replayable: bool
    """A routine may hold it. A file must not change what is stored, bring code of its own, or pass for the user."""
    unattended: bool
    """A scheduled run may use it. One that changes or erases what is stored waits for the user."""
    delivers: bool
    """What it gives is wanted for its own sake, and not only to choose the next step."""
    follows_links: bool
    may_touch_passwords: bool
    """It neither reads nor enters a field's text, so another agent may aim it at a password field."""

    @property
    def needs_page(self) -> bool:
        return self.page is Page.NEEDS


registered: dict[str, Skill] = {}


def skill(
    *,
    risk: Risk,
    cues: str | None = None,
    who: Who | OnlyUser = Who.ASSISTANT,
    page: Page | None = None,
    replayable: bool | None = None,
    unattended: bool = False,
    delivers: bool = False,
    follows_links: bool = True,
    may_touch_passwords: bool = False,
) -> Callable[[_Function], _Function]:
    """Register `async def name(task, ...) -> Outcome`, with its policy."""
    if page is None:
        page = Page.NEEDS if risk is Risk.ACTS else Page.SEES
    if replayable is None:
        replayable = risk is not Risk.KEEPS and not isinstance(who, OnlyUser)

    def register(function: _Function) -> _Function:
        name = function.__name__
        if name in registered:
            raise ValueError(f"there is already a skill named {name}")
        hints = get_type_hints(function, include_extras=True)
        _, *declared = inspect.signature(function).parameters.values()
        run = _for_the_user(function, who) if isinstance(who, OnlyUser) else function
        registered[name] = Skill(
            name=name,
            description=(inspect.getdoc(function) or name).partition("\n")[0],
            risk=risk,
            parameters=tuple(_parameter(parameter, hints[parameter.name]) for parameter in declared),
            run=run,
            cues=None if cues is None else tuple(cues.split()),
            who=who,
            page=page,
            replayable=replayable,
            unattended=unattended or risk is not Risk.KEEPS,
            delivers=delivers,
            follows_links=follows_links and risk is Risk.ACTS,
            may_touch_passwords=may_touch_passwords,
        )
        return run

    return register


def _parameter(declared: inspect.Parameter, hint: Any) -> Parameter:
    inner = (TextField,) if hint == FieldTexts else get_args(hint)
    annotated = [part for part in (hint, *inner) if get_origin(part) is Annotated]
    roles = next((note for part in annotated for note in get_args(part) if isinstance(note, Roles)), None)
    return Parameter(declared.name, hint, declared.default is inspect.Parameter.empty, roles)


def _for_the_user(function: _Function, only: OnlyUser) -> _Function:
    """The function itself is guarded, since skills also call each other."""

    @wraps(function)
    async def guarded(task: Task, *arguments: Any, **named: Any) -> Outcome:
        task.authority.require_user(only.action, only.remedy)
        return await function(task, *arguments, **named)

    return cast(_Function, guarded)
