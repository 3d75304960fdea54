"""Finding the thing that a request is about, and then the way to do something to it."""

import pytest

from assistant.browser.parts import parts_of
from tests.planner.by_model.pages import table
from tests.support.inside import parts_in
from tests.support.judgement import GIVE_UP
from tests.support.scripted import Pick

NAV = """<nav><a href=/>Jobs</a> <a href=/settings>Settings</a> <a href=/out>Log out</a></nav>"""
STATES = "".join(f"<label><input type=radio name=state value={one}>{one}</label>" for one in ("Open", "Closed"))
JOB = f"""<title>Gate sags</title>{NAV}<h1>Gate sags</h1><dl><dt>Urgency<dd>3. Mild</dl>
<form method=post action=/send/owner><label>Owner <select name=owner><option>Per Lund<option>Oda Brandt</select></label>
  <button>Save owner</button></form>
<button aria-expanded=false onclick="m.hidden = false; this.ariaExpanded = true">Actions</button>
<ul id=m hidden><li><a href=/gate/edit>Edit</a><li><a href=/gate/hold>Hold</a></ul>
<button role=tab onclick="p.hidden = false; this.ariaSelected = true">Progress</button>
<div id=p hidden><form method=post action=/send/state><fieldset><legend>State</legend>{STATES}</fieldset>
  <label>Remark <textarea name=remark></textarea></label><button>Save</button></form></div>"""
EDIT = f"""<title>Edit job</title>{NAV}<form method=post action=/send/edit>
<label>Job title <input name=title value="Gate sags"></label><label>Supplier <input name=supplier value=Acme></label>
<label>Urgency <select name=urgency><option>3. Mild<option>1. Dire</select></label><button>Save</button></form>
<a href=/gate/delete>Delete job</a>"""
ASKING = """<title>Delete job</title><form method=post action=/send/delete>
<label><input type=checkbox name=sure>Yes, I am sure</label><button>Delete job</button></form>"""
SETTINGS = "<title>Settings</title><form method=post action=/send/account><button>Delete</button></form>"


@pytest.fixture
def jobs(site, user):
    user.decision = True
    for path, page in {"/gate": JOB, "/gate/edit": EDIT, "/gate/delete": ASKING, "/settings": SETTINGS}.items():
        site.page(page, path)
    rows = table("Job|Raised by", "<a href=/roof>Roof leaks</a>|Ulf", "<a href=/gate>Gate sags</a>|Siv", title="Jobs")
    return site.page(NAV + rows, "/")


@pytest.mark.parametrize(
    ("request_", "sent"),
    [
        ("Hand the gate job to Oda", "/send/owner owner=Oda Brandt"),
        ("Close the gate job", "/send/state state=Closed&remark="),
        ("Comment on the gate job that the hinge has come", "/send/state remark=the hinge has come"),
        ("ugh the gate has got worse. crank it up to dire", "/send/edit title=Gate sags&supplier=Acme&urgency=1. Dire"),
        ("Rename the gate job to Gate hangs low", "/send/edit title=Gate hangs low&supplier=Acme&urgency=3. Mild"),
        (
            "Change the supplier of the gate job to Ironworks",
            "/send/edit title=Gate sags&supplier=Ironworks&urgency=3. Mild",
        ),
        ("Just back from Tromsø. Could you delete the gate job?", "/send/delete sure=on"),
    ],
)
async def test_code_finds_the_form_on_the_things_own_pages(me, site, jobs, request_, sent):
    result = await me.run(request_, jobs)
    assert (result.status, [one.text for one in site.received()], result.model_calls) == ("done", [sent], 0), (
        result.answer
    )
    assert [one.path for one in site.arrivals if one.path in ("/settings", "/out", "/gate/hold")] == []


async def test_a_value_under_its_label_is_quoted_with_it(me, jobs):
    assert "“Urgency: 3. Mild”" in (await me.run("What urgency has the gate job?", jobs)).answer


async def test_a_thing_that_is_nowhere_is_not_replaced_by_one_that_is_met_on_the_way(me, model, site, jobs):
    model.script(GIVE_UP)
    result = await me.run("Delete the fence job", jobs)
    assert (result.status, site.received()) == ("failed", [])
    assert site.received("/settings"), "It did look around."


async def test_a_dialog_that_was_fetched_to_ask_is_not_the_deed(me, user, site):
    user.decision = True
    page = """<title>Shed rota</title><h1>Shed rota</h1>
    <button onclick="fetch('/ask', {method: 'POST'}).then(() => d.showModal())">Delete rota</button>
    <dialog id=d>Really delete it?
    <button onclick="fetch('/send', {method: 'POST'}); document.body.innerText = 'Deleted.'">OK</button></dialog>"""
    result = await me.run("Get rid of the shed rota", site.page(page))
    assert (result.status, len(site.received())) == ("done", 1)


async def test_a_name_never_goes_into_a_password_field(me, model, user, site):
    user.decision = True
    model.script(GIVE_UP)
    page = "<form method=post action=/send><label>Password <input type=password name=p></label><button>Save</button>"
    await me.run("Create a shelf for Holidays", site.page(page))
    assert (await me.page.input_value("input"), site.received()) == ("", [])


async def test_a_search_that_empties_the_list_is_taken_back(me, model, site):
    model.script(GIVE_UP)
    hide = "for (const row of document.querySelectorAll('tbody tr')) row.hidden = !row.innerText.includes(value)"
    page = f"""<input type=search aria-label=Search oninput="typed += value; {hide}"><script>var typed = ""</script>"""
    await me.run("Delete the fence job", site.page(page + table("Job|Raised by", "Roof|Ulf", "Gate|Siv", title="Jobs")))
    assert ("fence" in await me.page.evaluate("typed"), await me.page.input_value("input")) == (True, "")


async def test_a_row_that_says_there_are_none_is_no_record(me, site):
    await me.run(f"Go to {site.page('<table><thead><tr><th>Job<th>Day<tbody><tr><td colspan=2>Nothing found')}")
    assert (await parts_of(parts_in(me).browser.current, str)).lists == []


async def test_submit_it_sends_the_form_whose_box_was_ticked(me, site, jobs):
    await me.run("Click Progress, then tick Closed, then submit it", f"{site.url}/gate")
    assert [one.path for one in site.received()] == ["/send/state"]


async def test_nothing_is_deleted_for_a_verb_that_is_not_known(me, model, site, jobs):
    model.decide = lambda prompt, fields: Pick("Delete") if "Click “Delete" in prompt else None
    model.script(GIVE_UP)
    result = await me.run("Park the gate job", jobs)
    assert (result.status, site.received(), site.received("/gate/delete")) == ("failed", [], [])


@pytest.mark.parametrize(("reading", "sent"), [("Delete the whole", ["/send/delete"]), ("change one of", [])])
async def test_a_deletion_that_is_only_implied_is_not_made_if_the_model_reads_it_otherwise(
    me, model, site, jobs, reading, sent
):
    model.script(Pick(reading))
    await me.run("The gate job is a duplicate, it can go", jobs)
    assert [one.path for one in site.received()] == sent


async def test_an_email_address_goes_only_where_one_belongs(me, user, site):
    user.decision = True
    fields = "<label>Last name <input name=n></label><label>Email address <input name=e value=old@example.org></label>"
    page = site.page(f"<title>Account</title><form method=post action=/send>{fields}<button>Save</button></form>")
    result = await me.run("Update the account to use new@example.org", page)
    assert [one.text for one in site.received()] == ["/send n=&e=new@example.org"], result.answer
