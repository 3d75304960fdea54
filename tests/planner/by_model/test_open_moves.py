"""Where no offered move fits, the model picks the actions, and code checks what it claims."""

import re

import pytest

from assistant import Assistant
from assistant.browser import flags
from assistant.events import Planned, StepFinished, StepStarted
from assistant.models.chat import tokens_in
from tests.planner.by_model.pages import cart, shop
from tests.support.judgement import CHAT, GIVE_UP, answer, click_after, moves, steps
from tests.support.scripted import Pick
from tests.support.web import EMAIL, User

VAGUE = "Spruce up my windowsill"


def click_for(*names, **more):
    return click_after(*(rf"{name} \$\d+" for name in names), **more)


async def test_the_model_batches_and_may_choose_only_what_is_shown(me, model, site):
    model.script(moves({"action": "click", "target": 999}), click_for("Fern", "Cactus"))
    assert ((await me.run(VAGUE, site.page(shop()))).status, await cart(me)) == ("done", "Fern Cactus")
    actions = model.schemas[0]["anyOf"][0]["properties"]["actions"]["items"]["anyOf"]
    offered = {shape["properties"]["action"]["const"]: shape["properties"] for shape in actions}
    assert len(offered["click"]["target"]["enum"]) == 3
    assert not {"type_text", "run_script"} & offered.keys()


@pytest.mark.parametrize(
    ("request_", "script", "told"),
    [
        (VAGUE, [click_for("Fern", done=False), *[answer("Your order has shipped")] * 2], "does not show"),
        (VAGUE, [answer("Fern"), Pick("Yes"), answer("Fern"), Pick("Yes")], "no action has changed"),
        (VAGUE, [steps('Type "x" into "Nowhere"'), answer("Fern")], "last action failed"),
        ("Send the gardener my thanks", [click_for("Fern"), *[answer("Fern")] * 2], "Nothing has been sent"),
        ("Describe a gift under $20", [answer("Orchid $31")] * 2, "does not meet the condition"),
        ("Who runs it?", [{"answer": "Since 1987, Fern", "evidence": ["Fern"]}] * 2, "1987 is on no page"),
        ("How many stalls are there?", [answer("Fern")] * 2, "does not answer the question"),
    ],
)
async def test_success_is_never_taken_on_the_models_word(me, model, site, request_, script, told):
    model.script(*script)
    result = await me.run(request_, site.page(shop()))
    assert result.status == "failed"
    assert told in result.answer


@pytest.mark.parametrize("texts", [["Shop", "Shop"], ["Shop", "Help", "Shop", "Help", "Shop"]])
async def test_a_circle_through_page_loads_is_seen_though_the_numbers_change(me, model, site, texts):
    site.page("<p>Help <a href=/shop>Back</a>", "/help")
    page = site.page(f"<p>Shop <a href={'/help' if 'Help' in texts else '/shop'}>More</a>", "/shop")
    model.script(*(click_after(text, done=False) for text in texts))
    assert "went in circles" in (await me.run(VAGUE, page)).answer


async def test_research_over_several_pages_cites_each(me, model, site):
    first, second = site.page("<p>The ferry takes 40 minutes."), site.page("<p>The bridge takes 25 minutes.")
    model.script(
        moves({"action": "step", "words": f"Go to {second}"}, done=False, note="The ferry takes 40 minutes"),
        answer("ferry takes 40 minutes", "bridge takes 25 minutes"),
    )
    result = await me.run("Which way is quicker?", url=first)
    assert f"Noted at {first}: The ferry takes 40 minutes" in model.prompts[-1]
    assert f"40 minutes” ({first})" in result.answer and f"25 minutes” ({second})" in result.answer


async def test_the_views_markup_never_reaches_an_answer(me, model, site):
    line = '[1 link "Alder hut"] sleeps six'
    model.script({"answer": f"# {line}", "evidence": [line]})
    page = site.page("<p><a href=/a>Alder hut</a> sleeps six")
    assert (
        await me.run("Describe the hut", page)
    ).answer == f"Alder hut sleeps six\n\n- “Alder hut sleeps six” ({page})"


async def test_a_follow_up_is_given_the_conversation(me, model, site):
    await me.run("Read the page", url=site.page("<p>Aster<p>Birch"))
    model.script(answer("Birch"))
    await me.run("What was the second one?")
    assert re.search(r"User: Read the page\nYou: .*Aster Birch", model.prompts[0])


