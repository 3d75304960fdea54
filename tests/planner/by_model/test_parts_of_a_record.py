"""What belongs to the record that was asked about, and what only stands near it."""

import pytest

from tests.planner.by_model.pages import form, sent, table
from tests.planner.by_model.test_vetted_answers import judging
from tests.support.scripted import Pick

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


def poster(name, path):
    return f"<form method=post action={path}><button>{name}</button></form>"


def listed(site, inside):
    """A list of two events, of which the first has this on its page."""
    site.page(f"<title>Canal Festival</title><h1>Canal Festival</h1>{inside}", "/events/1")
    rows = ["<a href=/events/1>Canal Festival</a>|Wharf", "<a href=/events/2>Quiz Night</a>|Hall"]
    return site.page(table("Event|Place", *rows, title="Events"))


async def test_the_part_that_is_named_has_the_button(me, site):
    shifts = (
        f"<li><b>{name}</b> <span>{hours}</span>{poster('Sign up', f'/send/{name}')}"
        for name, hours in [("Morning", "9 to 1"), ("Afternoon", "1 to 5"), ("Evening", "5 to 9")]
    )
    result = await me.run("Put me down for the afternoon at the Canal Festival", listed(site, f"<ul>{''.join(shifts)}"))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send/Afternoon"]), result.answer


async def test_a_figure_is_read_with_the_rest_of_its_entry(me, model, site):
    entries = (
        f"<div class=entry><div class=a>{day} May</div><div class=b>{amount}</div><div class=c>{purpose}</div></div>"
        for day, amount, purpose in [(2, "448.00", "Tents"), (3, "175.00", "Bunting"), (4, "14.00", "Tea")]
    )
    model.decide = judging(["175.00"], accepted="Bunting")
    result = await me.run("How much did the Canal Festival spend on bunting?", listed(site, "".join(entries)))
    assert "“3 May · 175.00 · Bunting”" in result.answer


async def test_a_button_that_is_called_after_the_kind_of_record_is_not_the_deed(me, site):
    result = await me.run("Approve the Canal Festival request", listed(site, poster("Request", "/send")))
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_tick_with_no_words_approves(me, site):
    rows = (
        f"{name}|{hours}|" + poster("<i class='fa fa-check' style='padding: 8px'></i>", f"/send/{name}")
        for name, hours in [("Kirsty", 2), ("Jamal", 6)]
    )
    result = await me.run("Approve Jamal's hours", site.page(table("Name|Hours|", *rows)))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send/Jamal"]), result.answer


@pytest.mark.parametrize("name", ["Clone", "Unlink", "Suspend"])
async def test_a_link_that_does_a_deed_is_not_looked_in(me, site, name):
    await me.run(
        "Who judges the Canal Festival?", listed(site, "<nav><a href=/events/1/go>NAME</a></nav>".replace("NAME", name))
    )
    assert site.received("/events/1/go") == []


async def test_a_change_with_no_value_writes_no_comment(me, site):
    box = form("Canal Festival", "Comment <textarea name=c></textarea>").partition("</h1>")[2]
    result = await me.run("The Canal Festival is too loud, so turn it around", listed(site, box))
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_new_street_leaves_the_town(me, site):
    page = form("Nadia Petrova", "Address <textarea name=a>60 Canal Walk\nEastmere</textarea>")
    said = "Nadia's moved house. She's at 7 Poplar Court now, still in Eastmere. Could you update her record?"
    result = await me.run(said, site.page(page))
    assert [one.split() for one in sent(site)] == [["/send", "a=7", "Poplar", "Court", "Eastmere"]], result.answer


async def test_no_day_is_the_highest_value(me, site):
    rows = ["2 May 2031|Desks|Changed", "3 May 2031|Chairs|Added", "4 May 2031|Lamps|Added"]
    result = await me.run("Which deal has the highest value?", site.page(table("When|Deal|What", *rows)))
    assert result.status == "failed", result.answer


async def test_a_profile_is_known_by_its_address(me, site):
    site.page(form("Ada", "Phone <input name=p value='555 0101'>"), "/my/profile")
    site.page("<title>Box</title><p>Small box", "/my/box")
    page = site.page(
        "<title>Farm</title><nav><a href=/my/box>Subscription</a> <a href=/my/profile>Membership</a></nav>"
    )
    result = await me.run("my phone number's changed, it's 555 0168 now", page)
    assert (sent(site), site.received("/my/box")) == (["/send p=555 0168"], []), result.answer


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
