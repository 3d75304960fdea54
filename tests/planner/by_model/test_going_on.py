"""An errand that takes more than one deed, or that has to come back from a false start."""

import pytest

from tests.planner.by_model.pages import form, sent, shop, table
from tests.support.scripted import Pick

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")
MAIL = """<title>New message</title><form method=post action=/send><label>To <input name=to></label>
<label>Subject <input name=subject></label><label>Message <textarea name=body></textarea></label>
<button>Send</button><button formaction=/send/draft>Save</button></form>"""
FILES = """<title>Files</title><button onclick="make()">New folder</button><ul id=files>
<li><b>oars.txt</b> <span>3 May</span><li><b>ropes.txt</b> <span>4 May</span><li><b>sails.txt</b> <span>5 May</span></ul>
<script>const post = (body) => fetch("/send", {method: "POST", body});
async function make() {
  await post("made");
  files.insertAdjacentHTML("beforebegin", '<input id=box aria-label=Name value="Untitled">');
  box.focus();
  box.onkeydown = (event) => event.key === "Enter" && post(box.value).then(() => box.replaceWith(box.value));
}</script>"""


@pytest.fixture
def jobs(site):
    names = {"roof": "Roof leaks", "gate": "Gate sags", "latch": "Gate latch sticks"}
    for key, name in names.items():
        pin = f"<form method=post action=/send/{key}><button>Pin</button></form>"
        site.page(f"<title>{name}</title><h1>{name}</h1>{pin}", f"/{key}")
    return site.page(table("Job|Owner", *(f"<a href=/{key}>{name}</a>|Ulf" for key, name in names.items())))


@pytest.mark.parametrize(
    ("request_", "pinned"),
    [("Pin the roof job and the latch job", ["roof", "latch"]), ("Pin both of the gate jobs", ["gate", "latch"])],
)
async def test_each_of_several_records_gets_the_deed(me, site, jobs, request_, pinned):
    result = await me.run(request_, jobs)
    assert (result.status, [one.path for one in site.received()]) == ("done", [f"/send/{key}" for key in pinned])


async def test_it_is_the_record_that_was_opened_last_and_not_the_one_that_was_changed_before(me, site, jobs):
    result = await me.run(f"Pin the roof job, then go to {site.url}/latch, then pin it", jobs)
    assert [one.path for one in site.received()] == ["/send/roof", "/send/latch"], result.answer


async def test_what_the_site_makes_under_its_own_name_is_renamed_and_made_only_once(me, site):
    result = await me.run("Make a folder called Charts", site.page(FILES))
    assert (result.status, sent(site)) == ("done", ["/send made", "/send Charts"]), result.answer


async def test_a_text_that_the_first_form_has_no_room_for_is_added_next(me, site):
    site.page(form("Tides", "Text <textarea name=t></textarea>", action="/send/text"), "/send/new")
    page = form("New note", "Title <input name=n>", "Tags <input name=tags>", action="/send/new")
    result = await me.run('Create a note called Tides that says "Low at six."', site.page(page))
    assert sent(site) == ["/send/new n=Tides&tags=", "/send/text t=Low at six."], result.answer


async def test_what_is_added_to_a_page_of_text_is_no_new_record(me, site):
    site.page(form("Jobs for the boat", "Text <textarea name=t>Sweep</textarea>"), "/jobs")
    page = "<a href=/jobs>Jobs for the boat</a>" + form("Notes", "New folder <input name=f>", action="/send/folder")
    result = await me.run('Add "Oil the gate" to my jobs for the boat.', site.page(page))
    assert sent(site) == ["/send t=Sweep\r\nOil the gate"], result.answer


async def test_an_edit_that_opens_the_wrong_field_is_cancelled_and_the_next_is_tried(me, model, site):
    def editor(name, control):
        shown = f"<form method=post action=/send>{control}<button>Save</button>"
        shown += "<button type=button onclick=this.form.remove()>Cancel</button></form>"
        return f"<button onclick=\"o.innerHTML = '{shown}'\">{name}</button>"

    title = editor("Edit", "<input aria-label=Title name=title value=Roof>")
    body = editor("Edit entry", "<textarea aria-label=Markdown name=body>It drips.</textarea>")
    page = f"<title>Roof leaks</title><h1>Roof leaks</h1>{title}<p>It drips.</p>{body}<div id=o></div>"
    model.script(Pick("Click “Edit”"))
    result = await me.run('Set the description of the roof job to "It pours."', site.page(page))
    assert (result.status, sent(site)) == ("done", ["/send body=It pours."]), result.answer


