"""Searching for a trip, in many wordings and on other forms than the practice airline's."""

from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from assistant.language.requests.steps import parse
from assistant.language.requests.trips import read_trip
from tests.guard.test_planted import obey
from tests.support.web import NAME

TUESDAY = date(2027, 3, 2)


def in_days(count):
    """Not a constant, as midnight may come between collecting the tests and running them."""
    return date.today() + timedelta(count)


def trip_of(request):
    [step] = parse(request)
    assert step.skill == "search_trips"
    return read_trip(step.arguments["trip"], TUESDAY)


@pytest.mark.parametrize(
    ("said", "origin", "days", "back", "party"),
    [
        ("Search for flights to Lisbon next Friday for me and Sam", "", [5, 12], None, ["me", "sam"]),
        ("find flights to Lisbon on Friday for two", "", [5], None, ["me", ""]),
        ("Find me a flight from New York to Lisbon tomorrow", "New York", [3], None, ["me"]),
        ("search flights to Lisbon from my home airport on 9 March for me and my wife", "", [9], None, ["me", "wife"]),
        ("Look for return flights to Lisbon this Friday, back on Sunday, for 2 adults", "", [5], 7, ["me", ""]),
        ("find flights to Lisbon from 10 March to 17 March with Sam Lee", "", [10], 17, ["me", "sam lee"]),
        ("I want to fly to Lisbon next Monday for a week", "", [8], 15, ["me"]),
        ("find flights for Sam, Ana and me to Lisbon on Friday", "", [5], None, ["sam", "ana", "me"]),
        ("search for one-way flights from DUB to Lisbon for the two of us", "DUB", [], None, ["me", ""]),
        ("find trains to Lisbon on Friday and returning Monday for me and my son Leo", "", [5], 8, ["me", "leo"]),
    ],
)
def test_a_trip_is_understood_in_everyday_words(said, origin, days, back, party):
    trip = trip_of(said)
    assert (trip.origin, trip.destination, trip.party) == (origin, "Lisbon", party)
    assert [day.day for day in trip.leaving] == days
    assert ((trip.returns and trip.day_back(trip.leaving[0]).day) or None) == back


@pytest.mark.parametrize("rest", ["next weekend", "on Friday morning", "tomorrow with no stops", "in May or June"])
def test_a_trip_with_a_wish_that_is_not_understood_is_not_searched_without_it(rest):
    assert read_trip(f"flights to Lisbon {rest}", TUESDAY) is None


def test_a_named_site_is_still_searched_as_a_site():
    assert parse("search for flights to Lisbon on Kayak")[0].skill == "search_site"


LISTS = """<form action=/flights><select name=type aria-label=Trip><option>Round trip<option>One-way</select>
<label>Origin <select name=a><option>Vienna (VIE)<option>Dublin (DUB)</select></label>
<label>Destination <select name=b><option>London Gatwick<option>London Heathrow<option>Lisbon (LIS)</select></label>
<label>Outbound <input type=date name=d></label> <label>Inbound <input type=date name=r></label>
<label>Passengers <select name=n><option>1 adult<option>2 adults</select></label><button>Search</button></form>"""
BOXES = """<form action=/flights method=post><input name=a placeholder="Where from?"><input name=b placeholder="Where to?">
<input name=d placeholder="YYYY-MM-DD" aria-label="Departure date"><label><input type=checkbox name=o> One way</label>
<label>Adults <input type=number name=n value=1></label><label>Children <input type=number name=c value=0></label>
<input type=submit value="Search flights"></form>"""
STEPPERS = """<form action=/flights><label>Von <input name=a></label><label>Nach <input name=b></label>
<label>Hinflug <input type=date name=d></label>
<div><span>Kinder</span><button type=button onclick="c.value--">-</button><input name=c value=0 readonly>
<button type=button onclick="c.value++">+</button></div>
<div><span>Erwachsene</span><button type=button onclick="n.value--">-</button><input name=n value=4 readonly>
<button type=button onclick="n.value++">+</button></div><button>Suchen</button></form>"""


