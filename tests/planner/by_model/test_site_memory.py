"""What errands learn of a site, and what another agent's errands do not get."""

import threading
from functools import partial

import pytest

from assistant import Assistant
from assistant.core import Internals
from assistant.planner.ladder import carry_out
from assistant.task.authority import Caller
from tests.planner.by_model.pages import cart, shop, table
from tests.support.judgement import GIVE_UP
from tests.support.scripted import Pick
from tests.support.web import Reply

SHOW = "What have you learned of this site?"
NOTHING = "I have learned nothing of 127.0.0.1."


@pytest.fixture
def club(site, model):
    """Only a visit shows which of its pages has the moorings."""
    site.page(table("Boat|Mooring fee", "Tern|$40", "Gull|$55", "Skua|$70", title="Harbour"), "/harbour")
    model.decide = lambda *_: Pick("North")
    links = "".join(f"<a href=/{name}>{name}</a> " for name in ("South", "East", "West", "Upper", "Lower"))
    return site.page(f"<title>Club</title><nav>{links}<a href=/harbour>North</a></nav>", "/club")


async def learn(me, club):
    assert "$55" in (await me.run("How much is the mooring fee for Gull?", club)).answer


async def for_another_agent(me, user, request, address):
    work = partial(carry_out, address=address)
    return await Internals(me).run_for(Caller({"127.0.0.1"}), request, work, lambda _: None, user.approve, user.ask)


async def test_a_second_and_different_errand_takes_fewer_calls(me, model, club):
    await learn(me, club)
    calls = len(model.questions)
    result = await me.run("Which boat has the highest mooring fee?", club)
    assert "Skua" in result.answer
    assert result.model_calls < calls


@pytest.mark.parametrize("erasing", ["Erase the site memory", "Forget everything about Harbour"])
async def test_it_is_shown_holds_no_values_and_can_be_erased(me, user, club, erasing):
    await learn(me, club)
    shown = (await me.run(SHOW)).answer
    assert "Boat, Mooring fee" in shown and "Gull" not in shown
    assert await me.memory.all() == []
    await me.memory.remember("I love Harbour")
    user.answers = lambda question: {blank.name: "Forget it" for blank in question.blanks}
    erased = await me.run(erasing)
    assert (await me.run(SHOW)).answer == NOTHING, erased.answer


async def test_a_private_conversation_learns_nothing(club):
    async with Assistant.open(headless=True, private=True) as me:
        await learn(me, club)
        assert (await me.run(SHOW)).answer == NOTHING


async def test_another_agent_neither_adds_to_it_nor_gains_from_it(me, model, user, club):
    ask = partial(for_another_agent, me, user, "Which boat has the highest mooring fee?", club)
    calls = (await ask()).model_calls
    assert (await me.run(SHOW)).answer == NOTHING
    await learn(me, club)
    result = await ask()
    assert "Skua" in result.answer and result.model_calls == calls > 0
    assert (await for_another_agent(me, user, SHOW, club)).status in ("declined", "failed")


async def test_another_agent_learns_no_remembered_condition(me, model, user, site):
    await me.memory.remember("I am allergic to sesame")
    page = site.page(shop("Sesame bun 2", "Rye bun 3", "Spelt bun 5"))
    result = await for_another_agent(me, user, "Put the cheapest bun in my cart", page)
    assert await cart(me) == "Sesame bun"
    assert "allergic" not in f"{result} {model.questions}"


async def test_a_page_that_moves_to_a_private_host_by_itself_is_not_read_for_another_agent(me, model, user, site):
    asked, arrived = threading.Event(), threading.Event()
    site.page(lambda _: asked.wait(30) and Reply(""), "/wait")
    site.page(lambda _: arrived.set() or Reply(""), "/loaded")
    site.page("<p>The gate code is 8841.<img src=/loaded>", "/private")
    model.decide = lambda *_: asked.set() or (arrived.wait(30) and None)
    leave = "<script>onload = () => new Worker(URL.createObjectURL(new Blob([`fetch('${origin}/wait').then(() => postMessage(1))`]))).onmessage = () => location = '{other}/private'</script>"
    result = await for_another_agent(me, user, "What is the gate code?", site.page(f"<p>Ask at the gate.{leave}"))
    assert result.status == "declined"
    assert "8841" not in site.without_port(f"{result} {model.prompts} {model.questions}")


async def test_the_requests_words_go_to_a_search_engine_only_when_that_move_is_chosen(model, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_SEARCH_ENGINE", site.url + "/send?q={query}")
    async with Assistant.open(headless=True) as me:
        model.script(GIVE_UP)
        await me.run("How deep is Lake Orrin?")
        assert site.received() == []
        model.script(Pick("Search the web"), GIVE_UP)
        await me.run("How deep is Lake Orrin?")
    assert "lake orrin" in site.received()[0].text


async def test_an_errand_goes_to_the_site_that_the_user_calls_theirs(me, site):
    harbour = site.page(table("Boat|Mooring fee", "Tern|$40", "Skua|$70", "Gull|$55", title="Harbour"), "/harbour")
    await me.run("This site is my marina", harbour)
    result = await me.run("Which boat has the highest mooring fee at my marina?", f"{site.other}/elsewhere")
    await me.run("Forget my marina site")
    assert "Skua" in result.answer
