"""What only looks like the change that was asked for is not sent."""

import pytest

from tests.planner.by_model.pages import form, listed, poster, sent, table
from tests.support.scripted import Pick

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


async def test_a_button_that_is_called_after_the_kind_of_record_is_not_the_deed(me, site):
    result = await me.run("Approve the Canal Festival request", listed(site, poster("Request", "/send")))
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_change_with_no_value_writes_no_comment(me, site):
    box = form("Canal Festival", "Comment <textarea name=c></textarea>").partition("</h1>")[2]
    result = await me.run("The Canal Festival is too loud, so turn it around", listed(site, box))
    assert (result.status, sent(site)) == ("failed", [])


async def test_the_users_name_is_not_written_over_with_words_that_are_no_name(me, site):
    fields = ["First name <input name=f value=Ada>", "Last name <input name=l value=Byron>"]
    await me.run(
        "Bench press is getting easy. Put it up to 35 kg in my Winter routine",
        site.page(form("My preferences", *fields)),
    )
    assert await me.page.input_value("[name=f]") == "Ada"


async def test_a_correction_is_not_entered_as_a_new_record(me, site):
    page = site.page(form("Add weight entry", "Weight <input name=w type=number>"))
    result = await me.run("Correct the weight from 79.2 to 70.2", page)
    assert (result.status, sent(site)) == ("failed", [])


async def test_save_is_no_guess_at_how_to_delete(me, model, site):
    model.decide = lambda prompt, fields: Pick("Save") if "Click “Save”" in prompt else None
    save = """<button onclick="fetch('/send', {method: 'PUT'})">Save</button>"""
    result = await me.run("Remove the Canal Festival for good", listed(site, save))
    assert (result.status, site.received()) == ("failed", [])


async def test_what_nobody_else_may_see_is_made_private(me, site):
    page = form("New repository", "Name <input name=n required>", "<input type=checkbox name=p> Make it private")
    result = await me.run(
        "Create a repository called tax-papers. Nobody else should be able to see it.", site.page(page)
    )
    assert sent(site) == ["/send n=tax-papers&p=on"], result.answer


async def test_a_comment_alone_closes_nothing(me, site):
    box = form("Canal Festival", "Comment <textarea name=c></textarea>").partition("</h1>")[2]
    result = await me.run('Close the Canal Festival with the comment "All over".', listed(site, box))
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_namesake_outside_the_place_that_was_named_is_left_alone(me, site):
    bar = "<nav><a href=/users>Users</a></nav>"
    rows = (f"{name}|{poster('Delete', f'/send/{name}')}" for name in ("Tom", "Joy"))
    site.page(bar + table("Name|", *rows, title="Users"), "/users")
    site.page(f"<title>Racing</title>{bar}<h1>Racing</h1><p>Crews and regattas.", "/lists/racing/")
    page = site.page(f"<title>Club</title>{bar}<a href=/lists/racing/>Racing</a>")
    result = await me.run("Remove Tom from the racing list", page)
    assert (result.status, len(site.received("/users")), sent(site)) == ("failed", 1, [])


async def test_a_page_that_lacks_the_person_named_does_nothing_for_them(me, site):
    policy = "Policy <select name=p><option>Open<option>Approve</select>"
    site.page(form("Canal Festival settings", policy), "/events/1/settings")
    said = "Leo has asked to join the Canal Festival. Approve him."
    result = await me.run(said, listed(site, "<a href=/events/1/settings>Settings</a>"))
    assert (result.status, sent(site)) == ("failed", [])
