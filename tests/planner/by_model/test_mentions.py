"""A record that the request only mentions, before it says "it" or "her"."""

import pytest

from tests.planner.by_model.judgements import judging
from tests.planner.by_model.pages import form, sent, table

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


def people(site, *names):
    for number, name in enumerate(names):
        site.page(form(name, "Room <input name=r type=number value=1>", action=f"/send/{number}"), f"/people/{number}")
    return site.page(table("Name|Floor", *(f"<a href=/people/{n}>{name}</a>|Top" for n, name in enumerate(names))))


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("Joy's locked herself out of her office again. Can you change her room to 58?", ["Ada", "Joy", "Locke"]),
        ("Bench press is getting easy. Put it up to 58, same sets and reps.", ["Leg press", "Bench press", "Dips"]),
    ],
)
async def test_the_sites_list_says_which_words_are_a_name(me, site, said, names):
    result = await me.run(said, people(site, *names))
    assert sent(site) == ["/send/1 r=58"], result.answer


async def test_an_email_finds_its_record(me, model, site):
    model.decide = judging(["Joy"], accepted="info@")
    site.page("<title>info@fern.example</title><h1>info@fern.example</h1><p>Delivered to Joy", "/alias/1")
    rows = (f"<a href=/alias/{n}>{name}@fern.example</a>|On" for n, name in enumerate(["sales", "info", "jobs"]))
    said = "When a customer writes to info@fern.example, who actually gets it?"
    result = await me.run(said, site.page(table("Alias|State", *rows)))
    assert (result.status, "Joy" in result.answer) == ("done", True), result.answer


@pytest.mark.parametrize(
    "said",
    [
        "Joy and Ada keep locking themselves out. Can you change their room to 58?",
        "Joy was right. Change my room to 58, it is wrong",
        "Joy says my room number is wrong. Change it to 58",
    ],
)
async def test_a_name_that_may_not_be_the_one_meant_is_not_taken(me, site, said):
    result = await me.run(said, people(site, "Ada", "Joy", "Locke"))
    assert result.status != "done" or len(sent(site)) == 2, result.answer
