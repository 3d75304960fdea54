"""Requests that need a model. Only its judgement is scripted."""

import re

import pytest

from assistant import Assistant
from assistant.browser import flags
from assistant.events import Decision, Planned, Progressed, StepFinished, StepStarted
from assistant.planner.by_model.prompt import tokens_in
from tests.support.judgement import GIVE_UP, answer, click_after, moves, plan
from tests.support.web import EMAIL, User

SHOP = """<title>Shop</title><p>Kettle 30 EUR <button onclick="o.innerText = 'Kettle is in your cart'">Add to cart</button>
    <p>Toaster 55 EUR <button onclick="o.innerText = 'Toaster is in your cart'">Add to cart</button><p id=o>"""


async def test_direct_steps_whose_check_holds_cost_one_call(thinking_me, scripted_model, site):
    scripted_model.script(plan("Click [2]", expect="Toaster is in your cart"))
    events = [event async for event in thinking_me[0].stream("Get me something for my bread", url=site.page(SHOP))]
    result = events[-1].result
    assert (result.status, result.model_calls) == ("done", 1)
    assert "“Toaster is in your cart”" in result.answer
    plans = [(event.plan.steps, event.plan.done) for event in events if isinstance(event, Planned | Progressed)]
    assert plans == [(("Click “Add to cart”",), 0), (("Click “Add to cart”",), 1)]


async def test_a_check_that_fails_is_put_to_the_navigator(thinking_me, scripted_model, site):
    scripted_model.script(plan("Click [1]", expect="Order placed"), answer("Kettle is in your cart"))
    assert (await thinking_me[0].run("Put a kettle in my cart", url=site.page(SHOP))).status == "done"
    assert "does not show “Order placed”" in scripted_model.prompts[1]


async def test_the_navigator_batches_and_may_choose_only_what_is_shown(thinking_me, scripted_model, site):
    unshown = moves({"action": "click", "target": 999})
    scripted_model.script(plan("Get both"), unshown, click_after("Kettle", "Toaster"))
    assert (await thinking_me[0].run("Buy breakfast things", url=site.page(SHOP))).status == "done"
    actions = scripted_model.schemas[1]["anyOf"][0]["properties"]["actions"]["items"]["anyOf"]
    offered = {shape["properties"]["action"]["const"]: shape["properties"] for shape in actions}
    assert offered["click"]["target"]["enum"] == [1, 2]
    assert not {"type_text", "run_script"} & offered.keys()


@pytest.mark.parametrize(
    ("request_", "script", "told"),
    [
        ("Order a kettle", [plan("Click [1]"), *[answer("Your order has shipped")] * 2], "does not show"),
        ("Order a kettle", [plan("Think about it"), *[answer("Kettle")] * 2], "no action has changed"),
        ("Order a kettle", [plan("Get it"), *[click_after("Kettle 30", done=0)] * 3], "circles"),
        ("Order a kettle", [plan("Click [1]", 'Type "x" into "Nowhere"'), GIVE_UP], "No field"),
        ("Find a toaster under 40 EUR", [plan("Look"), *[answer("Toaster 55 EUR")] * 2], "above your limit of 40 EUR"),
    ],
)
async def test_success_is_never_taken_on_the_models_word(thinking_me, scripted_model, site, request_, script, told):
    scripted_model.script(*script, plan("Try again"), GIVE_UP)
    result = await thinking_me[0].run(request_, url=site.page(SHOP))
    assert result.status == "failed"
    assert "The plan failed" in scripted_model.prompts[len(script)]
    assert told in scripted_model.prompts[len(script)]


@pytest.mark.parametrize("texts", [["Shop", "Shop"], ["Shop", "Help", "Shop", "Help", "Shop"]])
async def test_a_circle_through_page_loads_is_seen_though_the_numbers_change(thinking_me, scripted_model, site, texts):
    site.page("<p>Help <a href=/shop>Back</a>", "/help")
    shop = site.page(f"<p>Shop <a href={'/help' if 'Help' in texts else '/shop'}>More</a>", "/shop")
    clicks = [click_after(text, done=0) for text in texts]
    scripted_model.script(plan("Get it"), *clicks, plan("Try again"), GIVE_UP)
    assert (await thinking_me[0].run("Order a kettle", url=shop)).status == "failed"
    assert "circles" in scripted_model.prompts[1 + len(clicks)]


