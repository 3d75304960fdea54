import json
import zipfile

import pytest

from assistant import Assistant
from assistant.errors import InputError
from assistant.language.requests.steps import parse
from assistant.planner.memory_answers import from_memory_by_model
from assistant.planner.step_file import read_steps
from assistant.upkeep.backup import back_up
from tests.support.inside import parts_in, task_for
from tests.support.judgement import CHAT
from tests.support.scripted import Pick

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


ORDER = """<h1>Teapot</h1><label>Size <select><option>Small<option>Large</select></label>
<label>Note <input></label> <label><input type="checkbox" checked> Send me the newsletter</label>
<button onclick="document.title = 'Checkout'">Checkout</button>
<script>onkeydown = event => document.title = `Key ${event.key}`</script>"""
STATE = "[...document.querySelectorAll('select, input')].map(e => e.type == 'checkbox' ? e.checked : e.value)"


@pytest.fixture
def phrasings(me):
    yield me.profile.phrasings
    me.profile.phrasings.unlink(missing_ok=True)


async def test_everyday_wordings_go_by_the_page_and_by_the_step_before(me, site):
    await me.run("ok make it a large, and no newsletter pls", url=site.page(ORDER))
    await me.run("type Hi Sam into Note")
    await me.run("no, it's Hi Pam")
    assert await me.page.evaluate(STATE) == ["Large", "Hi Pam", False]
    assert "checkbox" not in (await me.run("Check the weather in Paris")).answer
    await me.run("check out")
    assert await me.page.title() == "Checkout"
    await me.run("Press e")
    assert await me.page.title() == "Key e"


async def test_an_address_is_opened_and_not_searched_for(me, site):
    address = site.page(ORDER)
    await me.run(f"take me to {address.removeprefix('http://')}")
    assert me.address == address


async def test_a_file_on_the_page_is_opened_and_not_taken_for_a_site(me, site):
    address = site.page("<ul><li ondblclick=\"document.title = 'Opened'\">shopping.txt</li></ul>")
    await me.run("open shopping.txt", url=address)
    assert (me.address, await me.page.title()) == (address, "Opened")


async def test_a_wish_about_the_page_is_a_step_and_no_memory(me, site):
    before = await me.memory.all()
    await me.run("I prefer large, and I don't want the newsletter", url=site.page(ORDER))
    assert await me.page.evaluate(STATE) == ["Large", "", False]
    assert await me.memory.all() == before


async def test_a_missing_field_amid_other_steps_changes_no_memory(me, site):
    before = await me.memory.all()
    result = await me.run("select Large from Size and change my email to shop@example.net", url=site.page(ORDER))
    assert (result.status, await me.memory.all()) == ("failed", before)


@pytest.mark.parametrize(("country", "day"), [("United Kingdom", "2097-04-03"), ("United States", "2097-03-04")])
async def test_a_date_in_figures_follows_the_users_country(home, monkeypatch, country, day):
    monkeypatch.setenv("LC_TIME", "en_US.UTF-8" if country == "United Kingdom" else "en_GB.UTF-8")
    async with Assistant.open(home, headless=True, model="none") as me:
        await me.memory.remember(f"my country is {country}")
        await me.run("I'm moving to 9 Mill Lane, Leeds on 03/04/2097")
        assert day in [memory.since for memory in await me.memory.all()]


async def test_a_detail_that_is_only_named_is_not_remembered(me):
    before = await me.memory.all()
    await me.run("don't forget my phone number")
    assert await me.memory.all() == before


async def test_a_guess_is_not_run_without_a_yes(me, site):
    result = await me.run("Pay", url=site.page(SHOP))
    assert (result.status, await me.page.title() == "Paid") == ("failed", False)
    assert "Did you mean “click Pay $14.99”?" in result.answer


