"""A quotation is given as the answer only if it answers the question."""

import pytest

from tests.planner.by_model.judgements import judging
from tests.planner.by_model.pages import table

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


async def test_a_quotation_that_answers_nothing_is_only_mentioned(me, model, site):
    site.page("<title>Otis</title><h1>Otis</h1><p>Species: Dog", "/pet/1")
    rows = ["<a href=/pet/1>Otis</a>|Ian", "<a href=/pet/2>Juno</a>|Bo"]
    model.decide = judging(["Dog"], accepted="Limping")
    result = await me.run("What's Otis coming in for?", site.page(table("Pet|Owner", *rows)))
    assert result.status == "failed"
    assert "The nearest that I found is “Otis: Species: Dog.”" in result.answer


async def test_a_row_that_does_not_answer_is_opened(me, model, site):
    site.page("<title>Scratch</title><h1>Scratch</h1><p>Work goes on in the branch trunk.", "/r/1")
    rows = ["<a href=/r/1>Scratch</a>|Ulf", "<a href=/r/2>Garden</a>|Bo"]
    model.decide = judging(["trunk"], accepted="trunk")
    result = await me.run("What's the default branch called in Scratch?", site.page(table("Name|Owner", *rows)))
    assert result.status == "done" and "trunk" in result.answer, result.answer


async def test_a_value_under_its_own_label_needs_no_second_opinion(me, model, site):
    site.page("<title>Leak</title><h1>Leak</h1><p>Assignee: Tomas Varga<p>Added by Bo", "/t/1")
    rows = ["<a href=/t/1>Leak</a>|open", "<a href=/t/2>Mast</a>|open"]
    model.decide = judging(["Tomas Varga"], accepted="nothing at all")
    result = await me.run("who's dealing with the leak ticket?", site.page(table("Ticket|State", *rows)))
    assert result.status == "done" and "Tomas Varga" in result.answer, result.answer


async def test_the_section_for_the_thing_answers_and_not_its_neighbour(me, model, site):
    days = {"House": "3 September", "Car": "18 April", "Dog": "27 June"}
    page = "".join(f"<h2>{name}</h2><p>It renews on {day} 2031." for name, day in days.items())
    model.decide = judging(["27 June", "18 April"], accepted="renews")
    result = await me.run("When does the car insurance renew?", site.page(f"<title>Insurance</title>{page}"))
    assert "18 April" in result.answer and "June" not in result.answer


async def test_ages_are_compared_and_of_one_age_the_higher_number_is_the_newer(me, site):
    rows = ["#3 Pump leaks|2 days ago", "#4 Hose is short|2 days ago", "#2 Frost|a month ago", "#9 Moss|3 weeks ago"]
    result = await me.run("Which is the newest issue?", site.page(table("Issue|Opened", *rows, title="Issues")))
    assert "Hose" in result.answer and "Pump" not in result.answer
