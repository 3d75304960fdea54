"""The tools that other agents are offered. Their names and arguments are public, so each is listed here by hand."""

import inspect
from dataclasses import dataclass
from typing import Annotated, Any

from mcp_types import Tool, ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, create_model

from assistant.errors import InputError
from assistant.events import Status
from assistant.skills.registry import all_skills
from assistant.task.policy import Risk
from assistant.task.skill import Parameter, Skill
from assistant.text import LONGEST_REQUEST

RUN_TASK, SEARCH_MEMORY = "run_task", "search_memory"
_PAGE_SKILLS = {
    "open_page": "address new_tab",
    "web_search": "query",
    "go_back": "",
    "go_forward": "",
    "reload": "",
    "read_page": "view",
    "find_on_page": "phrase",
    "ask_page": "question",
    "extract": "what which form",
    "click": "target how",
    "type_text": "field text",
    "select_option": "field option",
    "check": "box on",
    "set_date": "field day",
    "set_slider": "field value",
    "press": "keys",
    "hover": "target",
    "drag": "item place where",
    "scroll": "direction pane",
    "answer_prompt": "target text",
    "dismiss_cookies": "",
    "wait_for": "text gone seconds",
    "list_tabs": "",
    "switch_tab": "which",
    "close_tab": "which",
    "fill_form": "details",
    "submit_form": "",
    "log_in": "site user",
    "upload": "file field",
    "download": "target",
}
# The skill's own default leaves out the numbers that every other tool needs.
_DEFAULTS = {("read_page", "view"): "all"}
_Text = Annotated[str, StringConstraints(max_length=LONGEST_REQUEST)]
_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_REQUEST)]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class RunTask(Arguments):
    task: _Words = Field(description="What to do, in plain words.")
    url: _Text | None = Field(None, description="The page to start on. Without it, the open page.")


class SearchMemory(Arguments):
    query: _Words
    limit: int = Field(5, ge=1, le=20)


class Ending(BaseModel):
    """How a call ended."""

    status: Status
    answer: str


@dataclass(frozen=True)
class Offer:
    name: str
    description: str
    shape: type[Arguments]
    risk: Risk

    def as_tool(self) -> Tool:
        return Tool(
            name=self.name,
            description=self.description,
            input_schema=self.shape.model_json_schema(),
            output_schema=Ending.model_json_schema(),
            annotations=ToolAnnotations(
                read_only_hint=self.risk is Risk.READS, open_world_hint=self.name != SEARCH_MEMORY
            ),
        )

    def read(self, arguments: dict[str, Any] | None) -> Arguments:
        try:
            return self.shape.model_validate(arguments or {})
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            raise InputError(f"{self.name} cannot use those arguments. {faults}.", "Nothing was done.") from None


def offers() -> dict[str, Offer]:
    whole = "Do an errand in the user's browser, with what is remembered of them. They approve whatever is sent."
    found = [
        Offer(RUN_TASK, whole, RunTask, Risk.ACTS),
        Offer(SEARCH_MEMORY, "Find what is remembered about the user, closest first.", SearchMemory, Risk.READS),
        *(_offer(all_skills()[name], names.split()) for name, names in _PAGE_SKILLS.items()),
    ]
    return {offer.name: offer for offer in found}


def _offer(skill: Skill, names: list[str]) -> Offer:
    parameters = {parameter.name: parameter for parameter in skill.parameters}
    fields: dict[str, Any] = {name: _field(skill, parameters[name]) for name in names}
    return Offer(skill.name, skill.description, create_model(skill.name, __base__=Arguments, **fields), skill.risk)


def _field(skill: Skill, parameter: Parameter) -> tuple[Any, Any]:
    declared = ... if parameter.required else inspect.signature(skill.run).parameters[parameter.name].default
    default: Any = _DEFAULTS.get((skill.name, parameter.name), declared)
    if parameter.roles:
        described = Field(default, ge=0, description=f"The {parameter.roles.noun}'s number in read_page: 12 for [12].")
        return int if parameter.required else int | None, described
    return _Text if parameter.type is str else parameter.type, default
