"""Other sites' markup, and the history, around a move from ELM to OAK."""

import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from assistant.language.requests.steps import parse
from tests.support.inside import parts_in

ELM = "12 Elm Street, Flat 2, Leeds LS1 4AB"
OAK = "3 Oak Road, York YO1 7HH"
HILL = "9 Hill Lane, Bath BA1 1AA"
SOON = date.today() + timedelta(40)
CORRECT = {"Address": "Correct it"}


def boxes(*labels, **values):
    return "".join(f"<p><label>{one} <input value='{values.get(one, '')}'></label>" for one in labels)


def form(html):
    return f"<form method=post action=/send>{html}<button>Save</button></form>"


PREFILLED = form(
    boxes("Street", "Flat", "Town", "Postcode", Street="12 ELM ST", Flat="2", Town="Leeds", Postcode="LS14AB")
)


@pytest.fixture
async def mover(me):
    for memory in await me.memory.all():
        await me.memory.forget(memory.id)
    with parts_in(me).database.writing() as connection:
        connection.execute("DELETE FROM decisions")
    await me.memory.remember(f"Address: {ELM}")
    return me


async def shown(me):
    return await me.page.eval_on_selector_all("input, textarea, select", "all => all.map(one => one.value)")


@pytest.mark.parametrize(
    ("html", "values"),
    [
        (
            boxes("Current address", "Previous address"),
            ["3 Oak Road, York, YO1 7HH", "12 Elm Street, Flat 2, Leeds, LS1 4AB"],
        ),
        (
            boxes("Former address", "City", "Postcode", "Address", "City", "Postcode"),
            ["12 Elm Street, Flat 2", "Leeds", "LS1 4AB", "3 Oak Road", "York", "YO1 7HH"],
        ),
        (
            "<input name=street><input name=city><input name=prevStreet><input name=prevCity>",
            ["3 Oak Road", "York", "12 Elm Street, Flat 2", "Leeds"],
        ),
        (
            f"<fieldset><legend>Bisherige Anschrift</legend>{boxes('Straße', 'Ort')}</fieldset>"
            f"<fieldset><legend>Neue Anschrift</legend>{boxes('Straße', 'Ort')}</fieldset>"
            "<label>Umzugsdatum <input type=date></label>",
            ["12 Elm Street, Flat 2", "Leeds", "3 Oak Road", "York", "2020-03-01"],
        ),
        (
            "".join(f"<h2>Previous address {n}</h2>{boxes('Street', 'Town')}" for n in (1, 2)),
            ["12 Elm Street, Flat 2", "Leeds", "", ""],
        ),
        (
            f"<h2>Your home</h2>{boxes('Street', 'Town')}<h2>If you have lived at your current address for less than"
            f" 3 years, give your previous address</h2>{boxes('Street', 'Town')}",
            ["3 Oak Road", "York", "12 Elm Street, Flat 2", "Leeds"],
        ),
    ],
)
async def test_previous_address_fields_get_the_old_one(mover, site, html, values):
    await mover.run(f"I moved to {OAK} on 1 March 2020")
    await mover.run("Fill in this form", url=site.page(form(html)))
    assert await shown(mover) == values


async def test_an_answer_about_the_previous_town_never_replaces_the_present_one(mover, user, site):
    user.answers = {"Previous street": "1 Bay Road", "Previous town": "Ayr", "Remember these answers": "Yes"}
    html = f"{boxes('Street', 'Town')}<h2>Previous address</h2>{boxes('Street *', 'Town *')}"
    await mover.run("Fill in this form", url=site.page(form(html)))
    assert await shown(mover) == ["12 Elm Street, Flat 2", "Leeds", "1 Bay Road", "Ayr"]
    assert "1 Bay Road, Ayr" in (await mover.run("What was my previous address?")).answer
    assert "Ayr" not in (await mover.run("Where do I live?")).answer