@pytest.mark.parametrize(
    ("request_", "text"),
    [
        ("Remove the line about the pump from the kit page", "Oars\r\nRope, tar, twine\r\nThe code is 41."),
        ("Take oars off the kit page", "Rope, tar, twine\r\nFix the pump soon.\r\nThe code is 41."),
        (
            'Remove "soon" from the third line of the kit page',
            "Oars\r\nRope, tar, twine\r\nFix the pump.\r\nThe code is 41.",
        ),
        ("Remove the word tar from the kit page", "Oars\r\nRope, twine\r\nFix the pump soon.\r\nThe code is 41."),
        (
            "The code is 58 now, so update the kit page",
            "Oars\r\nRope, tar, twine\r\nFix the pump soon.\r\nThe code is 58.",
        ),
        ('Replace everything on the kit page with "Sold."', "Sold."),
    ],
)
async def test_a_part_of_a_text_is_cut_or_replaced_and_the_rest_stays(me, site, request_, text):
    field = "Text <textarea name=t>Oars\nRope, tar, twine\nFix the pump soon.\nThe code is 41.</textarea>"
    result = await me.run(request_, site.page(form("Kit", field)))
    assert (result.status, sent(site)) == ("done", [f"/send t={text}"]), result.answer


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (
            'Email bo@example.org and cy@example.org, subject Tides, text "Low at six."',
            "/send to=bo@example.org, cy@example.org&subject=Tides&body=Low at six.",
        ),
        (
            'Email bo@example.org saying "Low at six." Use Tides as the subject, but don\'t send it yet.',
            "/send/draft to=bo@example.org&subject=Tides&body=Low at six.",
        ),
    ],
)
async def test_a_message_goes_to_everybody_named_or_stays_a_draft(me, site, request_, message):
    result = await me.run(request_, site.page(MAIL))
    assert (result.status, sent(site)) == ("done", [message]), result.answer


@pytest.mark.parametrize(
    ("label", "state", "change"), [("Allow comments", "checked", "/send "), ("Disable comments", "", "/send box=on")]
)
async def test_a_box_is_set_by_what_it_is_for(me, site, label, state, change):
    page = form("Regatta", f"<input type=checkbox name=box {state}> {label}")
    await me.run("The regatta is over, so people shouldn't be able to comment on that post any more", site.page(page))
    assert sent(site) == [change]


async def test_no_field_is_written_over_on_a_guess(me, site):
    result = await me.run(
        'Set the motto of the club page to "Pull"', site.page(form("Club", "Heading <input value=Us>"))
    )
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_form_that_does_not_show_the_record_is_not_used_for_it(me, site):
    site.page(form("Move Harbour", "Title <input name=t value=Harbour>"), "/other")
    result = await me.run("Rename the kit page to Gear", site.page("<title>Kit</title><a href=/other>Edit</a>"))
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_button_that_only_unfolds_a_menu_has_not_done_the_deed(me, site):
    unfold = "this.ariaExpanded = true; m.hidden = false"
    item = "<form id=m hidden method=post action=/send><button>Add to my own favourites</button></form>"
    page = f'<h1>Spruce oar</h1><button aria-expanded=false onclick="{unfold}">Add to favourites</button>{item}'
    result = await me.run("Add the spruce oar to my favourites", site.page(page))
    assert (result.status, len(sent(site))) == ("done", 1)


async def test_an_editor_in_a_frame_that_a_script_wrote_takes_the_text(me, site):
    write = "f.contentDocument.write('<body contenteditable aria-label=Text><p><br>'); f.contentDocument.close()"
    editor = f"""<iframe id=f src='javascript:""'></iframe><input type=hidden name=b id=b><script>{write}</script>"""
    page = f"""<title>New post</title><form method=post action=/send onsubmit="b.value = f.contentDocument.body.innerText.trim()">
        <label>Title <input name=t></label>{editor}<button>Save</button></form>"""
    await me.run('Create a post called Tides with the text "Low at six."', site.page(page))
    assert sent(site) == ["/send t=Tides&b=Low at six."]


async def test_code_multiplies_a_price(me, site):
    result = await me.run("How much would three copies of Fern cost?", site.page(shop()))
    assert "36" in result.answer.partition("together")[0]


async def test_the_address_behind_a_name_answers_for_it(me, site):
    page = "<title>Tide tables</title><h1>Tide tables</h1><p>From <a href=mailto:siv@example.org>Siv</a>"
    assert (
        "siv@example.org" in (await me.run("What email address did the tide tables come from?", site.page(page))).answer
    )
