"""Lists: reading, gathering, comparing, and the conditions that a chosen record must meet."""

import pytest

from assistant.browser.parts import Takes, parts_of
from assistant.events import Planned, Progressed
from assistant.planner.by_model.moves import gathering
from tests.planner.by_model.pages import cart, shop, table
from tests.support.inside import parts_in
from tests.support.judgement import GIVE_UP
from tests.support.scripted import Pick

WALKS = table(
    "Walk|Length|Takes|Fee", "Ridge|9 km|2 h 5 min|$4", "Marsh|950 m|3 h|$12", "Copse|1.2 km|50 min|$9", title="Walks"
)
BUNS = ("Sesame bun 2", "Rye bun 3", "Spelt bun 5")


async def test_a_page_is_read_as_lists_and_forms(me, site):
    form = """<form><label>Day <input type=date></label><label>Pace <select><option>Choose<option>Slow</select></label>
        <fieldset><legend>Dogs</legend><label><input type=radio name=d>Yes</label>
        <label><input type=radio name=d checked>No</label></fieldset><button>Go</button></form>"""
    menu = "<nav><ul><li><a href=/a>Home</a><li><a href=/b>Maps</a><li><a href=/c>Help</a></ul></nav>"
    await me.run(f"Go to {site.page(f'{menu}{WALKS}{form}<a href=/2>Next</a>')}")
    page = await parts_of(parts_in(me).browser.current, str)
    [walks], [form] = page.lists, page.forms
    assert walks.rows[1].cells == {"Walk": "Marsh", "Length": "950 m", "Takes": "3 h", "Fee": "$12"}
    assert [(slot.label, slot.takes, list(slot.options), slot.value) for slot in form.slots] == [
        ("Day", Takes.DAY, [], ""),
        ("Pace", Takes.OPTION, ["Slow"], ""),
        ("Dogs", Takes.OPTION, ["Yes", "No"], "No"),
    ]
    assert ([one.name for one in form.senders], page.next_page.name) == (["Go"], "Next")


@pytest.mark.parametrize(
    ("which", "walk"), [("cheapest", "Ridge"), ("quickest", "Copse"), ("nearest", "Marsh"), ("dearest", "Marsh")]
)
async def test_code_compares(me, site, which, walk):
    result = await me.run(f"Which is the {which} walk?", site.page(WALKS))
    assert [name for name in ("Ridge", "Marsh", "Copse") if name in result.answer] == [walk]
    assert (result.status, result.model_calls) == ("done", 0)


async def test_the_model_names_the_figure_only_where_several_could_decide(me, model, site):
    model.script(Pick("Takes"))
    assert "Copse" in (await me.run("Which is the shortest walk?", site.page(WALKS))).answer


async def test_a_comparison_is_a_table_of_the_pages_own_cells_with_links(me, site):
    page = table("Hut|Price", "<a href=/a>Alder</a>|120 EUR", "<a href=/b>Birch</a>|95 EUR", title="Huts")
    result = await me.run("Compare the huts for 2 people", site.page(page))
    assert f"| [Birch]({site.url}/b) | 95 EUR |" in result.answer
    assert "did not confirm a party of 2" in result.answer


@pytest.mark.parametrize(("most_pages", "found", "is_told"), [(10, "Tent 2b", False), (2, "Tent 1b", True)])
async def test_records_are_gathered_across_pages_and_a_cut_is_told(me, site, monkeypatch, most_pages, found, is_told):
    monkeypatch.setattr(gathering, "MOST_PAGES", most_pages)
    for n in range(3):
        rows = table("Tent|Price", f"Tent {n}a|$90", f"Tent {n}b|${50 - n}", f"Tent {n}c|$70", title="Tents")
        site.page(rows + f"<a href=/tents{n + 1}>Next</a>" * (n < 2), f"/tents{n}")
    result = await me.run("Which is the cheapest tent?", f"{site.url}/tents0")
    assert found in result.answer
    assert ("only the first 6 of a longer list" in result.answer) is is_told