@pytest.mark.parametrize(("said", "script"), [("hi there", ["Hello!"]), ("Give me a rhyme for cat", [CHAT, "Hello!"])])
async def test_plain_chat_opens_no_browser(model, said, script):
    model.script(*script)
    async with Assistant.open(headless=True) as me:
        assert ((await me.run(said)).answer, me.address) == ("Hello!", None)


@pytest.mark.parametrize("word", ["garden ", "園芸用品"])
async def test_prompts_fit_a_small_context_on_a_huge_page(me, model, site, word):
    page = "".join(f"<p>{word * 30}<a href=/{n}>{word}{n}</a>" for n in range(150))
    model.script(moves({"action": "read_page"}, done=False), GIVE_UP)
    await me.run("Summarise this page", url=site.page(page))
    assert max(tokens_in(request["messages"][0]["content"]) for request in model.requests) <= 500
    assert max(map(tokens_in, model.prompts)) <= 4096 - 768


async def test_reaching_the_limit_of_steps_gives_an_honest_account(model, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_MAX_STEPS", "2")
    model.script(click_for("Fern", "Cactus", "Orchid"))
    async with Assistant.open(headless=True) as me:
        result = await me.run(VAGUE, url=site.page(shop()))
    assert result.status == "failed"
    assert "limit of 2 steps" in result.answer and "Cactus is in your cart" in result.answer


@pytest.mark.parametrize("last", [click_for("Cactus", done=False), "not JSON"], ids=["a move", "a second try"])
async def test_no_call_is_made_past_the_limit(model, site, monkeypatch, last):
    monkeypatch.setenv("ASSISTANT_MAX_MODEL_CALLS", "2")
    model.script(click_for("Fern", done=False), last)
    async with Assistant.open(headless=True) as me:
        result = await me.run("Describe what happens on a click", url=site.page(shop()))
    assert (result.status, result.model_calls) == ("failed", 2)
    assert "limit of 2 model calls" in result.answer and "Fern is in your cart" in result.answer


async def test_the_user_can_edit_the_checklist(model, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_EDIT_PLANS", "true")
    user, request = User(), "Put the Fern in my cart, under $15"
    async with Assistant.open(headless=True, ask=user.ask) as me:
        for edited, status, held in [
            ("Put the Orchid in my cart\nCondition: under $15", "failed", ""),
            ("Put the Orchid in my cart", "done", "Orchid"),
            ("", "declined", ""),
        ]:
            user.answers = {"Plan": edited}
            assert ((await me.run(request, site.page(shop()))).status, await cart(me)) == (status, held)
    assert user.questions[0].blanks[0].draft == f"{request}\nCondition: under $15"


async def test_page_scripts_need_approval_run_under_the_gate_and_get_their_errors_back(model, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_PAGE_SCRIPTS", "true")
    user = User()
    user.decision = lambda review: review.stakes == "script"
    scripts = ["return nothing.here", "return document.title", f"await fetch('/send?{EMAIL}')"]
    model.script(*(moves({"action": "run_script", "code": code}, done=False) for code in scripts))
    async with Assistant.open(headless=True, approve=user.approve) as me:
        await me.memory.remember(f"my email is {EMAIL}")
        result = await me.run(VAGUE, url=site.page(shop()))
    assert [review.notes for review in user.reviews[:3]] == [(code,) for code in scripts]
    assert "nothing is not defined" in model.prompts[1] and 'returned "Market"' in model.prompts[2]
    assert (result.status, site.received()) == ("declined", [])


@pytest.mark.slow
@pytest.mark.timeout(600)
async def test_the_real_small_model_takes_only_valid_actions_and_gets_an_honest_status(ollama, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_OLLAMA_HOST", ollama.host)
    monkeypatch.setenv("ASSISTANT_MAX_MODEL_CALLS", "2")
    # The model may make up an address; the browser is to reach nothing but this test's site.
    monkeypatch.setattr(flags, "_QUIET", [*flags._QUIET, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
    button = "<button onclick=\"fetch('/cart'); this.outerHTML = 'In your cart'\">Toaster {}</button>"
    page = site.page(button.format("red") + button.format("blue"))
    async with Assistant.open(headless=True, model=ollama.model) as me:
        events = [event async for event in me.stream("Get me the toaster", url=page)]
    result = events[-1].result
    assert any(isinstance(event, Planned) for event in events), result.answer
    assert result.model_calls and result.prompt_tokens
    assert "no usable reply" not in result.answer
    assert sum(isinstance(e, StepStarted) for e in events) == sum(isinstance(e, StepFinished) for e in events)
    assert result.status != "done" or site.received("/cart"), [event.message for event in events]
