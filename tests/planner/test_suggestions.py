import pytest

from assistant import Assistant
from assistant.core import Internals
from assistant.errors import InputError
from assistant.language.requests.steps import parse
from assistant.planner.step_file import read_steps
from assistant.planner.suggestions import respelled

SHOP = """<a href="#cart" onclick="document.title = 'Opened'">Cart (2)</a> <input type="search" aria-label="Search">
<ul><li>Small Moons <button>Add to cart</button></li><li>The Salt Ledger <button>Add to cart</button></li></ul>
<button onclick="document.title = 'Paid'">Pay $14.99</button>"""


@pytest.mark.parametrize("said", ["help", "Hi!", "hello there", "What can you do?", "?", "who are you"])
async def test_a_newcomer_is_told_of_steps_that_need_no_model(me, said):
    result = await me.run(said)
    examples = [line.removeprefix("- ") for line in result.answer.splitlines() if line.startswith("- ")]
    assert result.status == "done"
    assert examples and all(map(parse, examples))


@pytest.mark.parametrize(
    ("said", "way"),
    [
        ("exit", "/quit"),
        ("list my routines", "/routines"),
        ("./run setup", "another terminal"),
        ("ollama pull qwen3.5", "/models"),
        ("Go to <address> and fill in the form", "your own words"),
        ("Remember that my email is …", "your own words"),
        ("Forget everything about me.", "assistant profile delete default"),
    ],
)
async def test_a_request_about_the_assistant_is_shown_the_way_and_costs_no_model_call(thinking_me, said, way):
    me, _ = thinking_me
    await me.memory.remember("I like tea")
    before = [memory.text for memory in await me.memory.all()]
    result = await me.run(said)
    assert way in result.answer
    assert (result.model_calls, me.address) == (0, None)
    assert [memory.text for memory in await me.memory.all()] == before


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Pay", "click Pay"),
        ("pay now", "click pay"),
        ("add Small Moons to my cart", "click Add to cart for Small Moons"),
        ("search for garden", "search for garden here"),
        ("show me my cart", "click cart"),
        ("change my search to tea", "set search to tea"),
        ("clik Cart", "click Cart"),
        ("scroll down and sumbit it", "scroll down and submit it"),
        ("upload new cv.pdf", 'upload "new cv.pdf"'),
        ("delete my work email", "forget my work email"),
        ("change my email to ada@new.example", "remember that my email is ada@new.example"),
    ],
)
async def test_the_step_that_was_meant_is_suggested_and_not_run(me, site, said, meant):
    result = await me.run(said, url=site.page(SHOP))
    assert result.status == "failed"
    assert f"Did you mean “{meant}”?" in result.answer
    assert await me.page.title() != "Paid"


@pytest.mark.parametrize("said", ["Checkout", "add Dune to my cart", "order some nails", "buy it", "book a table"])
async def test_nothing_is_suggested_that_the_page_cannot_do(me, site, said):
    answer = (await me.run(said, url=site.page(SHOP))).answer
    assert "Did you mean" not in answer
    assert "Without one I follow plain steps" in answer


async def test_a_secret_is_not_said_back_in_a_suggestion(me):
    assert "Did you mean" not in (await me.run("rememebr my password is hunter22x")).answer


async def test_a_routines_name_alone_suggests_running_it(me, site):
    await me.run("click Cart", url=site.page(SHOP))
    await me.run("save that as a routine called weekly shop")
    try:
        assert "Did you mean “run routine weekly-shop”?" in (await me.run("run Weekly shop")).answer
    finally:
        for file in Internals(me).means.profile.routines.iterdir():
            file.unlink()


async def test_a_control_is_opened_without_the_count_after_its_name(me, site):
    await me.run("Hi, open cart", url=site.page(SHOP))
    assert await me.page.title() == "Opened"


async def test_controls_of_one_name_are_offered_by_what_tells_them_apart(me, user, site):
    await me.run("click Add to cart", url=site.page(SHOP))
    first, second = user.questions[0].blanks[0].choices
    assert first.startswith("1. Small Moons") and second.startswith("2. The Salt Ledger")


async def test_a_form_that_an_empty_memory_cannot_fill_says_how_to_fill_the_memory(home, site):
    async with Assistant.open(home, headless=True, model="none") as newcomer:
        result = await newcomer.run("fill in the form", url=site.page('<form><input aria-label="Email"></form>'))
    assert "Tell me with “remember that …”" in result.answer


@pytest.mark.parametrize("said", ["Forget that", "forget what I just said"])
async def test_taking_back_a_step_costs_no_earlier_memory(me, site, said):
    await me.run("Remember that I collect thimbles")
    await me.run("type tea into Search", url=site.page(SHOP))
    answer = (await me.run(said)).answer
    assert "thimbles" in (await me.run("What do you remember?")).answer
    assert "Say “undo”" in answer
    await me.run("undo")


async def test_a_sites_own_chat_is_not_taken_for_the_assistants(me, site):
    result = await me.run("close the chat", url=site.page("<button>Close the chat</button>"))
    assert result.status == "failed"
    assert "Did you mean “click close the chat”?" in result.answer


@pytest.mark.parametrize("said", ["pay", "find me a cheap flight", "bake a cake", "clik it unless it is dear"])
def test_what_is_no_slip_is_not_respelled(said):
    assert respelled(said) is None


def test_a_slip_in_a_file_of_steps_is_named_with_its_correction(tmp_path):
    (steps := tmp_path / "steps.txt").write_text("go back\ntpye tea into Search\n")
    with pytest.raises(InputError, match=r"line 2.*Did you mean “type tea into Search”"):
        read_steps(steps)