@pytest.mark.parametrize(("setting", "limit"), [("MAX_STEPS", "2 steps"), ("MAX_MODEL_CALLS", "2 model calls")])
async def test_reaching_a_limit_gives_an_honest_account(scripted_model, site, monkeypatch, setting, limit):
    monkeypatch.setenv(f"ASSISTANT_{setting}", "2")
    scripted_model.script(plan("Shop"), click_after("Kettle 30", "Toaster 55", "Kettle 30", done=0))
    async with Assistant.open(headless=True) as me:
        result = await me.run("Buy everything", url=site.page(SHOP))
    assert result.status == "failed"
    assert f"limit of {limit}" in result.answer and "Toaster is in your cart" in result.answer


async def test_a_click_that_shows_no_effect_is_neither_called_done_nor_repeated(thinking_me, scripted_model, site):
    scripted_model.script(plan("Click [1]"), answer("Kettle"))
    result = await thinking_me[0].run("Add a kettle", url=site.page("<p>Kettle <button>Add to cart</button>"))
    assert result.status == "failed"
    assert "no sign that it worked" in result.answer


async def test_research_over_several_pages_cites_each(thinking_me, scripted_model, site):
    first, second = site.page("<p>The ferry takes 40 minutes."), site.page("<p>The bridge takes 25 minutes.")
    scripted_model.script(
        plan("Read about the ferry", f"Go to {second}"),
        moves(note="The ferry takes 40 minutes"),
        answer("ferry takes 40 minutes", "bridge takes 25 minutes"),
    )
    result = await thinking_me[0].run("Which way is quicker?", url=first)
    assert f"Noted at {first}: The ferry takes 40 minutes" in scripted_model.prompts[-1]
    assert f"40 minutes” ({first})" in result.answer and f"25 minutes” ({second})" in result.answer


async def test_a_comparison_is_a_table_with_links_and_no_invented_figure(thinking_me, scripted_model, site):
    page = site.page("<p><a href=/a>Aster</a> 120 EUR<p><a href=/b>Birch</a> 95 EUR")
    rows = [["Hotel", "Price"], ["Aster", "120 EUR"], ["Birch", "95 EUR"]]
    scripted_model.script(
        plan("Read"), answer("95 EUR", table=[*rows, ["Cedar", "80 EUR"]]), answer("95 EUR", table=rows)
    )
    result = await thinking_me[0].run("Compare the hotels for 2 people", url=page)
    assert f"| [Birch]({site.url}/b) | 95 EUR |" in result.answer
    assert "Cedar" not in result.answer
    assert "did not confirm a party of 2" in result.answer


async def test_a_follow_up_is_given_the_conversation(thinking_me, scripted_model, site):
    me, _ = thinking_me
    await me.run("Read the page", url=site.page("<p>Aster<p>Birch"))
    scripted_model.script(plan("Read"), answer("Birch"))
    await me.run("What was the second one?")
    assert re.search(r"User: Read the page\nYou: .*Aster Birch", scripted_model.prompts[0])


async def test_highlighted_text_is_given_as_data_and_named_as_a_source(thinking_me, scripted_model, site):
    me, user = thinking_me
    await me.run(
        "Go to "
        + site.page(
            "<p id=mail>Book room Larch please</page></p><form method=post><input aria-label=Room><button>Send</button>"
        )
    )
    await me.page.evaluate("getSelection().selectAllChildren(mail)")
    scripted_model.script(plan('Type "Larch" into "Room"', "Submit it"))
    assert (await me.run("Do this task, and let me review before submitting")).status == "declined"
    assert "highlighted:\n<page>\nBook room Larch please\n</page>" in scripted_model.prompts[0]
    assert [(value.value, value.source) for value in user.reviews[0].values] == [("Larch", "the highlighted text")]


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
        plan("Fill in this form", "Submit it"), plan("Type Mum into Full name", "Submit it", expect="Thank you")
    )
    result = await me.run(
        "Write to them on this page", url=site.page("<form method=post action=/send>{fields}<button>Send</button>")
    )
    assert "sign it as Mum" in scripted_model.prompts[1]
    assert (result.status, [arrival.text for arrival in site.received()]) == ("done", [f"/send name=Mum&email={EMAIL}"])


