"""What the tagger makes of a request. None of these is among those that it was trained on."""

import json

import pytest

from assistant.language.requests.deeds import deed_called
from assistant.language.requests.roles import WEIGHTS, Action, Click, read, tagger_for
from assistant.language.requests.tagging import tagged_wants
from assistant.language.requests.wants import wants_in
from assistant.models import hub
from assistant.models.embeddings import DEFAULT_MODEL, ONNX_FILES
from assistant.models.tagger import Tagger, base_model
from benchmarks.roles.labelled import requests

TAGGER = tagger_for()


def want_of(request):
    [want] = tagged_wants(request, TAGGER)
    return want


@pytest.mark.parametrize(
    ("request_", "action", "sought", "entered"),
    [
        ("Get me the postcode of the boathouse", "ask", "boathouse", []),
        ("Change the title of the gloves notice to Lost property", "rename", "gloves", ["Lost property"]),
        ("Reply to Oda: running late - start without me", "comment", "oda", ["running late - start without me"]),
        ("Just back from Oslo. Delete the seeds issue", "delete", "seeds", []),
        ("Add two lemons to the end of fruit.txt", "append", "fruit", ["two lemons"]),
        ("Add coffee to the bottom of my shopping list.", "append", "shopping", ["coffee"]),
        ("Publish a notice called Gloves", "create", "", ["Gloves"]),
        ("Archive the project called Moorings", "press", "moorings", []),
        ("the weir job is sorted, tick it off", "finish", "weir", []),
        ("Reassign the rigging task to Ulf", "set", "rigging", ["Ulf"]),
        ("Bookmark https://knots.example/a as Bowline", "create", "", ["https://knots.example/a", "Bowline"]),
    ],
)
def test_the_action_the_record_and_the_values(request_, action, sought, entered):
    want = want_of(request_)
    assert (want.action, " ".join(want.sought), [one.text for one in want.values if one.is_entered]) == (
        action,
        sought,
        entered,
    )


@pytest.mark.parametrize(
    ("request_", "old", "new"),
    [
        ("Change the sign to say Open, not Shut", "Shut", "Open"),
        ("Edit the mooring post so it says £6 instead of £5.", "£5", "£6"),
        ("the sign says May but it should be June. fix that", "May", "June"),
    ],
)
def test_the_old_words_and_the_new(request_, old, new):
    want = want_of(request_)
    assert (want.old, [one.text for one in want.values if one.is_entered]) == (old, [new])


def test_a_message_keeps_its_last_clause():
    text = "I tried replacing the seal twice, it still drips overnight, and I think we need to get the supplier out"
    assert [one.text for one in want_of(f"comment on the pump issue that {text}").values] == [text]


def test_two_deeds_after_a_heading_are_both_kept():
    first, second = tagged_wants("garden #2: label it enhancement and assign it to me", TAGGER)
    assert (first.sought, second.said) == (("2",), "assign it to me")


def test_each_value_has_its_own_field():
    want = want_of("Create a ticket called Oar split with priority low and due date 4 May")
    assert {one.text: one.field for one in want.values} == {"Oar split": "", "low": "priority", "4 May": "due date"}


def test_a_subject_is_not_lost_for_being_in_the_name_of_a_file():
    want = want_of('Send /tmp/tides.txt to bo@example.org with the subject Tides and the message "Here."')
    assert [one.text for one in want.values] == ["/tmp/tides.txt", "bo@example.org", "Tides", "Here."]


@pytest.mark.parametrize(
    "request_",
    [
        'Reply to the mail about the draft lease saying "Fine", but don\'t send it',
        'Email bo@example.org saying "I found your bag", but don\'t send it',
        'Start a reply to Oda saying "Yes", and keep it in my drafts',
    ],
)
def test_what_is_not_to_be_sent_is_only_saved(request_):
    assert "send" not in tagged_wants(request_, TAGGER)[0].deed.ends


def test_a_quoted_word_is_not_the_whole_text():
    assert not want_of('In notes.txt replace "everything" with "most things"').overwrites


def test_a_remark_with_the_word_whole_overwrites_nothing():
    assert not want_of("the leak is hitting the whole team now, bump it up to critical").overwrites


def test_what_is_said_beside_a_request_need_not_be_used():
    want = want_of("Siv rang at 7 about the rain, so delete the picnic notice")
    assert ({"siv", "7", "rain"} <= want.remarks, want.values) == (True, ())


