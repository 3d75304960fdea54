"""The ways in which real applications lay out a change: drawn lists, stages, notes and documents."""

import pytest

from tests.planner.by_model.pages import form, sent, table

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")

SHOWS_ITS_CHOICE = "this.nextElementSibling.innerText = this.value"
OPENS = "this.nextElementSibling.hidden = false"
PICKS = "p.value = b.innerText = b.title = event.target.innerText; this.hidden = true"


def own_page(title, body):
    return f"<title>{title}</title><h1>{title}</h1>{body}"


async def test_a_drawn_list_has_the_caption_and_the_options_of_the_one_behind_it(me, site):
    drawn = f"""<div>Priority:</div><div><select id=p name=p hidden><option>Low<option>High</select><button id=b
    type=button role=combobox title=Low onclick="{OPENS}">Low</button><ul role=listbox hidden onclick="{PICKS}">
    <li role=option>Low<li role=option>High</ul></div>"""
    page = own_page("Stuck door", f"<form method=post action=/send>{drawn}<button>Save</button></form>")
    result = await me.run("Set the priority of the stuck door ticket to high", site.page(page))
    assert sent(site) == ["/send p=High"], result.answer


async def test_a_list_that_is_drawn_with_no_role_is_chosen_in(me, site):
    drawn = f'<select name=type hidden onchange="{SHOWS_ITS_CHOICE}"><option>hg<option>git</select><a href=#>hg</a>'
    page = form("New repository", "Name <input name=n>").replace("<button>", f"<div>{drawn}<svg></svg></div><button>")
    result = await me.run("Make me a new Git repo called gauges", site.page(page))
    assert sent(site) == ["/send n=gauges&type=git"], result.answer


async def test_a_hidden_list_beside_a_picture_is_no_control(me, site):
    await me.run("What does it say?", site.page("<p>Closed today.<select hidden><option>A</select><svg></svg>"))
    assert "Closed today" in (await me.run("read the page")).answer


async def test_a_blank_form_for_a_reminder_does_not_take_the_records_new_owner(me, site):
    owners = "<label>Owner <select name=o><option>Bo<option>Nina</select></label>"
    blank = (
        f"<form method=post action=/send/reminder><label>Subject <input name=s></label>{owners}<button>Save</button>"
    )
    site.page(own_page("Edit: Keeping a cat", f"<form method=post action=/send>{owners}<button>Save</button>"), "/edit")
    page = own_page("Keeping a cat", f"<a href=/edit>Edit</a>{blank}</form>")
    result = await me.run("Hand the ticket about keeping a cat over to Nina", site.page(page))
    assert sent(site) == ["/send o=Nina"], result.answer


async def test_a_deed_that_opens_the_records_form_is_saved_there(me, site):
    saving = "<form method=post action=/send><input type=hidden name=s value=resolved><button>Update ticket</button>"
    site.page(own_page("Update: Dripping tap", f"<label>Message <textarea></textarea></label>{saving}"), "/update")
    result = await me.run(
        "Resolve the dripping tap ticket", site.page(own_page("Dripping tap", "<a href=/update>Resolve</a>"))
    )
    assert (result.status, sent(site)) == ("done", ["/send s=resolved"]), result.answer


async def test_a_comment_is_not_sent_as_a_reply(me, site):
    for name in ("reply", "comment"):
        site.page(
            form("Update: Damp patch", "Message <textarea name=m></textarea>", action=f"/send/{name}"), f"/{name}"
        )
    page = own_page("Damp patch", "<a href=/reply>Reply</a> <a href=/comment>Comment</a>")
    result = await me.run('Add a comment to the damp patch ticket: "Survey approved"', site.page(page))
    assert sent(site) == ["/send/comment m=Survey approved"], result.answer


async def test_a_note_on_the_change_is_given_where_the_site_needs_one(me, site):
    fields = "Text <textarea name=t>Serviced in May.</textarea>", "Commit message <input name=c required>"
    result = await me.run('Add "The filter is new." to the Boiler page', site.page(form("Boiler", *fields)))
    assert [text.rpartition("&")[2] for text in sent(site)] == ["c=Update"], result.answer


async def test_an_item_joins_the_list_under_the_heading_that_is_named(me, site):
    text = "# Groceries\n- milk\n- oats\n\n# Hardware\n- nails"
    page = form("Shopping", f"Text <textarea id=t name=t>{text}</textarea>").replace("<form", "<form target=_blank")
    await me.run('Add "coffee" under groceries on the Shopping page', site.page(page))
    assert [text.split() for text in sent(site)] == [f"/send t={text}".replace("oats", "oats - coffee").split()]


