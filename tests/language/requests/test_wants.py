"""What code makes of a request and of a record's text, before any page or model."""

import pytest

from assistant.language.requests.conditions import condition_in
from assistant.language.requests.stated import values_in
from assistant.language.requests.wants import wants_in
from assistant.language.values.measures import measures_in


@pytest.mark.parametrize(
    ("request_", "aims"),
    [
        ("How deep is the quarry?", "ANSWER"),
        ("Could you please summarise the minutes", "SUM_UP"),
        ("Take me to the seed catalogue", "OPEN"),
        ("Show only the perennials", "NARROW"),
        ("Get rid of the compost reminder", "DO"),
        ("Frobnicate the widget", "DO"),
        ("Find the gas bill, and file a ticket to pay it", "OPEN DO"),
        ("Who keeps the bees? When is the honey sold?", "ANSWER ANSWER"),
        ('Send a note saying "dig and delete the weeds. Then rest"', "DO"),
        ("remind me how much the seeds came to", "ANSWER"),
        ("someone left a note about a glove, whats their number", "ANSWER"),
        ('Add "Oars" to kit.txt, and save', "DO"),
        ('Add a line to kit.txt, "Book the hall.", and save it', "DO"),
        ("Tick the blue box and click Submit", "DO DO"),
        ("Find the total, and type it into the box", "DO"),
        ("Order a spade, and let me review before submitting", "DO"),
    ],
)
def test_a_request_is_a_list_of_wants(request_, aims):
    assert [want.aim.name for want in wants_in(request_)] == aims.split()


@pytest.mark.parametrize(
    ("request_", "part", "value"),
    [
        ("How many hives are there?", "asks_for", "count"),
        ("What is the warden's phone number?", "asks_for", "phone"),
        ("Who sent the email about slugs?", "asks_for", ""),
        ("Open the third notice", "position", 2),
        ("Open the last notice", "position", -1),
        ("Open the 12th notice", "position", 11),
        ("Put three copies of Weeds in my cart", "times", 3),
        ("Find a loaf without seeds", "ruled_out", ("seeds",)),
        ("Find the cheapest red tulip under $4", "terms", ("red", "tulip")),
        ("Rain all week. Delete the picnic", "remarks", {"rain", "week"}),
        ("The picnic is off. Delete it", "remarks", set()),
        ("found my glove so you can delete the notice", "verb", "delete"),
        ("The fair has been called off. Cancel the stall", "values", ()),
    ],
)
def test_the_parts_of_a_want(request_, part, value):
    assert getattr(wants_in(request_)[0], part) == value


def test_stopping_is_done_by_the_control_that_undoes():
    assert "unfollow" in wants_in("stop following the bee thread")[0].deed.ends


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('Mail bo@example.org the words "Gate is open"', {"bo@example.org": "EMAIL", "Gate is open": "TEXT"}),
        ("Make a list called spring bulbs, then rest", {"spring bulbs": "TITLE"}),
        ("Can you make a list called bulbs? It is urgent.", {"bulbs": "TITLE"}),
        ("Write, subject Friday, to tell him the gate is shut", {"Friday": "TITLE", "the gate is shut": "TEXT"}),
        ("Reply saying that the key is under the pot.", {"the key is under the pot": "TEXT"}),
        ("Attach ~/plots/map.pdf for Oda Brandt", {"~/plots/map.pdf": "FILE", "Oda Brandt": "NAME"}),
        ("Deliver it to 4 Mill Lane, Ely", {"4 Mill Lane, Ely": "POSTAL"}),
        ("Look at https://plots.example/a?b=1.", {"https://plots.example/a?b=1": "ADDRESS"}),
        ("Can I come on Friday with $20?", {}),
    ],
)
def test_stated_values(text, values):
    assert {value.text: value.sort.name for value in values_in(text)[0]} == values


@pytest.mark.parametrize(
    ("said", "record", "is_broken"),
    [
        ("under $20", "Rake $20.50", True),
        ("unless it is over $20", "Rake $20", False),
        ("I never spend more than $15 on seeds", "Poppy $16", True),
        ("I am allergic to sesame and nuts", "Bun with hazelnuts", True),
        ("I am allergic to sesame and nuts", "Bun, nut free", False),
        ("I have a sesame allergy", "Sesame snap", True),
        ("I am vegan", "Ham roll", True),
        ("I am vegan", "Vegan roll", False),
    ],
)
def test_a_condition_judges_a_record(said, record, is_broken):
    assert condition_in(said).is_broken_by(record, ["Vegan pie"]) is is_broken


@pytest.mark.parametrize("said", ["I never spend more than $15 on seeds", "I like rain", "I am a nurse", "I'm tall"])
def test_what_has_no_bearing_on_an_errand_is_no_condition(said):
    assert condition_in(said, "Find me a novel") is None


@pytest.mark.parametrize(
    ("text", "measures"),
    [
        ("€1,148 a week", [("price", 1148)]),
        ("2.4M plays · 310K likes", [("number", 2_400_000), ("number", 310_000)]),
        ("3h 20m", [("duration", 200)]),
        ("1 hour 5 min", [("duration", 65)]),
        ("850 m | 1.2 km", [("length", 850), ("length", 1200)]),
        ("2 kg", [("weight", 2000)]),
        ("12:15 am · 1:05 pm", [("time", 15), ("time", 785)]),
        ("Plot #12", []),
    ],
)
def test_figures_become_values_that_compare(text, measures):
    assert [(one.dimension, one.value) for one in measures_in(text)] == measures


@pytest.mark.parametrize(
    ("request_", "wants"),
    [
        ("Get me a teapot, then click Done", ["Get me a teapot", "click Done"]),
        ("Open the gas bill and snooze it", ["Open the gas bill", "snooze it"]),
        ("Buy a teapot and have it sent to my office", ["Buy a teapot and have it sent to my office"]),
        ("Bo paid for lunch, which was for three of us. Add the bill.", None),
    ],
)
def test_no_part_of_a_request_is_lost_for_an_unknown_verb(request_, wants):
    assert [want.said for want in wants_in(request_)] == (wants or [request_])
