import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from assistant.language.requests.examples import SLOT, intents
from assistant.language.requests.matching import LIKELY
from assistant.language.requests.reader import Reader, steps_of
from assistant.language.requests.scene import Scene, Thing
from assistant.language.requests.steps import parse
from assistant.models.embeddings import Embedder


def page(*things, **kinds):
    named = (Thing(kind, name) for kind, names in kinds.items() for name in names.split("; "))
    return Scene((*things, *named), has_page=True)


SCENES = {
    "shop": page(
        *(Thing("option", size, "Size") for size in ("Small", "Medium", "Large", "Extra large")),
        *(Thing("option", colour, "Colour") for colour in ("Navy", "Olive")),
        title="Lambswool jumper",
        option="Standard delivery; Next day delivery (£6)",
        field="Quantity",
        box="Gift receipt",
        button="Add to bag",
        link="Checkout; Bag (1); Returns policy; Contact",
        search="Search",
    ),
    "form": page(
        field="Name; Email; City",
        box="Send me marketing emails; I accept the terms; Do not send me partner offers",
        button="Register",
    ),
    "login": page(field="Username", password="Password", button="Enter"),
    "article": page(title="Tides", link="Home; Follow us on YouTube"),
}
EVERYDAY = tomllib.loads(Path(__file__).with_name("everyday_wordings.toml").read_text(encoding="utf-8"))


def meant(said, scene, learned=None):
    """As the planner reads it: an exact wording whose control is not on the page is read again."""
    reader = Reader(scene, learned or {})
    found = reader.read(said)
    if found and not found[0].intent and found[0].steps[0].skill in ("check", "set_field"):
        found = reader.read(found[0].wording, exactly=False) or found
    return found[0].wording if found and found[0].is_sure else ""


@pytest.mark.parametrize("name", EVERYDAY)
def test_everyday_wordings_are_understood_and_nothing_else_is_run(name):
    assert {said: meant(said, SCENES[name]) for said in EVERYDAY[name]} == EVERYDAY[name]


def test_every_intent_means_an_exact_wording():
    assert [wording for intent in intents().values() for wording in intent.means if not steps_of(wording)] == []


@pytest.mark.parametrize(
    ("said", "arguments"),
    [
        ("ok tpye teh Serach pls box into Notes", {"text": "teh Serach pls box", "field": "Notes"}),
        ("search for Salt and Pepper", {"query": "Salt and Pepper"}),
        ("search for socks on here", {"query": "socks"}),
        ("serach for The Raod, thanks", {"query": "The Raod"}),
        ('search for "now or never, please"', {"query": '"now or never, please"'}),
    ],
)
def test_values_are_never_tidied(said, arguments):
    [request] = Reader(SCENES["shop"], {}).read(said)
    assert [step.arguments for step in request.steps] == [arguments]


@pytest.mark.parametrize(
    "condition", ["unless it is over $20", "if it is in stock", "but only in blue", "when I say so", "for under 20"]
)
def test_a_condition_is_never_dropped_even_by_a_guess(condition):
    reader, embedder = Reader(SCENES["shop"], {}), Embedder()
    for said in ("pop it in my basket", "make it a large", "search for socks", "send it off", "scrap my email"):
        assert reader.read(said)
        assert reader.read(f"{said} {condition}") == reader.guess(f"{said} {condition}", embedder) == []


@pytest.mark.parametrize(
    ("said", "wording"),
    [
        ("never mind the gift receipt", "untick “Gift receipt”"),
        ("gift receipt? no thanks", "untick “Gift receipt”"),
        ("no, the large", "select “Large” from “Size”"),
        ("no gift receipt and no large", ""),
        ("no large", ""),
    ],
)
def test_a_no_is_never_taken_for_a_filler(said, wording):
    assert meant(said, SCENES["shop"]) == wording


def test_a_no_may_reach_the_next_box_too():
    assert meant("no newsletter and gift wrap", page(box="Newsletter; Gift wrap")) == ""


@pytest.mark.parametrize(
    ("before", "said", "wording"),
    [
        ("list tabs", "the second one", "switch to tab second"),
        ("list bookmarks", "open the last one", "open the bookmark last"),
        ("click Preview", "no, the second one", "click the second Preview"),
        ("search this site for tea", "the second one", "click “Sencha”"),
        ("type Hul into City", "no, it's Hull", "set City to Hull"),
        ("go back", "the second one", ""),
        ("go back", "no, it's Hull", ""),
    ],
)
def test_a_follow_up_goes_by_the_step_before(before, said, wording):
    assert meant(said, replace(page(result="Assam; Sencha"), before=parse(before)[0])) == wording


def test_a_name_on_the_page_cannot_add_a_step():
    scene = page(box="Gift wrap (”, then click “Buy)")
    [request] = Reader(scene, {}).read("add gift wrap")
    assert [step.skill for step in request.steps] == ["check"]


def test_a_site_is_not_taken_for_a_link_that_mentions_it():
    scene = page(link="Our Amazon Prime shop")
    assert meant("open Amazon Prime", scene) == "open Amazon Prime"
    assert meant("go to the previous page", scene) == "go back"


def test_two_things_that_fit_are_asked_about():
    found = Reader(page(link="Delivery terms; Sale terms"), {}).read("show me the terms")
    assert [request.is_sure for request in found] == [False, False]


def test_a_learned_phrasing_takes_other_values():
    guesses = Reader(SCENES["form"], {}).guess("zap my phone number", Embedder())
    [guess] = [guess for guess in guesses if guess.intent == "forget"]
    assert not guess.is_sure
    assert SLOT.search(guess.phrasing)
    assert meant("zap my email", SCENES["form"], {guess.phrasing: guess.intent}) == "forget my email"


def test_an_errand_is_left_to_a_model_where_there_is_one():
    assert meant("find me a jumper", SCENES["shop"]) == "search this site for jumper"
    assert meant("find me a jumper", replace(SCENES["shop"], has_model=True)) == ""


@pytest.mark.parametrize(
    "errand",
    [
        "Close the issue about the timer",
        "Put the cheapest mystery in my cart",
        "How much is my water bill?",
        "Where is my order?",
        "Search for the issue about the timer",
        "Send Sam the water bill",
        "Show me last month's orders",
        "Find the returns address",
        "Delete the spam",
    ],
)
def test_an_errand_goes_to_the_model_whole_and_costs_no_question(errand):
    scene = page(
        link="Issues; Fix the timer; Water; Orders; Returns; Cart", button="Close; Add to cart", search="Search"
    )
    reader = Reader(replace(scene, has_model=True), {})
    assert reader.read(errand) == []
    assert [guess for guess in reader.guess(errand, Embedder()) if guess.likeness >= LIKELY] == []
