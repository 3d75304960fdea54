"""Some skills answer to the user alone: not to a model, a routine's file, or another skill that one of them runs."""

import pytest

from assistant.errors import StepError
from assistant.planner.steps.running import invoke
from assistant.skills.registry import all_skills
from assistant.task.authority import Chooser
from assistant.task.policy import OnlyUser, Risk
from tests.support.inside import task_for

SKILLS = all_skills()
USER_ONLY = sorted(name for name, skill in SKILLS.items() if isinstance(skill.who, OnlyUser))
# Each of these checks its arguments against the user's own words instead.
ON_THE_USERS_WORD = {"add_bookmark", "delete_bookmark", "fill_pdf", "keep_secret", "remember"}
SHOWING_WHAT_IS_KEPT = {
    "list_documents", "list_library", "list_memories", "memory_history", "search_library", "search_memories",
    "list_my_sites", "show_site_memory", "which_site",
}  # fmt: skip


@pytest.fixture
def models_task(me):
    return task_for(me, "Tidy up", chooser=Chooser.MODEL)


def test_whatever_changes_or_lays_open_what_is_stored_is_for_the_user_only():
    keeping = {name for name, skill in SKILLS.items() if skill.risk is Risk.KEEPS}
    assert set(USER_ONLY) == (keeping - ON_THE_USERS_WORD) | SHOWING_WHAT_IS_KEPT | {"change_address"}


@pytest.mark.parametrize("name", USER_ONLY)
async def test_a_model_is_refused_before_anything_is_asked_or_changed(me, user, models_task, name):
    known = await me.memory.all()
    with pytest.raises(StepError, match="Only the user can"):
        await invoke(models_task, name, **{p.name: "my email" for p in SKILLS[name].parameters if p.required})
    assert (await me.memory.all(), user.questions, models_task.done_steps) == (known, [], [])


@pytest.mark.parametrize("name", USER_ONLY)
def test_it_is_neither_offered_to_a_model_nor_put_in_a_routine(name):
    assert (SKILLS[name].cues, SKILLS[name].replayable) == ((), False)


async def test_a_model_cannot_reach_one_through_a_skill_that_it_may_use(models_task):
    with pytest.raises(StepError, match="Only the user can see the whole memory"):
        await invoke(models_task, "recall", question="What do you know about me?")


async def test_a_model_cannot_store_a_secret(models_task):
    text = models_task.parts.placeholders.take_from("My password for example.com is hunter2x", set())
    with pytest.raises(StepError, match="Only the user can store a secret"):
        await invoke(models_task, "keep_secret", text=text)