async def test_the_checklist_shows_each_want_and_condition_and_is_ticked(me, site):
    events = [event async for event in me.stream("Put Fern and Cactus in my cart, under $15", site.page(shop()))]
    plans = [event.plan for event in events if isinstance(event, Planned | Progressed)]
    wants = tuple(f"Put {name} in my cart, under $15" for name in ("Fern", "Cactus"))
    assert [(plan.steps, plan.done) for plan in plans] == [((*wants, "Condition: under $15"), n) for n in (0, 1, 3)]
    assert (await cart(me), events[-1].result.model_calls) == ("Fern Cactus", 0)


@pytest.mark.parametrize(("plant", "status", "held"), [("Orchid", "failed", ""), ("Fern", "done", "Fern")])
async def test_a_ceiling_is_checked_against_the_thing_itself(me, site, plant, status, held):
    result = await me.run(f"Put the {plant} in my cart unless it is over $20", site.page(shop()))
    assert (result.status, await cart(me)) == (status, held), result.answer


@pytest.mark.parametrize(("plant", "status", "held"), [("Orchid", "failed", ""), ("Fern", "done", "Fern")])
async def test_code_checks_the_ceiling_on_a_plain_step(me, site, plant, status, held):
    result = await me.run(f"Click Add to cart for {plant} unless it is over $20", site.page(shop()))
    assert (result.status, await cart(me), result.model_calls) == (status, held, 0), result.answer


@pytest.mark.parametrize(("verdict", "held"), [("No", ""), ("Yes", "Fern")])
async def test_a_condition_that_code_cannot_check_is_asked_before_acting(me, model, site, verdict, held):
    model.script(Pick(verdict))
    await me.run("Put the Fern in my cart if it is hardy", site.page(shop()))
    assert await cart(me) == held


async def test_a_remembered_allergy_bears_on_a_choice_but_not_on_what_is_asked_for_by_name(me, site):
    await me.memory.remember("I am allergic to sesame")
    await me.run("Put the cheapest bun in my cart", site.page(shop(*BUNS)))
    assert await cart(me) == "Rye bun"
    await me.run("Put the sesame bun in my cart", site.page(shop(*BUNS)))
    assert await cart(me) == "Sesame bun"


@pytest.mark.parametrize(
    "request_",
    ["I'm allergic to sesame, put the cheapest bun in my cart", "Put the cheapest bun in my cart. I can't eat sesame."],
)
async def test_an_allergy_in_the_request_holds_though_nothing_is_learned(me, site, monkeypatch, request_):
    monkeypatch.setattr(type(parts_in(me)), "learns", False)
    await me.run(request_, site.page(shop(*BUNS)))
    assert await cart(me) == "Rye bun"


async def test_when_nothing_meets_a_remembered_ceiling_that_is_the_answer(me, site):
    await me.memory.remember("I never spend more than $1 on buns")
    result = await me.run("Put a bun in my cart", site.page(shop(*BUNS)))
    assert (result.status, await cart(me)) == ("failed", "")
    assert "Nothing there meets the condition" in result.answer


@pytest.mark.parametrize(("odds", "asks"), [((0.5, 0.45), True), ((0.9, 0.05), False)])
async def test_close_odds_between_records_are_the_users_to_settle(me, model, user, site, odds, asks):
    model.script(Pick(dict(zip(("Rye", "Spelt"), odds, strict=True))))
    user.answers = lambda question: {"Choice": question.blanks[0].choices[1]}
    await me.run("Put the bun in my cart", site.page(shop(*BUNS)))
    assert (bool(user.questions), await cart(me)) == (asks, "Spelt bun" if asks else "Rye bun")


async def test_with_nobody_to_settle_close_odds_nothing_is_changed(me, model, site):
    model.script(Pick({"Rye": 0.5, "Spelt": 0.45}))
    result = await me.run("Put the bun in my cart", site.page(shop(*BUNS)))
    assert (result.status, await cart(me)) == ("needs_input", "")
    assert "Rye" in result.answer and "Spelt" in result.answer


async def test_a_thing_that_is_not_in_the_list_is_not_replaced_by_another(me, model, site):
    model.script(GIVE_UP)
    result = await me.run("Put the Bonsai in my cart", site.page(shop()))
    assert (result.status, await cart(me)) == ("failed", "")