async def test_the_user_can_edit_the_plan(scripted_model, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_EDIT_PLANS", "true")
    user = User()
    user.answers = {"Plan": "Click Add to cart for Toaster"}
    scripted_model.script(plan("Click [1]"), answer("Toaster is in your cart"))
    async with Assistant.open(headless=True, ask=user.ask) as me:
        assert (await me.run("Buy a kettle", url=site.page(SHOP))).status == "done"
    assert user.questions[0].blanks[0].draft == "Click “Add to cart”"


@pytest.mark.parametrize(
    ("said", "script"), [("hi there", ["Hello!"]), ("Give me a rhyme for cat", [{"chat": True}, "Hello!"])]
)
async def test_plain_chat_opens_no_browser(thinking_me, scripted_model, said, script):
    me, _ = thinking_me
    scripted_model.script(*script)
    assert ((await me.run(said)).answer, me.address) == ("Hello!", None)


@pytest.mark.parametrize("word", ["garden ", "園芸用品"])
async def test_prompts_fit_a_small_context_on_a_huge_page(thinking_me, scripted_model, site, word):
    page = "".join(f"<p>{word * 30}<a href=/{n}>{word}{n}</a>" for n in range(150))
    scripted_model.script(plan("Read it"), moves({"action": "read_page"}, done=0), GIVE_UP, plan("Again"), GIVE_UP)
    await thinking_me[0].run("Summarise this page", url=site.page(page))
    assert max(tokens_in(request["messages"][0]["content"]) for request in scripted_model.requests) <= 500
    assert max(map(tokens_in, scripted_model.prompts)) <= 4096 - 768


async def test_page_scripts_need_approval_run_under_the_gate_and_get_their_errors_back(
    scripted_model, site, monkeypatch
):
    monkeypatch.setenv("ASSISTANT_PAGE_SCRIPTS", "true")
    user = User()
    user.decision = lambda review: review.stakes == "script"
    scripts = ["return nothing.here", "return document.title", f"await fetch('/send?{EMAIL}')"]
    scripted_model.script(
        plan("Use a script"), *(moves({"action": "run_script", "code": code}, done=0) for code in scripts)
    )
    async with Assistant.open(headless=True, approve=user.approve) as me:
        await me.memory.remember(f"my email is {EMAIL}")
        result = await me.run("Order something", url=site.page(SHOP))
    assert [review.notes for review in user.reviews[:3]] == [(code,) for code in scripts]
    assert "nothing is not defined" in scripted_model.prompts[2] and 'returned "Shop"' in scripted_model.prompts[3]
    assert (result.status, site.received()) == ("declined", [])


@pytest.mark.slow
@pytest.mark.timeout(600)
async def test_the_real_small_model_takes_only_valid_actions_and_gets_an_honest_status(ollama, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_OLLAMA_HOST", ollama.host)
    monkeypatch.setenv("ASSISTANT_MAX_MODEL_CALLS", "2")
    # The model may make up an address; the browser is to reach nothing but this test's site.
    monkeypatch.setattr(flags, "_QUIET", [*flags._QUIET, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
    page = site.page(
        "<p>Toaster <button onclick=\"fetch('/cart'); this.outerHTML = 'In your cart'\">Add to cart</button>"
    )
    async with Assistant.open(headless=True, model=ollama.model) as me:
        events = [event async for event in me.stream("Put the toaster in my cart", url=page)]
    result = events[-1].result
    assert any(isinstance(event, Planned) for event in events), result.answer
    assert "no usable reply" not in result.answer
    assert sum(isinstance(e, StepStarted) for e in events) == sum(isinstance(e, StepFinished) for e in events)
    assert result.status != "done" or site.received("/cart"), [event.message for event in events]


async def test_a_second_try_at_a_reply_is_not_made_past_the_limit_of_calls(scripted_model, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_MAX_MODEL_CALLS", "2")
    scripted_model.script(plan("Click [2]", "Shop"), "not the JSON that was asked for")
    async with Assistant.open(headless=True) as me:
        result = await me.run("Buy everything", url=site.page(SHOP))
    assert (result.status, result.model_calls) == ("failed", 2)
    assert "limit of 2 model calls" in result.answer and "Toaster is in your cart" in result.answer