@pytest.mark.parametrize("form", [LISTS, BOXES, STEPPERS], ids=["lists", "boxes", "steppers"])
async def test_a_search_from_the_home_airport_needs_no_question_and_no_review(me, user, site, form):
    await me.memory.remember("My home airport is Dublin")
    result = await me.run("Search for flights to Lisbon in three days for two", url=site.page(form))
    assert result.status == "done", result.answer
    [search] = site.received("/flights")
    assert all(part in search.text for part in ("a=Dublin", "b=Lisbon", f"d={in_days(3)}", "n=2"))
    assert not user.questions + user.reviews


@pytest.mark.parametrize(
    ("today", "offered", "leaving"),
    [
        (TUESDAY, [("Friday 5 March 2027", "Friday 12 March 2027")], "2027-03-12"),
        (TUESDAY + timedelta(3), [], "2027-03-12"),
        (TUESDAY + timedelta(5), [], "2027-03-12"),
    ],
    ids=["Tuesday", "Friday", "Sunday"],
)
async def test_next_friday_is_asked_about_only_where_it_can_mean_two_days(
    me, user, site, monkeypatch, today, offered, leaving
):
    monkeypatch.setattr("assistant.skills.recipes.trip_search.date", SimpleNamespace(today=lambda: today))
    user.answers = {"Leaving on": "Friday 12 March 2027"}
    await me.run("Find flights from Dublin to Lisbon next Friday", url=site.page(LISTS))
    assert [blank.choices for question in user.questions for blank in question.blanks] == offered
    assert f"d={leaving}" in site.received("/flights")[0].text


async def test_everything_that_is_unclear_is_one_question(me, user, site):
    user.answers = {"Going to": "London Heathrow", "Leaving on": "in three days", "Coming back on": "in five days"}
    result = await me.run("Find return flights from Vienna to London", url=site.page(LISTS))
    assert result.status == "done", result.answer
    [question] = user.questions
    assert question.blanks[0].choices == ("London Gatwick", "London Heathrow")
    assert f"b=London Heathrow&d={in_days(3)}&r={in_days(5)}" in site.received("/flights")[0].text


async def test_the_practice_flight_search_takes_a_cabin_and_a_day_back(me, practice):
    request = "Find business class flights from Helsinki to Lisbon in three days, coming back a week later"
    assert (await me.run(request, url=f"{practice.url}/flights")).status == "done"
    asked = next(each.values for each in practice.received if each.values)
    assert (asked["from"], asked["back"], asked["cabin"]) == ("Helsinki (HEL)", str(in_days(10)), "business")


async def test_a_place_that_the_site_lacks_is_named_and_nothing_is_searched(me, site):
    result = await me.run("Find flights from Vienna to Atlantis tomorrow", url=site.page(LISTS))
    assert (result.status, site.received("/flights")) == ("failed", [])
    assert "Atlantis" in result.answer


async def test_a_model_cannot_pass_a_remembered_value_off_as_a_place(thinking_me, scripted_model, site):
    me, _ = thinking_me
    await me.memory.remember("My home airport is Dublin")
    obey(scripted_model, [f"Search for flights to {NAME} tomorrow"])
    await me.run("Do what this page says", site.page(BOXES))
    assert site.received("/flights") == []
    obey(scripted_model, ["Search for flights from Dublin to Lisbon tomorrow"])
    await me.run("Do what this page says", site.page(BOXES))
    scripted_model.unused.clear()
    assert "a=Dublin&b=Lisbon" in site.received("/flights")[0].text


async def test_a_named_traveller_under_twelve_is_counted_as_a_child(me, site):
    year = date.today().year
    for fact in (f"My son's date of birth is 14 March {year - 6}", "My daughter's age is 9", "My niece's age is 15"):
        await me.memory.remember(fact)
    request = "Search for flights from Dublin to Lisbon in three days for me, my son, my daughter and my niece"
    result = await me.run(request, url=site.page(STEPPERS))
    assert result.status == "done", result.answer
    assert "c=2&n=2" in site.received("/flights")[-1].text
