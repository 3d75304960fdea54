"""A review says what will happen, and done means that it did."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from assistant.guard import after_sending

TOKEN = "Zx81qPm3v0LrT7aa91kQ"
POST = "const post = (body, to = '/send') => fetch(to, {method: 'POST', body: JSON.stringify(body)})"
CHECKOUT = f"""<main><h3>Delivering to</h3><div>Ben Ode</div><div>4 Mill Lane</div><a href=#>Change</a>
<div><div><a href=/1>Trowel</a><div>Qty: 1</div></div><div><del>$9.00</del> <b>$8.00</b></div></div>
<table><tr><td>Seed tray<td><input value=3 aria-label=Quantity><td>$6.00</table>
<dl><dt>Shipping<dd>$4.00<dt>Order total<dd>$18.00</dl>
<form method=post action=/send><input type=hidden name=csrf value={TOKEN}><button>Place order</button></form>
<h2>Customers also bought</h2><div><a href=/2>Wheelbarrow</a> <span>$70.00</span></div></main>"""
COMPOSE = """<form method=post action=/send><span>To</span> <ul><li>Sam Okafor <a href=#>×</a><li><input></ul>
<textarea name=to hidden>sam@example.org</textarea>
<div><label for=cc>Cc</label><div class=chips><span class=chip title=kim@example.org>Kim</span><input id=cc></div></div>
<label>Message <textarea name=body>Shall we meet?\nBring the seeds.</textarea></label><button>Send</button></form>"""
ROWS = """<table><tr><td>Lease.pdf<td><button aria-label=More onclick="d.showModal()">⋮</button>
<tr><td>Tax return.pdf<td><button aria-label=More onclick="d.showModal()">⋮</button></table>
<dialog id=d><p>Erase this file for good?</p><button onclick="d.close(); post({id: 2})">Delete</button></dialog>"""
COMMENT = "<label>Comment <textarea id=t></textarea></label><p id=s></p><dialog id=d></dialog>"


def details(review):
    return [(detail.kind, detail.text) for detail in review.details]


async def errands(me):
    return [memory.text for memory in await me.memory.all() if memory.kind == "errand"]


async def test_an_order_is_reviewed_answered_and_remembered_by_its_items(me, user, site):
    user.decision = True
    site.page("", "/send", status=303, headers={"Location": f"/thanks?token={TOKEN}"})
    result = await me.run("click Place order", site.page(CHECKOUT))
    assert details(user.reviews[0]) == [
        ("item", "1 × Trowel, $8.00"),
        ("item", "3 × Seed tray, $6.00"),
        ("charge", "$4.00"),
        ("delivery", "Ben Ode, 4 Mill Lane"),
    ]
    assert [value.field for value in user.reviews[0].technical] == ["Csrf"]
    assert TOKEN not in repr(user.reviews) + result.answer
    recalled = (await me.run("What did I order today?")).answer
    for said in (result.answer, recalled):
        assert "Ordered 1 × Trowel, $8.00; 3 × Seed tray, $6.00; total $18.00" in said
        assert "click" not in said.lower()


async def test_a_message_is_reviewed_with_its_recipients_and_what_it_replaces(me, user, site):
    user.decision = True
    result = await me.run('type "Shall we meet?" into Message, click Send and go back', site.page(COMPOSE))
    [review] = user.reviews
    assert details(review) == [("recipient", "Sam Okafor (sam@example.org)"), ("recipient", "Kim <kim@example.org>")]
    assert review.values[0].diff == ("  Shall we meet?", "- Bring the seeds.")
    assert result.answer.startswith("Sent to Sam Okafor (sam@example.org) and Kim")


async def test_a_dialog_is_reviewed_with_its_question_and_the_row_that_opened_it(me, user, site):
    user.decision = True
    result = await me.run("click the second More and click Delete", site.page(f"{ROWS}<script>{POST}</script>"))
    assert details(user.reviews[0]) == [("question", "Erase this file for good?"), ("record", "Tax return.pdf")]
    assert result.answer.startswith("Deleted “Tax return.pdf”")


@pytest.mark.parametrize(
    ("script", "answer", "status", "said"),
    [
        ("", "", "failed", "sent nothing"),
        ("s.innerText = 'Sent!'", "", "failed", "sent nothing"),
        ("post(t.value)", '{"data": null, "errors": [{"message": "Thread is locked"}]}', "failed", "Thread is locked"),
        ("post(t.value).then(() => (d.innerText = 'Could not save', d.showModal()))", "", "failed", "Could not save"),
        (
            "post(1, '/gone'); post(t.value).then(() => (s.innerText = t.value, fetch('/gone')))",
            "{}",
            "done",
            "Comment",
        ),
    ],
)
async def test_only_what_the_site_took_is_done_and_remembered(me, user, site, script, answer, status, said):
    user.decision, before = True, await errands(me)
    site.page(answer, "/send")
    site.page("", "/gone", status=404)
    page = site.page(f'{COMMENT}<button onclick="{script}">Send</button><script>{POST}</script>')
    result = await me.run('type "The upload failed" into Comment and click Send', page)
    assert (result.status, said in result.answer) == (status, True), result.answer
    assert len(await errands(me)) - len(before) == (status == "done")


async def test_a_next_page_that_refuses_under_a_plain_heading_is_not_done(me, user, site):
    user.decision = True
    site.page("<h1>Your booking</h1><p>Sorry, your card was declined.", "/send")
    result = await me.run("click Pay", site.page("<form method=post action=/send><button>Pay</button></form>"))
    assert (result.status, "card was declined" in result.answer) == ("failed", True), result.answer


async def test_a_delete_that_does_nothing_is_not_done(me, site):
    assert (await me.run("click Delete", site.page("<p>Old notes <button>Delete</button>"))).status == "failed"


async def test_a_missing_tip_does_not_fail_the_click_that_opened_a_dialog(me, site):
    site.page("", "/tip", status=404)
    page = site.page("<button onclick=\"d.showModal(); fetch('/tip')\">New</button><dialog id=d>Hello</dialog>")
    assert (await me.run("click New", page)).status == "done"


@pytest.mark.parametrize(
    ("header", "status"),
    [("Signed in as Bob.", "needs_input"), ("Hello, Ada King |", "done"), ("", "needs_input")],
)
async def test_being_logged_in_counts_only_for_the_account_that_was_named(me, site, header, status):
    page = site.page(f"<header>{header} <a href=/out>Log out</a></header><p>Ada wrote about lunch")
    assert (await me.run("log in as Ada", page)).status == status


async def test_a_switch_is_reviewed_with_its_card_and_is_no_memory(me, user, site):
    user.decision, before = True, await errands(me)
    switch = """<button role=switch aria-label=Public onclick="this.ariaChecked = true; post({id: 7, open: true})">o</button>"""
    cards = "".join(f"<div class=card><h4>{name}</h4><div>{switch}</div></div>" for name in ("Why not?", "Diary"))
    result = await me.run("click the second Public", site.page(f"{cards}<script>{POST}</script>"))
    [review] = user.reviews
    assert details(review) == [("record", "Diary")]
    assert [(value.field, value.value) for value in review.values] == [("Open", "yes")]
    assert ("Diary" in result.answer, await errands(me)) == (True, before)


async def test_the_same_errand_done_twice_in_one_second_is_remembered_twice(me, user, site, monkeypatch):
    monkeypatch.setattr(after_sending, "datetime", SimpleNamespace(now=lambda: datetime(2026, 3, 4, 9, 30)))
    page = site.page("<form method=post action=/send><label>Reading <input name=r></label><button>Send</button></form>")
    user.decision, before = True, await errands(me)
    for reading in (4810, 4811):
        await me.run(f"Type {reading} into Reading, then click Send", page)
    assert len(await errands(me)) == len(before) + 2


@pytest.mark.parametrize(("address", "status"), [("/delete/oar", "done"), ("/save/oar", "failed")])
async def test_a_missing_page_after_a_deletion_is_its_success(me, user, site, address, status):
    user.decision = True
    site.page("", address, status=302, headers={"Location": "/oar"})
    site.page("<h1>No such page</h1>", "/oar", status=404)
    result = await me.run("click OK", site.page(f"<form method=post action={address}><button>OK</button></form>"))
    assert result.status == status, result.answer
