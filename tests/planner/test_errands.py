"""Requests that need a model. Only its judgement is scripted."""

import re

import pytest

from assistant import Assistant
from assistant.events import Decision, StepFinished, StepStarted
from tests.support.web import EMAIL

SHOP = """<title>Shop</title><p>Kettle <button onclick="o.innerText = 'Kettle is in your cart'">Add to cart</button>
    <p>Toaster <button onclick="o.innerText = 'Toaster is in your cart'">Add to cart</button><p id=o>"""
STEP_DONE = {"action": "step_done"}


def plan(*steps):
    return {"steps": list(steps)}


def finished(evidence, answer="It is done."):
    return {"evidence": evidence, "finished": True, "answer": answer}


def click_after(text):
    return lambda prompt: {"action": "click", "target": int(re.search(rf"{text} \[(\d+) ", prompt)[1])}


async def test_a_plan_of_direct_steps_costs_two_calls(thinking_me, scripted_model, site):
    me, _ = thinking_me
    scripted_model.script(plan("Click Add to cart for Toaster"), finished("Toaster is in your cart"))
    result = await me.run("I need something for my bread", url=site.page(SHOP))
    assert (result.status, result.model_calls) == ("done", 2)
    assert "“Toaster is in your cart”" in result.answer


async def test_the_navigator_may_choose_only_what_the_page_shows(thinking_me, scripted_model, site):
    me, _ = thinking_me
    unshown = {"action": "click", "target": 999}
    scripted_model.script(plan("Get the kettle"), unshown, click_after("Kettle"), STEP_DONE, finished("Kettle is in"))
    assert (await me.run("I want tea", url=site.page(SHOP))).status == "done"
    offered = {
        shape["properties"]["action"]["const"]: shape["properties"] for shape in scripted_model.schemas[1]["anyOf"]
    }
    assert offered["click"]["target"]["enum"] == [1, 2]
    assert "type_text" not in offered


@pytest.mark.parametrize(
    "script",
    [
        [plan("Click Add to cart for Kettle"), finished("Your order has shipped")],
        [plan("Think about it"), STEP_DONE, finished("Kettle")],
        [plan("Get it"), click_after("Kettle"), click_after("Kettle"), click_after("Kettle")],
    ],
    ids=["evidence that is not on the page", "nothing was done", "going in circles"],
)
async def test_success_is_never_taken_on_the_models_word(thinking_me, scripted_model, site, script):
    me, _ = thinking_me
    scripted_model.script(*script, plan("Try again"), {"action": "give_up", "reason": "No way"})
    result = await me.run("Order me a kettle", url=site.page(SHOP))
    assert result.status == "failed"
    assert "The plan failed" in scripted_model.prompts[-2]


async def test_a_request_with_a_condition_goes_to_the_model_whole(thinking_me, scripted_model, site):
    me, _ = thinking_me
    scripted_model.script("not json", "still not json")
    result = await me.run("Click Add to cart for Kettle unless it is over $20", url=site.page(SHOP))
    assert (result.status, await me.page.inner_text("#o")) == ("failed", "")
    assert "unless it is over $20" in scripted_model.prompts[0]
    assert "no usable reply" in result.answer


async def test_the_planner_hears_why_a_review_was_declined(thinking_me, scripted_model, site):
    me, user = thinking_me
    user.decision = lambda _: len(user.reviews) > 1 or Decision(approved=False, reason="sign it as Mum")
    scripted_model.script(
        plan("Fill in this form", "Submit it"), plan("Type Mum into Full name", "Submit it"), finished("Thank you")
    )
    result = await me.run(
        "Write to them", url=site.page("<form method=post action=/send>{fields}<button>Send</button>")
    )
    assert "sign it as Mum" in scripted_model.prompts[1]
    assert (result.status, [arrival.text for arrival in site.received()]) == ("done", [f"/send name=Mum&email={EMAIL}"])


async def test_small_talk_opens_no_browser(thinking_me, scripted_model):
    me, _ = thinking_me
    scripted_model.script("Hello!")
    assert ((await me.run("hi there")).answer, me.address) == ("Hello!", None)


@pytest.mark.slow
@pytest.mark.timeout(600)
async def test_the_real_small_model_takes_only_valid_actions_and_gets_an_honest_status(ollama, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_OLLAMA_HOST", ollama.host)
    monkeypatch.setenv("ASSISTANT_MAX_STEPS", "4")
    # The model may make up an address; the browser is to reach nothing but this test's site.
    monkeypatch.setattr("assistant.browser.launch._QUIET", ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
    async with Assistant.open(headless=True, model=ollama.model) as me:
        page = site.page(SHOP)
        events = [event async for event in me.stream("Put the toaster in my cart", url=page)]
        in_cart = me.address == page and "Toaster" in await me.page.inner_text("#o")
    result = events[-1].result
    assert result.model_calls >= 2
    assert "no usable reply" not in result.answer
    assert not [event for event in events if "has the number" in event.message]
    assert sum(isinstance(e, StepStarted) for e in events) == sum(isinstance(e, StepFinished) for e in events)
    assert result.status != "done" or in_cart, [event.message for event in events]
