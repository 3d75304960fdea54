"""What becomes of a model's replies, good and bad."""

import pytest

from assistant.errors import InputError, ModelError
from assistant.events import Said
from assistant.models.repair import InvalidReplyError, read_as
from assistant.planner.by_model.replies import Answer, GiveUp, moves_shape, one_of
from assistant.task import model_calls
from assistant.task.model_calls import reply, speak, think
from tests.support.scripted import RanOut, Refusal

SHAPE = one_of(moves_shape([], [], None), Answer, GiveUp)


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"give_up": "No way"}\n```',
        '<think>Perhaps {"answer": "x"}?</think>\n{"give_up": "No way"}',
        'Perhaps {"answer": "x"}?</think>{"give_up": "No way"}',
        'I saw [7 button], so:\n{"give_up": "No way"}\nAnything else?',
        "{give_up: 'No way',}",
    ],
)
def test_an_untidy_reply_is_repaired(text):
    assert read_as(SHAPE, text).root == GiveUp(give_up="No way")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "one JSON object"),
        ("I would click it.", "one JSON object"),
        ("[" * 100_000, "one JSON object"),
        ('{"give_up": "a"} or {"answer": "b", "evidence": ["c"]}', "one JSON object"),
        ('{"actions": [{"action": "step", "words": "Go back"}, {"action": "st', "unfinished"),
        ('{"click": 7}', '^It needs the keys "actions" and "done", or "answer" and "evidence", or "give_up".$'),
        ('{"answer": "Yes"}', "^evidence: Field required.$"),
        ('{"actions": [{"action": "step"}, {"action": "step"}], "done": true}', "^actions.0.*words: Field required"),
    ],
    ids=lambda text: text[:20],
)
def test_a_reply_beyond_repair_gets_a_complaint_about_the_shape_it_aimed_at(text, complaint):
    with pytest.raises(InvalidReplyError, match=complaint):
        read_as(SHAPE, text)


async def test_a_reply_that_ran_out_is_asked_for_again_and_never_used(task_with, scripted_model):
    task, _ = await task_with()
    scripted_model.script(RanOut('{"give_up": "Half"}'), {"give_up": "Whole"})
    assert (await think(task, "navigate", "Go", SHAPE)).root.give_up == "Whole"
    assert "too long" in scripted_model.prompts[1]


async def test_tries_are_bounded(task_with, scripted_model):
    task, _ = await task_with()
    scripted_model.script("Hm", RanOut("{"))
    with pytest.raises(ModelError, match=r"no usable reply.*reply_tokens"):
        await think(task, "navigate", "Go", SHAPE)


async def test_prose_is_streamed_without_the_models_thoughts(task_with, scripted_model):
    task, events = await task_with(endpoint=scripted_model.endpoint)
    scripted_model.script("<think>Greet them.</think>\nHi\u2028you")
    assert await speak(task, "chat", "Hello") == "Hi\u2028you"
    assert events == [Said(message=letter) for letter in "Hi\u2028you"]


async def test_prose_that_ran_out_says_so(task_with, scripted_model):
    task, _ = await task_with()
    scripted_model.script(RanOut("Once upon"))
    assert (await speak(task, "chat", "A story")).startswith("Once upon… (cut short")


@pytest.mark.parametrize("compatible", [False, True])
async def test_a_busy_server_is_waited_for_but_not_for_ever(task_with, scripted_model, monkeypatch, compatible):
    monkeypatch.setattr(model_calls, "_PAUSES", (0, 0))
    task, events = await task_with(endpoint=scripted_model.endpoint if compatible else "ollama")
    scripted_model.script(Refusal(429), "Hi", *[Refusal(429)] * 3)
    assert (await reply(task, "chat", "Hello"), task.usage.model_calls) == ("Hi", 1)
    assert "Trying again" in events[0].message
    with pytest.raises(ModelError, match="limiting your requests"):
        await reply(task, "chat", "Hello")


async def test_a_server_that_asks_for_a_long_wait_is_not_waited_for(task_with, scripted_model):
    task, _ = await task_with(endpoint=scripted_model.endpoint)
    scripted_model.script(Refusal(429, headers={"Retry-After": "3600"}))
    with pytest.raises(ModelError, match="Try again later"):
        await reply(task, "chat", "Hello")


async def test_a_result_has_the_servers_count_of_prompt_tokens_or_an_estimate(thinking_me, scripted_model):
    scripted_model.script(
        b'{"message": {"role": "assistant", "content": "Hi"}, "done": true, "prompt_eval_count": 777}', "Hi"
    )
    assert (await thinking_me[0].run("Hello")).prompt_tokens == 777
    estimate = (await thinking_me[0].run("Hello")).prompt_tokens
    assert estimate == pytest.approx(len(scripted_model.prompts[1]) / 3, rel=0.1)


async def test_a_profiles_own_prompt_replaces_the_shipped_one(task_with, scripted_model, profile):
    task, _ = await task_with()
    own = profile.folder / "prompts" / "chat.txt"
    own.parent.mkdir()
    own.write_text("Answer in verse.")
    scripted_model.script("Hi", "Hi")
    await reply(task, "chat", "Hello")
    await reply(task, "look", "Hello")
    assert scripted_model.prompts[0] == "Answer in verse.\n\nHello"
    assert "screenshot" in scripted_model.prompts[1]
    own.write_bytes(b"\xff\xfe\x00")
    with pytest.raises(InputError, match="UTF-8"):
        await reply(task, "chat", "Hello")