async def test_a_yes_teaches_the_phrasing_which_is_backed_up_and_can_be_forgotten(home, site, tmp_path):
    asked = []

    async def agree(question):
        asked.append(question.text)
        return {"Choice": "untick Send me the newsletter"}

    async with Assistant.open(home, headless=True, model="none", ask=agree) as me:
        me.memory.private = True
        await me.run("nix the newsletter", url=site.page(ORDER))
        assert (await me.page.evaluate(STATE))[2] is False
        assert not me.profile.phrasings.exists()
        me.memory.private = False
        for _ in range(2):
            await me.run("nix the newsletter", url=site.page(ORDER))
            assert (await me.page.evaluate(STATE))[2] is False
        assert len(asked) == 2
        with zipfile.ZipFile(back_up(me.profile, tmp_path / "backup.zip")[0]) as backup:
            assert json.loads(backup.read("profile/phrasings.json")) == {
                "format": 1,
                "phrasings": {"nix {box}": "untick"},
            }
        await me.memory.remember("my nickname is Nix")
        await me.memory.forget((await me.memory.all())[0].id)
        assert "nix" not in me.profile.phrasings.read_text()


async def test_a_newer_file_of_phrasings_is_left_alone_and_stops_nothing(me, site, phrasings):
    phrasings.write_text(newer := '{"format": 2}')
    await me.run("make it a large", url=site.page(ORDER))
    assert (await me.page.evaluate(STATE))[0] == "Large"
    assert phrasings.read_text() == newer


async def test_a_model_settles_a_guess_with_one_narrow_question_or_leaves_it_to_the_planner(
    thinking_me, scripted_model, site
):
    (me, _), model = thinking_me, scripted_model
    model.script(Pick("Checkout"))
    result = await me.run("newsletter off thanks", url=site.page(ORDER))
    assert result.model_calls == 0
    result = await me.run("use the checkout button")
    assert (result.model_calls, await me.page.title()) == (1, "Checkout")
    model.script(Pick("None of these"), CHAT, "Bye for now.")
    assert (await me.run("done")).answer == "Bye for now."


@pytest.mark.parametrize(("likelihood", "is_answered"), [(0.9, True), (0.6, False)])
async def test_a_model_that_is_sure_answers_with_a_memory_and_never_in_its_own_words(
    thinking_me, scripted_model, likelihood, is_answered
):
    me, _ = thinking_me
    await me.memory.remember("my passport runs out in June 2031")
    await me.memory.remember("my passport is in the top drawer")
    scripted_model.script(Pick({"June 2031": likelihood, "None of these": 1 - likelihood}))
    answer = await from_memory_by_model(task_for(me, "when does my passport expire?"))
    assert answer == ("You told me: “my passport runs out in June 2031”" if is_answered else None)


async def test_words_that_may_choose_on_the_page_are_not_remembered_unasked(me, site):
    before = await me.memory.all()
    for said, wording in (("i take a large", "select Large from Size"), ("i hate newsletters", "untick Send me")):
        assert f"Did you mean “{wording}" in (await me.run(said, url=site.page(ORDER))).answer
    assert await me.memory.all() == before


async def test_putting_something_in_the_cart_fails_if_nothing_comes_of_the_click(me, site):
    result = await me.run("Put this in my cart", url=site.page("<h1>Teapot</h1><button>Add to cart</button>"))
    assert (result.status, "Nothing changed" in result.answer) == ("failed", True)


@pytest.mark.parametrize("said", ["Checkout", "add Dune to my cart", "order some nails", "book a table"])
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
        for file in parts_in(me).profile.routines.iterdir():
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
    assert "Did you mean “click Close the chat”?" in result.answer


def test_a_slip_in_a_file_of_steps_is_named_with_its_correction(tmp_path):
    (steps := tmp_path / "steps.txt").write_text("go back\ntpye tea into Search\n")
    with pytest.raises(InputError, match=r"line 2.*Did you mean “type tea into Search”"):
        read_steps(steps)
