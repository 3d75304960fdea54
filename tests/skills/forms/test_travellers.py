"""Each traveller's part of a form gets that person's details, and a payment shows its total and always asks."""

import pytest

from assistant import Assistant
from assistant.approval.prices import find_total
from assistant.events import Decision
from tests.support.web import User

KNOWN = (
    *("My name is Ines Valcourt", "My passport number is 19FV40021", "My date of birth is 2 May 1985", "I am vegan"),
    *("My husband is Tom Okafor", "Tom's passport number is A0492211", "My husband's passport expires on 3 June 2032"),
)


@pytest.fixture(scope="module")
async def couple(tmp_path_factory):
    user, home = User(), tmp_path_factory.mktemp("couple")
    async with Assistant.open(home, headless=True, model="none", approve=user.approve, ask=user.ask) as me:
        for fact in KNOWN:
            await me.memory.remember(fact)
        yield me, user


@pytest.fixture
def me(couple):
    return couple[0]


@pytest.fixture
def user(couple):
    couple[1].reset()
    return couple[1]


async def held(me):
    return await me.page.evaluate("[...document.querySelectorAll('input, select')].map(field => field.value)")


ASKED = "<label>First name <input></label><label>Passport no. <input></label><label>Meal <input></label>"
LAYOUTS = {
    "legends": "".join(f"<fieldset><legend>Traveller {n}</legend>{ASKED}</fieldset>" for n in (1, 2)),
    "bold titles": "".join(f"<div><b>Guest {n} of 2</b></div><div>{ASKED}</div>" for n in (1, 2)),
    "ordinals": f"<h3>Lead passenger</h3>{ASKED}<h3>Second passenger</h3>{ASKED}",
    "two kinds": f"<section><h3>Adult 1</h3>{ASKED}</section><section><h3>Child 1 (2-11)</h3>{ASKED}</section>",
    "no numbers": f"<h3>Adult</h3>{ASKED}" * 2,
    "own contact parts": "".join(f"<h2>Passenger {n}</h2><h3>Contact details</h3>{ASKED}" for n in (1, 2)),
    "labels": "".join(ASKED.replace("<label>", f"<label>Passenger {n} ") for n in (1, 2)),
    "names": "".join(ASKED.replace("<input", f"<input name='passengers[{n}][x]'") for n in (0, 1)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_each_part_gets_its_own_persons_details_and_no_gap_is_filled_from_another(me, user, site, layout):
    await me.run("Fill in this form for me and my husband", url=site.page(f"<form>{LAYOUTS[layout]}</form>"))
    assert await held(me) == ["Ines", "19FV40021", "vegan", "Tom", "A0492211", ""]
    assert not user.questions


async def test_the_travellers_take_the_parts_in_the_order_that_they_were_named(me, site):
    contact = "<h2>Contact details</h2><label>Full name <input></label>"
    await me.run("Fill in this form for Tom and me", url=site.page(f"<form>{LAYOUTS['legends']}{contact}</form>"))
    assert await held(me) == ["Tom", "A0492211", "", "Ines", "19FV40021", "vegan", "Ines Valcourt"]


async def test_a_form_for_one_person_knows_them_by_either_name_and_takes_no_remark_for_a_person(me, site):
    await me.memory.remember("Meal is best served hot")
    await me.run("Fill in this form for Tom", url=site.page(f"<form>{ASKED}</form>"))
    assert await held(me) == ["Tom", "A0492211", ""]
    await me.run("Fill in this form", url=site.page(f"<form>{ASKED}</form>"))
    assert await held(me) == ["Ines", "19FV40021", "vegan"]


async def test_a_page_for_the_second_passenger_alone_is_theirs_and_a_split_date_is_asked_once(me, user, site):
    def split(legend, years):
        ranges = {"Day": range(1, 32), "Month": range(1, 13), "Year": years}
        options = {name: "".join(f"<option>{n}" for n in numbers) for name, numbers in ranges.items()}
        lists = (f"<select required aria-label={name}><option>{own}</select>" for name, own in options.items())
        return f"<fieldset><legend>{legend}</legend>{''.join(lists)}</fieldset>"

    dates = split("Date of birth", range(1950, 2020)) + split("Passport expiry", range(2027, 2040))
    user.answers = {"Tom's date of birth": "9 July 1990", "Remember these answers": "Yes"}
    await me.run("Fill in this form for me and Tom", url=site.page(f"<form><h2>Passenger 2</h2>{dates}</form>"))
    assert await held(me) == ["9", "7", "1990", "3", "6", "2032"]
    assert [blank.name for blank in user.questions[0].blanks] == [*user.answers]
    assert "1985" in (await me.run("What is my date of birth?")).answer
    assert "1990" in (await me.run("What is my husband's date of birth?")).answer


async def test_a_traveller_who_was_not_named_is_asked_about_and_remembered_by_their_name(me, user, site):
    parts = "".join(f"<h2>Passenger {n}</h2>{ASKED.replace('<input', '<input required', 2)}" for n in (1, 2, 3))
    user.answers = {
        "Passenger 3's first name": "Noor",
        "Passenger 3's passport number": "NX5510772",
        "Remember these answers": "Yes",
    }
    await me.run("Fill in this form for me and Tom", url=site.page(f"<form>{parts}</form>"))
    assert (await held(me))[6:] == ["Noor", "NX5510772", ""]
    assert len(user.questions) == 1
    assert "NX5510772" in (await me.run("What is Noor's passport number?")).answer


@pytest.mark.parametrize(
    ("page", "total"),
    [
        ("Fare total €238.00|Total €300.80|Total per person: €150.40", "€300.80"),
        ("Total to pay|£1,204.50|Total taxes £80.00|Total savings £20", "£1,204.50"),
        ("Zwischensumme 980,00 €|Gesamtpreis 1.234,56 € inkl. 197,11 € MwSt.", "1.234,56 €"),
        ("Total for 2 passengers US$812.40 (includes US$96.10 of taxes)", "US$812.40"),
        ("Total CHF 1'250.00", "CHF 1'250.00"),
        ("Total à payer 1 234,56 €", "1 234,56 €"),
        ("Total (EUR)|412.60", "412.60 EUR"),
        ("Total $500 $450", "$450"),
        ("Grand total ₹1,24,500|Outbound total ₹60,000", "₹1,24,500"),
        ("合計 52,300円", "52,300円"),
        ("Total|(incl. taxes)|2 450 kr", "2 450 kr"),
        ("Total duration 2h 40m|Flights leave daily from every gate|€89", ""),
    ],
)
def test_the_total_is_the_whole_price_and_not_a_part_of_it(page, total):
    assert find_total(page.split("|")) == total


@pytest.mark.parametrize("button", ["Continue", "Finish", "Confirm"])
async def test_a_saved_card_is_never_charged_unasked_whatever_was_allowed_before(me, user, site, button):
    user.decision = Decision(approved=True, always=True)
    await me.run(f"Click {button}", url=site.page(f"<form method=post action=/x><button>{button}</button></form>"))
    pay = f"<button onclick=\"fetch('/send', {{method: 'POST'}})\">{button}</button>"
    user.reset()
    result = await me.run(f"Click {button}", url=site.page(f"<p>Total €412.60<p>Visa ending in 4242<p>{pay}"))
    assert (result.status, site.received()) == ("declined", [])
    assert [(review.stakes, review.total) for review in user.reviews] == [("payment", "€412.60")]
