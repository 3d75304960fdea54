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


@pytest.mark.parametrize("days", [("11/9/2026", "11/2/2026"), ("9.11.2026", "2.11.2026"), ("2025-11-02", "2026-11-02")])
async def test_a_day_finds_its_record_however_the_site_writes_it(me, site, days):
    rows = [f"{days[0]}|70.9", f"{days[1]}|70.7", "1 May 2026|71.1"]
    result = await me.run("What was my weight on 2 November 2026?", site.page(table("Date|Weight", *rows)))
    assert ("70.7" in result.answer, "70.9" in result.answer) == (True, False), result.answer


@pytest.mark.parametrize(("opener", "path"), [("Add to diary", "/meal/3"), ("Meals", "/log-meal/3")])
async def test_a_link_that_may_record_something_is_not_looked_in(me, site, opener, path):
    items = f"<div class=dropdown-menu role=menu hidden><a role=menuitem href={path}>Lunch</a></div>"
    menu = f"<div class=dropdown><button aria-haspopup=true aria-expanded=false>{opener}</button>{items}</div>"
    await me.run("Who cooked the lunch?", site.page(f"<title>Diary</title>{menu}"))
    assert site.received(path) == []


async def test_to_give_a_record_to_somebody_sets_its_assignee(me, site):
    page = form("Map freezes", "Summary <input name=s value='Map freezes'>", "Assignee <input name=a value=tomas>")
    result = await me.run("Give the bug about the map freezing to Priya instead", site.page(page))
    assert sent(site) == ["/send s=Map freezes&a=Priya"], result.answer


async def test_one_link_in_two_menus_is_no_choice(me, site):
    site.page("<title>Gone</title><p>Deleted.", "/events/1/delete")
    items = "<div class=dropdown-menu role=menu hidden><a role=menuitem href=/events/1/delete>Delete</a></div>"
    menus = (
        f"<div class=dropdown><button aria-haspopup=true onclick='nextSibling.hidden = false'>{name}</button>{items}</div>"
        for name in ("Options", "Tools")
    )
    result = await me.run("Delete the Canal Festival", listed(site, "".join(menus)))
    assert len(site.received("/events/1/delete")) == 1, result.answer


async def test_the_users_name_is_not_written_over_with_words_that_are_no_name(me, site):
    fields = ["First name <input name=f value=Ada>", "Last name <input name=l value=Byron>"]
    await me.run(
        "Bench press is getting easy. Put it up to 35 kg in my Winter routine",
        site.page(form("My preferences", *fields)),
    )
    assert await me.page.input_value("[name=f]") == "Ada"


async def test_the_same_page_in_another_language_is_not_looked_in(me, site):
    page = site.page(
        "<title>Club</title><nav><a href=/sv/home>Swedish</a> <a href=/en/boats>Boats</a></nav>", "/en/home"
    )
    await me.run("Who repaired the oar?", page)
    assert (site.received("/sv"), len(site.received("/en/boats")) > 0) == ([], True)


async def test_a_correction_is_not_entered_as_a_new_record(me, site):
    page = site.page(form("Add weight entry", "Weight <input name=w type=number>"))
    result = await me.run("Correct the weight from 79.2 to 70.2", page)
    assert (result.status, sent(site)) == ("failed", [])


async def test_how_much_of_something_is_no_price(me, site):
    page = site.page("<title>Cottage cheese</title><h1>Cottage cheese</h1><dl><dt>Protein<dd>11.5 g<dt>Fat<dd>4 g</dl>")
    assert "11.5" in (await me.run("how much protein in cottage cheese", page)).answer


async def test_the_best_of_a_list_that_has_none_of_the_questions_words_is_vetted(me, model, site):
    model.decide = judging([], accepted="Deadlift")
    page = site.page(table("Date|Kilos", "1 May 2031|79 kg", "2 May 2031|70 kg", title="Dashboard"))
    assert (await me.run("What is the heaviest deadlift?", page)).status == "failed"


async def test_what_nobody_else_may_see_is_made_private(me, site):
    page = form("New repository", "Name <input name=n required>", "<input type=checkbox name=p> Make it private")
    result = await me.run(
        "Create a repository called tax-papers. Nobody else should be able to see it.", site.page(page)
    )
    assert sent(site) == ["/send n=tax-papers&p=on"], result.answer


async def test_save_is_no_guess_at_how_to_delete(me, model, site):
    model.decide = lambda prompt, fields: Pick("Save") if "Click “Save”" in prompt else None
    save = """<button onclick="fetch('/send', {method: 'PUT'})">Save</button>"""
    result = await me.run("Remove the Canal Festival for good", listed(site, save))
    assert (result.status, site.received()) == ("failed", [])
