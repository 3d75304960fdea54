"""The shapes that a model's reply may take. One shape both constrains a reply and checks it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, RootModel, create_model

from assistant.browser.refs import Refs
from assistant.browser.snapshot import Control
from assistant.task.skill import Parameter, Skill
from assistant.text import folded

_Text = Annotated[str, Field(min_length=1, max_length=600)]
_Words = Annotated[str, Field(max_length=200)]
_MOST_PAIRS = 12
_MOST_ACTIONS = 12


class _Reply(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PlainStep(_Reply):
    action: Literal["step"]
    words: _Text


class Answer(_Reply):
    answer: _Text
    evidence: list[_Words] = Field(min_length=1, max_length=5)


class GiveUp(_Reply):
    give_up: _Text


def one_of(*shapes: Any) -> type[RootModel[Any]]:
    return RootModel[Union[shapes]]  # type: ignore[valid-type]  # noqa: UP007


def shortlist(skills: Iterable[Skill], goal: str, controls: Sequence[Control]) -> list[Skill]:
    """The skills that the goal hints at and that the page has controls for."""
    words = f" {folded(goal)}"
    return [
        skill
        for skill in skills
        if (skill.cues is None or any(f" {cue}" in words for cue in skill.cues))
        and all(any(map(p.roles.admit, controls)) for p in skill.parameters if p.roles and p.required)
    ]


def menu(skills: Iterable[Skill]) -> str:
    """Some servers ignore the schema, and no model sees it, so the prompt names every argument."""

    def named(parameter: Parameter) -> str:
        choices = get_args(parameter.type) if get_origin(parameter.type) is Literal else ()
        detail = ": [{field, text}]" if parameter.is_pairs else f": {'|'.join(choices)}" if choices else ""
        return f"{parameter.name}{'' if parameter.required else '?'}{detail}"

    # The skills that are always offered have names that speak for themselves.
    plain = [f"{skill.name}({', '.join(map(named, skill.parameters))})" for skill in skills if skill.cues is None]
    rest = [f"{s.name}({', '.join(map(named, s.parameters))}): {s.description}" for s in skills if s.cues is not None]
    return "\n".join([" ".join(plain), *rest])


def moves_shape(skills: Sequence[Skill], controls: Sequence[Control], refs: Refs) -> Any:
    """Some of these skills, each on a control that is shown and of the right kind."""
    shapes: list[Any] = [PlainStep]
    for skill in skills:
        fields = {p.name: field for p in skill.parameters if (field := _field(p, controls, refs))}
        name: Any = Literal[skill.name]
        shapes.append(create_model(skill.name, __base__=_Reply, action=(name, ...), **fields))
    action: Any = Annotated[Union[tuple(shapes)], Field(discriminator="action")]  # noqa: UP007
    actions: Any = Annotated[list[action], Field(max_length=_MOST_ACTIONS)]
    return create_model("moves", __base__=_Reply, actions=(actions, ...), done=(bool, ...), note=(_Words, ""))


def _field(parameter: Parameter, controls: Sequence[Control], refs: Refs) -> Any:
    kind = _Text if parameter.type is str else parameter.type
    if parameter.roles:
        numbers = tuple(refs.of(control) for control in controls if parameter.roles.admit(control))
        if not numbers:
            return None
        kind = Literal[numbers]
    if parameter.is_pairs:
        pair: Any = create_model("pair", __base__=_Reply, field=(kind, ...), text=(_Text, ...))
        kind = Annotated[list[pair], Field(min_length=1, max_length=_MOST_PAIRS)]
    return kind, ... if parameter.required else None
