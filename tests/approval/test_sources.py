"""What is decided about a value goes by where it came from, and never by how a review words that."""

import pytest

from assistant.approval.sources import WORDINGS, Origin, Source
from assistant.events import Decision
from assistant.guard.credit import credit, reviewed
from assistant.task.authority import Caller, Chooser
from tests.support.inside import task_for

FORM = '<form method=post action="/send">{fields}%s<button>Send</button></form>'
REQUEST = Source(Origin.REQUEST)


@pytest.fixture
def reworded(monkeypatch):
    """Every origin reads the same."""
    for origin in Origin:
        monkeypatch.setitem(WORDINGS, origin, "somewhere")


def test_a_review_can_tell_every_origin_from_the_others():
    assert len({str(Source(origin, "name", REQUEST)) for origin in Origin}) == len(Origin)


@pytest.mark.parametrize(
    ("source", "model_calls", "shown"),
    [
        (REQUEST, 0, "the calling agent"),
        (Source(Origin.DRAFTED), 0, "the calling agent"),
        (Source(Origin.DRAFTED), 1, "drafted by the model"),
        (Source(Origin.CHOSEN, basis=REQUEST), 1, "chosen by the model from the calling agent"),
        (Source(Origin.MEMORY, "your request number"), 0, "memory: your request number"),
    ],
)
async def test_another_agents_words_are_not_credited_to_the_user(me, source, model_calls, shown):
    task = task_for(me, "Type Larch", chooser=Chooser.AGENT, caller=Caller())
    task.usage.model_calls = model_calls
    assert str(credit(task, source, "Larch")) == shown
    written_by = reviewed("Tree", "Larch", credit(task, source, "Larch")).written_by
    assert written_by == ("caller" if shown == "the calling agent" else "assistant")


async def test_a_card_makes_a_payment_whatever_its_source_is_called(me, site, user, reworded):
    page = site.page(FORM % "<label>Card number <input name=n></label>")
    await me.run("Fill in this form with card number 4111 1111 1111 1111 and submit it", page)
    assert ([value.source for value in user.reviews[0].values], user.reviews[0].stakes) == (
        ["somewhere"] * 3,
        "payment",
    )


async def test_a_secret_that_is_only_named_like_a_card_makes_no_payment(me, site, user):
    memory = await me.memory.remember("Library card: L-20417")
    await me.run(
        "Type my library card into Reader", site.page(FORM % "<label>Reader <input type=password name=r></label>")
    )
    await me.run("Click Send")
    await me.memory.forget(memory.id)
    assert (user.reviews[0].values[0].source, user.reviews[0].stakes) == ("memory: Library card", "send")


async def test_correcting_a_remembered_value_is_followed_up_whatever_its_source_is_called(me, site, user, reworded):
    user.decision = Decision(approved=True, edits={1: "ines@example.net"})
    await me.run("Fill in this form and submit it", site.page(FORM % ""))
    assert [question.text.partition(" from ")[0] for question in user.questions] == ["You changed Email"]
