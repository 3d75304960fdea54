"""Everything that the assistant can do. Direct steps and the planner call the same skills.

The names here are what another package needs to add its own, through the entry point `assistant.skills`.
"""

from assistant.errors import StepError
from assistant.task.policy import OnlyUser, Page, Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

__all__ = ["OnlyUser", "Outcome", "Page", "Risk", "StepError", "Task", "Who", "skill"]
