"""Sites that word things otherwise than the request, or keep them somewhere else."""

import pytest

from assistant.task.model_calls import choose, lettered
from tests.planner.by_model.pages import table
from tests.support.inside import parts_in, task_for
from tests.support.judgement import GIVE_UP
from tests.support.scripted import Fields, Pick

LOANS = table(
    "Tool|Who borrowed|Status|",
    *(f"{row}|<a href=/edit>edit</a>" for row in ("Rake|Oda|late", "Hoe|Per|back", "Saw|Ulf|late")),
    title="Loans",
)


def maker(thing):
    fields = "<label>Name <input name=name></label><button>Save</button>"
    return f"<title>New {thing}</title><form method=post action=/send/{thing}>{fields}</form>"


@pytest.fixture
def club(site):
    """Its first page offers to make two kinds of thing. A third is made in a section that does not name it."""
    for thing in ("invoice", "survey", "badge"):
        site.page(maker(thing), f"/new/{thing}")
    site.page("<title>History</title><p>Founded long ago.", "/history")
    site.page("<title>Members</title><a href=/new/badge>New badge</a>", "/members")
    sections = "<nav><a href=/history>History</a> <a href=/members>Members</a></nav>"
    return site.page(
        f"<title>Club</title>{sections}<a href=/new/invoice>New invoice</a> <a href=/new/survey>New survey</a>"
    )


async def test_the_sections_are_looked_through_for_the_kind_of_thing_to_make(me, user, site, club):
    user.decision = True
    result = await me.run("Make a badge called Helper", club)
    assert (result.status, [one.path for one in site.received()], result.model_calls) == ("done", ["/send/badge"], 0)


async def test_another_kind_of_thing_is_never_made_in_its_place(me, model, user, site, club):
    user.decision = True
    model.decide = lambda prompt, fields: None if fields else Pick("Click “New")
    model.script(GIVE_UP)
    result = await me.run("Make a playlist called Helper", club)
    assert (result.status, user.reviews, site.received()) == ("failed", [], [])


async def test_a_request_needs_no_verb_for_its_deed(me, user, site, club):
    user.decision = True
    await me.run('We could do with a survey for "Picnic"', club)
    assert [one.path for one in site.received()] == ["/send/survey"]


async def test_a_form_is_not_sent_without_a_figure_that_was_stated(me, model, user, site):
    user.decision = True
    model.script(GIVE_UP)
    result = await me.run("Create a survey called Picnic, with 40 places", site.page(maker("survey")))
    assert (result.status, site.received()) == ("failed", [])


async def test_a_figure_that_the_model_left_out_is_asked_about_alone(me, model, user, site):
    model.script(Pick("Seats"))
    page = maker("survey").replace("<button>", "<label>Seats <input name=seats required></label><button>")
    await me.run("Create a survey called Picnic, with 40 places", site.page(page))
    assert [one.value for one in user.reviews[0].values] == ["Picnic", "40"]


async def test_opening_a_menu_is_not_the_deed_and_choosing_its_item_is(me, user, site):
    user.decision = True
    items = "".join(
        f"""<button onclick="fetch('/send/{to}', {{method: 'POST'}})">As {to}</button>""" for to in ("read", "unread")
    )
    page = f"<button onclick='m.innerHTML = t.innerHTML'>Mark</button><div id=m></div><template id=t>{items}</template>"
    result = await me.run("Mark this letter as unread", site.page(f"<title>Letter</title>{page}"))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send/unread"])


@pytest.mark.parametrize(("question", "count"), [("How many loans are there?", "3"), ("How many loans are late?", "2")])
async def test_code_counts_the_records(me, site, question, count):
    result = await me.run(question, site.page(LOANS))
    assert (result.answer.split(",")[0], result.model_calls) == (count, 0)


async def test_a_count_is_not_given_without_a_word_that_the_list_lacks(me, model, site):
    model.script(GIVE_UP)
    assert (await me.run("How many damaged loans has Oda?", site.page(LOANS))).status == "failed"


async def test_a_question_about_a_column_is_answered_by_the_row_and_edits_nothing(me, site):
    result = await me.run("Who borrowed the hoe?", site.page(LOANS))
    assert ("Per" in result.answer, site.received("/edit")) == (True, [])


async def test_a_failed_purchase_is_not_followed_by_another(me, user, site):
    user.decision = True
    rows = (
        f"<li><b>{name}</b> <span>${price}</span> <button>Buy now</button>"
        for name, price in [("Hoe", 9), ("Saw", 4), ("Axe", 7)]
    )
    result = await me.run("Buy the cheapest tool", site.page(f"<ul>{''.join(rows)}</ul>"))
    assert (result.status, len(user.reviews)) == ("failed", 1)


async def test_a_small_model_stops_when_the_offered_moves_run_out(me, model, site, monkeypatch):
    monkeypatch.setattr(await parts_in(me).connection.model("navigator"), "is_small", True)
    result = await me.run("Rename the rake to Leaf rake", site.page("<p>Nothing here."))
    assert (result.status, model.prompts) == ("failed", [])


async def test_an_option_that_the_model_begins_to_write_out_counts_as_its_letter(me, model, monkeypatch):
    monkeypatch.setattr(model, "scripts_questions", True)
    model.script("None")
    assert await choose(task_for(me), lettered(["Oda", "None of these"]), 2) == [0, 1]


async def test_what_a_record_says_goes_along_to_the_site_that_is_named_next(me, model, user, site):
    site.page("<title>Gas bill</title><p>The gas bill of 61.40 is due on 9 May.", "/gas")
    letters = table("From|Letter", "Gasworks|<a href=/gas>Gas bill</a>", "Choir|<a href=/choir>Rehearsal</a>")
    site.page(maker("task").replace("Name", "Title"), "/tasks")
    model.script(Fields({"Title": "Pay 61.40 by 9 May"}))
    await me.run(
        f"Find the gas bill, and create a task at {site.other}/tasks to pay it by the due date", site.page(letters)
    )
    [value] = user.reviews[-1].values
    assert (value.value, value.source) == ("Pay 61.40 by 9 May", "the tab on 127.0.0.1")


async def test_a_new_thing_is_never_made_by_editing_another(me, model, user, site):
    user.decision = True
    model.script(GIVE_UP)
    fields = "<label>Title <input name=t value=Home></label><label>Text <textarea name=b>Welcome</textarea></label>"
    page = site.page(f"<form method=post action=/send>{fields}<button>Save</button></form>")
    result = await me.run('Start a new page called Sheds that says "Keep them locked."', page)
    assert (result.status, site.received(), await me.page.input_value("input")) == ("failed", [], "Home")


@pytest.mark.parametrize("request_", ["Summarise this page", "what's the upshot"])
async def test_a_small_model_sums_up_in_one_call(me, model, site, monkeypatch, request_):
    monkeypatch.setattr(await parts_in(me).connection.model("navigator"), "is_small", True)
    model.script("<page>\nThe weir is to be mended.</page>")
    result = await me.run(request_, site.page("<p>Work on the weir starts in May, and will take a year."))
    assert (result.answer, "starts in May" in model.prompts[0]) == ("The weir is to be mended.", True)
