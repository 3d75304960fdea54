"""The shapes that a model's reply may take. The same model both constrains a reply and checks it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Union

from pydantic import BaseModel, ConfigDict, Field, RootModel, create_model

from assistant.browser.refs import Refs
from assistant.browser.snapshot import Control
from assistant.skills.registry import Parameter, Skill
from assistant.text import folded

_Text = Annotated[str, Field(min_length=1, max_length=400)]
_MOST_PAIRS = 12
_STRICT = ConfigDict(extra="forbid")


class Steps(BaseModel):
    model_config = _STRICT
    steps: list[Annotated[str, Field(min_length=1, max_length=160)]] = Field(min_length=1, max_length=6)


class Conclusion(BaseModel):
    model_config = _STRICT
    evidence: Annotated[str, Field(max_length=200)]
    finished: bool
    answer: _Text


class StepDone(BaseModel):
    model_config = _STRICT
    action: Literal["step_done"]


class GiveUp(BaseModel):
    model_config = _STRICT
    action: Literal["give_up"]
    reason: _Text


def shortlist(skills: Iterable[Skill], goal: str, controls: Sequence[Control]) -> list[Skill]:
    """The skills that the goal hints at and that the page has controls for."""
    words = f" {folded(goal)}"
    return [
        skill
        for skill in skills
        if (skill.cues is None or any(f" {cue}" in words for cue in skill.cues))
        and all(any(map(p.roles.admit, controls)) for p in skill.parameters if p.roles and p.required)
    ]


def action_shape(skills: Sequence[Skill], controls: Sequence[Control], refs: Refs) -> type[RootModel[Any]]:
    """One of these skills, on a control that is shown and of the right kind."""
    shapes: list[Any] = [StepDone, GiveUp]
    for skill in skills:
        fields = {p.name: field for p in skill.parameters if (field := _field(p, controls, refs))}
        named: Any = Literal[skill.name]
        shapes.append(create_model(skill.name, __config__=_STRICT, action=(named, ...), **fields))
    return RootModel[Annotated[Union[tuple(shapes)], Field(discriminator="action")]]  # type: ignore[misc,return-value]  # noqa: UP007


def _field(parameter: Parameter, controls: Sequence[Control], refs: Refs) -> Any:
    kind = _Text if parameter.type is str else parameter.type
    if parameter.roles:
        numbers = tuple(refs.of(control) for control in controls if parameter.roles.admit(control))
        if not numbers:
            return None
        kind = Literal[numbers]
    if parameter.is_pairs:
        pair: Any = create_model("pair", __config__=_STRICT, field=(kind, ...), text=(_Text, ...))
        kind = Annotated[list[pair], Field(min_length=1, max_length=_MOST_PAIRS)]
    return kind, ... if parameter.required else None