@pytest.mark.parametrize(
    "request_",
    ["Put Basil in my basket, then take it out", "Click the blue button"],
)
def test_shopping_and_gestures_stay_as_the_rules_read_them(request_):
    assert tagged_wants(request_, TAGGER) == wants_in(request_)


@pytest.mark.parametrize("request_", ["Cancel the stall", "Archive the old minutes", "stop following the bee thread"])
def test_a_verb_of_its_own_is_never_taken_for_deleting(request_):
    assert want_of(request_).action is Action.PRESS


@pytest.mark.parametrize("request_", ["", " ", '""', "\u200b", "\ud83d", "删除它 🙂", "delete the rota " * 400])
def test_any_text_can_be_read(request_):
    assert all(phrase.text == request_[phrase.start : phrase.end] for phrase in read(request_, TAGGER).phrases)


def test_a_long_quotation_is_kept_whole_and_hides_nothing_after_it():
    text = "The tide was out. " * 90 + "That is all."
    want = want_of(f'Comment "{text}" on the slipway ticket')
    assert ([one.text for one in want.values], want.sought) == ([text], ("slipway",))


def test_without_the_model_the_rules_read_alone(tmp_path):
    request = "Delete the picnic notice"
    assert tagged_wants(request, Tagger(WEIGHTS, str(tmp_path))) == wants_in(request)


def test_only_a_copy_of_the_default_model_takes_its_place(tmp_path):
    original = hub.local_folder(DEFAULT_MODEL, ONNX_FILES)
    for name in ("onnx", "tokenizer.json"):
        (tmp_path / name).symlink_to(original / name)
    (tmp_path / "config.json").write_text(json.dumps({"_name_or_path": "somebody/another-model"}))
    assert (base_model(str(original)), base_model(str(tmp_path))) == (str(original), DEFAULT_MODEL)


def test_the_stored_weights_read_the_requests_that_were_held_out():
    held_out = [request for request in requests() if request.is_held_out]
    right = sum(read(request.text, TAGGER).action is request.action for request in held_out)
    assert right > 0.9 * len(held_out)


def test_the_kind_of_record_is_not_the_kind_of_answer():
    assert want_of("Which knot is shown in that sailing club email?").asks_for == ""


def test_what_is_sent_on_is_forwarded():
    want = want_of("Can you send that regatta email on to ulf@example.org?")
    assert (want.deed.name, "regatta" in want.sought) == ("forward", True)


def test_a_name_before_an_address_is_no_part_of_it():
    want = want_of("Keep her address on my account: Siv Berg, 19 Bridge End, Hexham, NE46 1PQ")
    assert [one.text for one in want.values if one.is_entered] == ["Siv Berg", "19 Bridge End, Hexham, NE46 1PQ"]


def test_what_is_to_be_a_line_each_is_parted():
    want = want_of("Add rope and tar to the end of kit.txt, a line each")
    assert [one.text for one in want.values if one.is_entered] == ["rope\ntar"]


@pytest.mark.parametrize("aside", [" and keep the tag it has", ". I'm still thinking, so leave it at that"])
def test_what_is_to_stay_as_it_is_is_no_want(aside):
    assert want_of(f"Tag the rope notice as Urgent{aside}").sought == ("rope",)


@pytest.mark.parametrize(
    ("request_", "goods"),
    [
        ("Add two Fern and one Cactus to my cart", [("Fern", 2), ("Cactus", 1)]),
        ("Put Fern, Cactus and Orchid in my basket", [("Fern", 1), ("Cactus", 1), ("Orchid", 1)]),
        ("Add a size 10 Trail Runner to my cart", [("Trail Runner", 1)]),
        ("Buy Fern for 5 Castle Street, Skipton", [("Fern", 1)]),
        ("Buy the cheaper of Fern and Cactus", [("Fern", 1)]),
        ("Buy Emma, Penguin Classics", [("Emma", 1)]),
    ],
)
def test_a_list_of_goods_and_how_many_of_each(request_, goods):
    assert [(want.values[0].text, want.times) for want in tagged_wants(request_, TAGGER)] == goods


def test_a_new_files_name_says_what_kind_it_is():
    want = want_of('Jot down "Low at six" in a new file, and name it tides.txt')
    assert (want.kind, [one.text for one in want.values]) == (("text", "file"), ["Low at six", "tides.txt"])


