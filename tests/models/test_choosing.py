"""A choice costs one token, and a reply ends at its closing brace."""

import json
from math import log

import pytest

from assistant.planner.by_model.replies import GiveUp
from assistant.task.model_calls import choose, think
from tests.support.scripted import Pick, Refusal

OPTIONS = "A. Tea\nB. Coffee\nC. Water"


def streamed(*choices):
    return "".join(f"data: {json.dumps({'choices': [choice]})}\n\n" for choice in choices).encode()


async def test_ollamas_logprobs_give_the_odds(task_with, scripted_model):
    task, _ = await task_with()
    scripted_model.script(Pick({"Tea": 0.2, "Water": 0.6}))
    assert await choose(task, OPTIONS, 3) == pytest.approx([0.25, 0, 0.75])


async def test_spellings_of_a_letter_are_added_up_and_other_tokens_left_out(task_with, scripted_model):
    task, _ = await task_with(endpoint=scripted_model.endpoint)
    likely = [{"token": token, "logprob": log(0.2)} for token in ("B", " B", "A", "The", "D")]
    choice = {"delta": {"content": "B"}, "finish_reason": "length", "logprobs": {"content": [{"top_logprobs": likely}]}}
    scripted_model.scripts_questions = True
    scripted_model.script(streamed(choice))
    assert await choose(task, OPTIONS, 3) == pytest.approx([1 / 3, 2 / 3, 0])
    assert scripted_model.requests[0]["max_tokens"] == 1


@pytest.mark.parametrize(
    "script",
    [["B"], [Refusal(400, "logprobs is not supported"), "B"], ["Well", {"letter": "B"}]],
    ids=["ignores them", "refuses them", "starts with a word"],
)
async def test_a_server_without_logprobs_still_chooses(task_with, scripted_model, script):
    task, _ = await task_with(endpoint=scripted_model.endpoint)
    scripted_model.scripts_questions = True
    scripted_model.script(*script)
    assert await choose(task, OPTIONS, 3) == [0, 1, 0]


@pytest.mark.parametrize("compatible", [False, True])
async def test_a_reply_ends_at_its_closing_brace(task_with, scripted_model, compatible):
    task, _ = await task_with(endpoint=scripted_model.endpoint if compatible else "ollama")
    pieces = ['{"give_up": "a }', " ", 'b"}', "\n", "\n"]  # The stream never says that it is finished.
    lines = "".join(json.dumps({"message": {"role": "assistant", "content": piece}}) + "\n" for piece in pieces)
    scripted_model.script(streamed(*({"delta": {"content": one}} for one in pieces)) if compatible else lines.encode())
    assert (await think(task, "navigate", "Go", GiveUp)).give_up == "a } b"