async def test_a_planned_address_is_used_only_when_asked_for_and_can_be_put_off_or_cancelled(mover, user, site):
    page = site.page(form(f"<h2>Add a new address</h2>{boxes('Street', 'Flat', 'Town')}"))
    await mover.run(f"From {SOON}, my address is {HILL}")
    await mover.run("Fill in this form", url=page)
    assert await shown(mover) == ["12 Elm Street", "Flat 2", "Leeds"]
    await mover.run("Fill in this form with my new address", url=page)
    assert await shown(mover) == ["9 Hill Lane", "", "Bath"]
    await mover.run("Update to my new address", url=site.page(PREFILLED))
    assert await shown(mover) == ["9 Hill Lane", "", "Bath", "BA1 1AA"]
    await mover.run(f"The move is postponed to {SOON + timedelta(7)}")
    assert str(SOON + timedelta(7)) in (await mover.run("When am I moving?")).answer
    await mover.run("Cancel my move")
    assert ([memory.value for memory in await mover.memory.all()], user.questions) == ([ELM], [])


@pytest.mark.parametrize(("request_", "offers"), [("Fill in this form", 1), ("Update my address", 0)])
async def test_a_prefilled_old_address_is_replaced_whole(mover, user, site, request_, offers):
    user.answers, user.decision = CORRECT, True
    await mover.run(f"I moved to {OAK}")
    await mover.run(request_, url=site.page(PREFILLED))
    assert await shown(mover) == ["3 Oak Road", "", "York", "YO1 7HH"]
    await mover.run("Submit it")
    assert (len(user.questions), len(site.received())) == (offers, 1)


async def test_an_offer_that_was_refused_is_not_made_again(mover, user, site):
    user.answers = {"Address": "Leave it"}
    await mover.run(f"I moved to {OAK}")
    await mover.run("Fill in this form and submit it", url=site.page(PREFILLED))
    assert (len(user.questions), (await shown(mover))[0]) == (1, "12 ELM ST")


@pytest.mark.parametrize(
    "html",
    [
        boxes("Street", "Town", Street="14 Elm Street", Town="Leeds"),
        f"<h2>Previous address</h2>{boxes('Street', 'Town', Street='12 Elm Street', Town='Leeds')}",
        boxes("Street", "Town", Street="3 Oak Rd", Town="York"),
    ],
)
async def test_no_offer_is_made_for_an_address_that_is_not_out_of_date(mover, user, site, html):
    await mover.run(f"I moved to {OAK}")
    await mover.run("Fill in this form", url=site.page(form(html)))
    assert user.questions == []


async def test_only_what_was_approved_counts_and_the_history_holds_no_address(mover, user, site):
    await mover.run("My work address is 1 Mill Lane, Hull")
    page = site.page(form(boxes("Street", "Town")))
    await mover.run("Fill in this form and submit it", url=page)
    user.decision = True
    await mover.run("Fill in this form with my work address and submit it", url=page)
    assert (await mover.run("Which sites have my address?")).answer.startswith("No site")
    assert (await mover.run("Who has my work address?")).answer.startswith("1 site")
    await mover.run("Fill in this form and submit it", url=page)
    await mover.run(f"I moved to {OAK}")
    assert (await mover.run("Which sites still have my old address?")).answer.startswith("1 site")
    assert "Elm" not in str([tuple(row) for row in parts_in(mover).database.rows("SELECT * FROM decisions")])


async def test_ahead_of_a_move_the_advice_leads_to_the_new_address(mover, user, site):
    user.decision = True
    empty = site.page(form(boxes("Street", "Flat", "Town")))
    await mover.run("Fill in this form and submit it", url=empty)
    await mover.run(f"From {SOON}, my address is {HILL}")
    for request in ("Which sites have my old address?", "Update my address"):
        advised = re.findall("say “(.+?)”", (await mover.run(request, url=empty)).answer, re.I)[-1]
        await mover.run(advised)
        assert await shown(mover) == ["9 Hill Lane", "", "Bath"]


async def test_sites_that_have_an_email_or_a_phone_number_are_listed_too(mover, user, site):
    user.decision = True
    await mover.run("My email is a@b.co and my phone is +44 20 7946 0000")
    await mover.run("Fill in this form and submit it", url=site.page(form(boxes("Email", "Phone"))))
    await mover.run("My email is now c@d.co")
    for detail, answer in {"phone number": "1 site", "old email": "1 site", "new email": "No site"}.items():
        assert (await mover.run(f"Which sites have my {detail}?")).answer.startswith(answer)


