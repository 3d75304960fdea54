"""A task's authority never changes under it, and what one conversation held does not reach the next."""

from dataclasses import FrozenInstanceError, dataclass

import pytest

from assistant.task import skill as skills
from assistant.task.authority import Chooser
from assistant.task.conversation import Conversation
from assistant.task.policy import OnlyUser, Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from tests.support.inside import task_for


@dataclass
class Count:
    left: int = 3


async def test_a_model_works_on_the_same_task_without_gaining_or_taking_the_users_authority(me):
    users = task_for(me, "Tidy up")
    models = users.chosen_by(Chooser.MODEL).reworded("Tidy the desk")
    models.usage.model_calls += 1
    models.state(Count).left -= 1
    assert (users.authority.is_delegated, models.authority.is_delegated) == (False, True)
    assert (users.request, users.usage.model_calls, users.state(Count).left) == ("Tidy up", 1, 2)
    assert task_for(me).state(Count).left == 3
    with pytest.raises(FrozenInstanceError):
        models.authority.chooser = Chooser.USER


def test_a_reset_leaves_nothing_of_a_conversation_and_does_not_reach_its_copy():
    conversation = Conversation(party=["Sam"], last_task=object())
    conversation.exchanges.append(("My email is a@b.co", "Noted."))
    conversation.discussed.begin("My email is a@b.co")
    copy = conversation.copy()
    conversation.reset()
    assert conversation == Conversation()
    assert (copy.party, len(copy.exchanges), copy.discussed.request) == (["Sam"], 1, "My email is a@b.co")


@pytest.mark.parametrize(
    ("declared", "replayable", "needs_page"),
    [
        ({"risk": Risk.READS}, True, False),
        ({"risk": Risk.ACTS}, True, True),
        ({"risk": Risk.KEEPS}, False, False),
        ({"risk": Risk.READS, "who": OnlyUser("count")}, False, False),
    ],
)
def test_a_skill_is_closed_to_other_agents_unless_it_says_otherwise(monkeypatch, declared, replayable, needs_page):
    monkeypatch.setattr(skills, "registered", {})

    @skill(**declared)
    async def count_words(task: Task) -> Outcome:
        return Outcome("Three.")

    added = skills.registered["count_words"]
    assert (added.who is Who.ANY_AGENT, added.replayable, added.needs_page) == (False, replayable, needs_page)