async def test_a_figure_of_one_row_of_a_documents_table_is_replaced(me, site):
    text = "Plumber | 07700 900118\nRoofer | 07700 900567"
    site.page(form("Edit Tradespeople", f"Text <textarea name=t>{text}</textarea>"), "/edit")
    page = table("Trade|Phone", "Plumber|07700 900118", "Roofer|07700 900567", title="Tradespeople")
    result = await me.run("Change the roofer's number to 07700 900264", site.page(f"{page}<a href=/edit>Edit (e)</a>"))
    assert [one.split() for one in sent(site)] == [f"/send t={text}".replace("567", "264").split()], result.answer


async def test_a_time_goes_in_the_field_for_one(me, site):
    page = form("New appointment", "Time <input name=t>", "Reason <input name=r>")
    result = await me.run('Create an appointment called "Booster" at 14:30', site.page(page))
    assert sent(site) == ["/send t=14:30&r=Booster"], result.answer


async def test_a_message_is_sent_and_not_saved_whatever_the_button_is_called(me, site):
    page = form("Compose", "To <input name=to>", "Message <textarea name=m></textarea>")
    buttons = "<button name=b value=keep>Save conversation</button><button name=b value=go>Start conversation</button>"
    await me.run('Send bo@example.org a message: "Hello"', site.page(page.replace("<button>Save</button>", buttons)))
    assert sent(site) == ["/send to=bo@example.org&m=Hello&b=go"]


async def test_a_record_is_claimed_by_its_button(me, site):
    page = own_page("Printer jams", "<form method=post action=/send><button>Assign to me</button></form>")
    result = await me.run("Make the printer ticket mine", site.page(page))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send"]), result.answer


async def test_a_button_that_only_confirms_does_what_its_form_says(me, site):
    page = form("Honey extraction", "I am joining <select name=n><option>alone<option>with one more</select>")
    result = await me.run("Sign me up for the honey extraction", site.page(page.replace("Save", "Confirm")))
    assert (result.status, sent(site)) == ("done", ["/send n=alone"]), result.answer


async def test_a_form_in_stages_is_gone_through_to_its_end(me, site):
    onward = "this.parentNode.hidden = true; this.parentNode.nextElementSibling.hidden = false"
    next_ = f'<button onclick="{onward}">Next</button></div>'
    create = """<button onclick="fetch('/send', {method: 'POST', body: 'n=' + n.value})">Create</button>"""
    stages = f"""<div><label>Name <input id=n></label>{next_}<div hidden><label>Size <input value=10></label>{next_}
    <div hidden><p>Check these details.</p>{create}</div>"""
    result = await me.run('Create a shelf called "Tides"', site.page(own_page("New shelf", stages)))
    assert (result.status, sent(site)) == ("done", ["/send n=Tides"]), result.answer


async def test_a_count_in_a_link_is_not_the_record_of_that_number(me, site):
    box = "Comment <textarea name=c></textarea>"
    site.page(form("#4 Hose", box, action="/send/4"), "/closed")
    site.page(form("#1 Pump", box, action="/send/1"), "/issues/1")
    page = own_page("Issues", "<a href=/closed>1 Closed</a><p><a href=/issues/1>#1 Pump</a>")
    result = await me.run('comment on #1: "Seal ordered"', site.page(page))
    assert sent(site) == ["/send/1 c=Seal ordered"], result.answer


@pytest.mark.parametrize(
    ("request_", "buttons"),
    [
        ('Comment "Looks fine" on the printer ticket', ["Preview", "Close issue"]),
        ("Close the printer ticket that's assigned to me", ["Take"]),
    ],
)
async def test_the_only_button_that_is_left_may_be_for_another_deed(me, site, request_, buttons):
    buttons = "".join(f"<button name=b value={name[0]}>{name}</button>" for name in buttons)
    page = form("Printer jams", "Comment <textarea name=c></textarea>").replace("<button>Save</button>", buttons)
    result = await me.run(request_, site.page(page))
    assert result.status == "failed" and not any(one.endswith(("b=C", "b=T")) for one in sent(site)), result.answer


@pytest.mark.parametrize(
    ("request_", "text", "changed"),
    [
        ("On the Garden Club page the fee is now 25", "The Garden Club has 40 members.\nFee: 20", "Fee: 25"),
        ("On the Garden Club page the rent is now £120 a week", "Rent: £500 a month", "£500 a month"),
    ],
)
async def test_a_new_figure_replaces_only_its_like(me, site, request_, text, changed):
    await me.run(request_, site.page(form("Garden Club", f"Text <textarea name=t>{text}</textarea>")))
    afterwards = "".join(sent(site)) or await me.page.input_value("textarea")
    assert changed in afterwards and "25 members" not in afterwards