async def test_decisions_that_point_at_no_memory_are_judged_by_their_fields_and_dates(mover):
    def decided(site, *fields, approved=True):
        with parts_in(mover).database.writing() as connection:
            connection.execute(
                "INSERT INTO decisions (at, site, action, stakes, destinations, fields, approved, reason)"
                " VALUES (?, ?, 'Send', 'send', ?, ?, ?, '')",
                (datetime.now(UTC).isoformat(), site, json.dumps([site]), json.dumps(fields), approved),
            )

    decided("gas.example", "Name", "Address line 1", "Postcode")
    decided("told.example", "Street")
    decided("office.example", "Work address")
    decided("news.example", "Email address")
    decided("declined.example", "Street", approved=False)
    await mover.run(f"I moved to {OAK}")
    decided("told.example", "Street")
    answer = (await mover.run("Which sites have my old address?")).answer
    assert answer.startswith("1 site has your old address:\n- gas.example")


@pytest.mark.parametrize(
    ("said", "skill"),
    [
        ("What websites still have my previous address on file?", "sites_with"),
        ("Where do I need to update my address?", "sites_with"),
        ("Where have I used my email address?", "sites_with"),
        ("Where did I live before?", "recall"),
        ("We're not moving after all", "cancel_move"),
        ("I moved in on 3 March 2020", "set_moving_day"),
        ("Change my moving date to next Friday", "set_moving_day"),
        ("Correct my address to 3 Oak Road, York", "correct_address"),
        ("Update my address and save it", "save_address"),
        ("Please change my address on this site", "update_address"),
    ],
)
def test_wordings(said, skill):
    assert [step.skill for step in parse(said)] == [skill]


async def test_a_page_with_the_old_address_says_so_on_arrival_and_in_the_review(mover, user, site):
    await mover.run(f"I moved to {OAK}")
    assert "old address" in (await mover.run(f"Go to {site.page(PREFILLED)}")).answer
    await mover.run("Click Save")
    assert "old address" in " ".join(user.reviews[-1].notes)


async def test_a_move_abroad_changes_the_country_and_empties_the_state(mover, site):
    await mover.run("My address is 31 Cedar Road, Apt 4, Tacoma, WA 98402")
    await mover.run(f"I moved to {OAK}")
    html = boxes("Street", "City", Street="31 Cedar Rd #4", City="Tacoma") + (
        "<label>State <select><option value=''>Choose<option selected>Washington<option>Oregon</select></label>"
        "<label>Country <select><option selected>United States<option>United Kingdom</select></label>"
    )
    await mover.run("Update my address", url=site.page(form(html)))
    assert await shown(mover) == ["3 Oak Road", "York", "", "United Kingdom"]


async def test_billing_and_delivery_are_corrected_after_one_offer(mover, user, site):
    user.answers = CORRECT
    await mover.run(f"I moved to {OAK}")
    block = boxes("House number", "Street", "Town", Street="Elm St", Town="Leeds", **{"House number": "12"})
    await mover.run("Fill in this form", url=site.page(form(f"<h2>Billing</h2>{block}<h2>Delivery</h2>{block}")))
    assert (await shown(mover), len(user.questions)) == (["3", "Oak Road", "York"] * 2, 1)


async def test_changing_the_address_on_a_page_remembers_it_too(mover, site):
    await mover.run(f"Change my address to {OAK}", url=site.page(PREFILLED))
    assert await shown(mover) == ["3 Oak Road", "", "York", "YO1 7HH"]
    assert [memory.value for memory in await mover.memory.all()] == [OAK]


@pytest.mark.parametrize(("status", "reply"), [(422, "No."), (200, "<h1>Your address could not be saved</h1>")])
async def test_a_site_that_refuses_the_new_address_still_has_the_old_one(mover, user, site, status, reply):
    user.decision = True
    taking = site.page(form(boxes("Street", "Town")))
    site.page(reply, "/refuse", status=status)
    refusing = site.page(form(boxes("Street", "Town")).replace("/send", "/refuse"))
    await mover.run("Fill in this form and submit it", url=taking)
    await mover.run(f"I moved to {OAK}")
    assert (await mover.run("Fill in this form and submit it", url=refusing)).status == "failed"
    assert (await mover.run("Which sites have my old address?")).answer.startswith("1 site")
    await mover.run("Fill in this form and submit it", url=taking)
    assert (await mover.run("Which sites have my old address?")).answer.startswith("No site")
