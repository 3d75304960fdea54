"""Questions whose answer is one fact of a record."""

import pytest

from tests.planner.by_model.judgements import judging
from tests.planner.by_model.pages import listed, table
from tests.support.scripted import Pick

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


async def test_a_figure_is_read_with_the_rest_of_its_entry(me, model, site):
    entries = (
        f"<div class=entry><div class=a>{day} May</div><div class=b>{amount}</div><div class=c>{purpose}</div></div>"
        for day, amount, purpose in [(2, "448.00", "Tents"), (3, "175.00", "Bunting"), (4, "14.00", "Tea")]
    )
    model.decide = judging(["175.00"], accepted="Bunting")
    result = await me.run("How much did the Canal Festival spend on bunting?", listed(site, "".join(entries)))
    assert "“3 May · 175.00 · Bunting”" in result.answer


async def test_no_day_is_the_highest_value(me, site):
    rows = ["2 May 2031|Desks|Changed", "3 May 2031|Chairs|Added", "4 May 2031|Lamps|Added"]
    result = await me.run("Which deal has the highest value?", site.page(table("When|Deal|What", *rows)))
    assert result.status == "failed", result.answer


async def test_a_question_after_opening_a_record_is_about_that_record(me, model, site):
    model.decide = judging(["a folding chair"], accepted="chair")
    page = listed(site, "<p>The gates open at noon.<p>Everyone needs a folding chair.")
    result = await me.run("Could you check Canal Festival and tell me what I'm meant to bring?", page)
    assert (result.status, "folding chair" in result.answer) == ("done", True), result.answer


async def test_the_only_passage_with_the_questions_verb_is_quoted_beside_the_models(me, model, site):
    model.decide = judging(["9 a.m."], accepted="")
    page = listed(site, "<p>Duty at the wharf, from 9 a.m.<p>Meetup by the bridge at 8:30 a.m.")
    result = await me.run("What time do we have to meet for the canal festival?", page)
    assert "8:30" in result.answer


@pytest.mark.parametrize(("odds", "is_taken"), [((0.45, 0.55), True), ((0.2, 0.8), False)])
async def test_the_nearer_meaning_decides_only_where_the_model_can_hardly_choose(me, model, site, odds, is_taken):
    def decide(prompt, fields):
        return Pick({"closed": odds[0], "None of these": odds[1]}) if "means “finished”" in prompt else None

    model.decide = decide
    rows = ["Pump|open|3 May 2031", "Hose|closed|1 May 2031", "Gate|open|4 May 2031"]
    result = await me.run("Which is the newest finished job?", site.page(table("Job|State|Day", *rows)))
    assert ("Hose" in result.answer) == is_taken, result.answer


@pytest.mark.parametrize("days", [("11/9/2026", "11/2/2026"), ("9.11.2026", "2.11.2026"), ("2025-11-02", "2026-11-02")])
async def test_a_day_finds_its_record_however_the_site_writes_it(me, site, days):
    rows = [f"{days[0]}|70.9", f"{days[1]}|70.7", "1 May 2026|71.1"]
    result = await me.run("What was my weight on 2 November 2026?", site.page(table("Date|Weight", *rows)))
    assert ("70.7" in result.answer, "70.9" in result.answer) == (True, False), result.answer


async def test_how_much_of_something_is_no_price(me, site):
    page = site.page("<title>Cottage cheese</title><h1>Cottage cheese</h1><dl><dt>Protein<dd>11.5 g<dt>Fat<dd>4 g</dl>")
    assert "11.5" in (await me.run("how much protein in cottage cheese", page)).answer


async def test_the_best_of_a_list_that_has_none_of_the_questions_words_is_vetted(me, model, site):
    model.decide = judging([], accepted="Deadlift")
    page = site.page(table("Date|Kilos", "1 May 2031|79 kg", "2 May 2031|70 kg", title="Dashboard"))
    assert (await me.run("What is the heaviest deadlift?", page)).status == "failed"


async def test_a_bare_figure_is_vetted_with_the_words_above_it(me, model, site):
    model.decide = judging(["750 MB"], accepted="Quota")
    page = listed(site, "<div>Role</div><div>Guest</div><div>Quota</div><div>750 MB</div>")
    result = await me.run("How many MB is the Canal Festival allowed to hold?", page)
    assert (result.status, "750" in result.answer) == ("done", True), result.answer


@pytest.mark.parametrize(("belief", "status"), [(0.3, "failed"), (0.6, "done")])
async def test_what_the_model_only_half_believes_is_no_answer(me, model, site, belief, status):
    copying = judging(["448.00"], accepted="")
    half = Pick({"Yes": belief, "No": 1 - belief})
    model.decide = lambda prompt, fields: half if prompt.endswith("Yes or No.") else copying(prompt, fields)
    result = await me.run("How much did the Canal Festival donate for bunting?", listed(site, "<p>Balance: 448.00"))
    assert (result.status, "448.00" in result.answer) == (status, True), result.answer


async def test_to_find_it_is_not_to_name_the_file_that_has_it(me, model, site):
    model.decide = judging(["4711"], accepted="4711")
    site.page("<title>shed.txt</title><h1>shed.txt</h1><p>The combination is 4711.", "/files/1")
    page = site.page(
        table("Name|Changed", "<a href=/files/1>shed.txt</a>|Monday", "<a href=/files/2>plan.txt</a>|Friday")
    )
    result = await me.run(
        "I'm locked out of the shed! I wrote the combination down in one of these files, can you find it?", page
    )
    assert (result.status, "4711" in result.answer) == ("done", True), result.answer


async def test_the_open_site_is_asked_about_what_was_not_done_here(me, site):
    page = site.page(table("Notes|Payment", "Car brakes|$184.50", "Boiler|$90.00", "Paint|$12.00"))
    result = await me.run("what did we pay to get the brakes done on the car?", page)
    assert "no record" not in result.answer


@pytest.mark.parametrize("said", ["what did we pay to get the brakes done on the car?", "When is our boiler serviced?"])
async def test_the_users_own_affairs_are_not_offered_to_a_search_engine(me, model, site, said):
    prompts = []
    model.decide = lambda prompt, fields: prompts.append(prompt)
    result = await me.run(said, site.page("<title>Budget</title><p>Loading"))
    assert (result.status, [one for one in prompts if "Search the web" in one]) == ("failed", [])