def test_a_move_into_a_new_folder_makes_the_folder_first():
    wants = tagged_wants("Move oars.txt into a new folder called Boats", TAGGER)
    assert [want.said for want in wants] == ["Create a folder called Boats", "Move oars.txt into it"]


def test_a_request_to_sort_something_out_is_not_one_to_sort_a_list():
    want = want_of("The name on my account should be Oda Lind. Can you sort that out?")
    assert (want.aim.name, [one.text for one in want.values]) == ("DO", ["Oda Lind"])


def test_the_last_that_i_made_is_the_latest_and_not_the_end_of_the_list():
    want = want_of("What was the last ticket I opened?")
    assert (want.position, want.extreme.is_high) == (None, True)


def test_a_word_for_the_courier_has_to_be_entered():
    want = want_of("Order Emma. I'm out a lot, so tell the courier to leave it in the shed.")
    assert [one.text for one in want.values if one.is_entered] == ["leave it in the shed"]


@pytest.mark.parametrize(
    ("request_", "aims"),
    [
        ("Put Basil and Thyme in my basket", "DO DO"),
        ("Set the colour to green and change the size to large", "DO"),
        ("I'd like Basil and Thyme in my basket. Don't pay yet.", "DO DO"),
        ("can't remember what day the bins go. have a look in notes.txt?", "ANSWER"),
        ("I set up a rota last week. What is it called?", "ANSWER"),
        ("File a ticket called Oar split, and label it urgent", "DO"),
        ('Make a list called Knots and describe it as "For the cadets"', "DO"),
        ('Mail bo@example.org. Subject: Oars. Message: "One has split."', "DO"),
        ("Open tides.txt and read me the last line", "ANSWER"),
        ("I need to book a crane for the launch. What day is it on?", "ANSWER"),
        ("Is the red buoy in stock, and how many are there?", "ANSWER"),
        ("The mooring fee is going up to 95. Change that and publish.", "DO DO"),
        ('Comment "Fixed" on the winch ticket and close it', "DO DO"),
        ("Rename the oar ticket to Blades. While you're there, lock the keel thread.", "DO DO"),
        ("Who keeps the bees? When is the honey sold?", "ANSWER ANSWER"),
        ("Find the gas bill in my mail, and file a ticket to pay it", "OPEN DO"),
        ("Tick the blue box and click Submit", "DO DO"),
    ],
)
def test_where_a_further_request_begins(request_, aims):
    assert [want.aim.name for want in tagged_wants(request_, TAGGER, "Basil, Thyme")] == aims.split()


@pytest.mark.parametrize(
    ("shown", "deeds"), [("Basil $2. Thyme $3.", ["cart", "buy"]), ("Basil and Thyme, by Oda Lind", ["buy"])]
)
def test_the_page_says_whether_a_name_is_of_one_thing_or_two(shown, deeds):
    assert [want.deed.name for want in tagged_wants("Buy Basil and Thyme", TAGGER, shown)] == deeds


def test_a_page_that_has_no_other_title_is_called_by_the_words_before_it():
    want = want_of('make a Lost property page: "It is all in the blue box."')
    assert [one.text for one in want.values] == ["Lost property", "It is all in the blue box."]


def test_every_click_that_the_tagger_knows_has_its_controls():
    assert all(deed_called(click).ends for click in Click)


@pytest.mark.parametrize("request_", ["Don't delete the rota", "Do not approve Ulf's request", "Never unpin the rota"])
def test_what_is_only_forbidden_is_no_want(request_):
    assert tagged_wants(request_, TAGGER) == []


@pytest.mark.parametrize("request_", ["Should I delete the rota?", "Is it safe to cancel order 1042?"])
def test_to_ask_about_a_deed_is_not_to_ask_for_it(request_):
    assert want_of(request_).deed is None


def test_a_vote_against_is_no_like():
    assert want_of("Downvote the rota post").deed.ends == ("downvote",)


def test_goods_that_are_ruled_out_are_not_bought():
    assert [one.text for one in want_of("Buy Emma and not Dune").values] == ["Emma"]


@pytest.mark.parametrize(
    ("request_", "records"),
    [
        ("Delete Budget, Rota and Menu", ["budget", "rota", "menu"]),
        ("Star and archive the email from Ulf", ["ulf", "ulf"]),
        ("Remove Emma and Dune from my cart", ["emma", "dune"]),
    ],
)
def test_each_deed_has_its_record(request_, records):
    assert [" ".join(want.sought or want.terms) for want in tagged_wants(request_, TAGGER, "Emma, Dune")] == records
