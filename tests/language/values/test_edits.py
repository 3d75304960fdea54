import pytest

from assistant.language.requests.steps import parse
from assistant.language.values.edits import at_end, at_start, edited, inserted, places_of, removed, reply_in

QUOTED = "On 3 May 2027, Sam wrote:\n> Dinner at 7?\n"
FORWARDED = "-------- Original Message --------\nSubject: Dinner\nFrom: sam@example.org\n\nAt 7?"


@pytest.mark.parametrize(
    ("add", "whole", "text", "gap", "result"),
    [
        (at_end, "milk\neggs\n", "tea", "\n", "milk\neggs\ntea\n"),
        (at_end, "", "tea", "\n", "tea"),
        (at_end, "Pump leaks", "(urgent)", " ", "Pump leaks (urgent)"),
        (at_end, "Thanks", ", Ada", "\n", "Thanks, Ada"),
        (at_end, "*.log", ".env", "\n", "*.log\n.env"),
        (at_start, "milk", "Shopping", "\n", "Shopping\nmilk"),
        (at_start, "Pump leaks", "Urgent:", " ", "Urgent: Pump leaks"),
    ],
)
def test_added_text_is_set_apart_as_a_person_would(add, whole, text, gap, result):
    assert edited(whole, [add(whole, text, gap)]) == result


def test_inserted_words_get_spaces_and_punctuation_gets_none():
    assert edited("ready in June.", [inserted("ready in June.", 9, "late")]) == "ready in late June."
    assert edited("ready in June.", [inserted("ready in June.", 13, ", we hope")]) == "ready in June, we hope."


@pytest.mark.parametrize(
    ("whole", "result"),
    [("milk\neggs\ntea", "milk\ntea"), ("milk\neggs", "milk"), ("Buy eggs.", "Buy."), ("eggs and tea", "and tea")],
)
def test_a_deleted_phrase_leaves_no_gap(whole, result):
    assert edited(whole, [removed(whole, *places_of("eggs", whole)[0])]) == result


def test_a_phrase_is_found_as_whole_words_in_its_own_case_first():
    assert places_of("cat", "Cat, concatenate, cat") == [(18, 21)]
    assert places_of("cat", "Cat, concatenate") == [(0, 3)]
    assert places_of("it's a.b", "It’s\na.b, it's axb") == [(0, 8)]


@pytest.mark.parametrize(
    ("whole", "result"),
    [
        (QUOTED, f"Yes\n\n{QUOTED}"),
        (f"Maybe\n\n{QUOTED}", f"Yes\n\n{QUOTED}"),
        (f"\n\n-- \nAda\n\n{QUOTED}", f"Yes\n\n-- \nAda\n\n{QUOTED}"),
        ("Am 3.5. Sam <s@x.de>\nschrieb:\n> Um 7?", "Yes\n\nAm 3.5. Sam <s@x.de>\nschrieb:\n> Um 7?"),
        (f"\n{FORWARDED}", f"Yes\n\n{FORWARDED}"),
        ("> Dinner at 7?\n\n", "> Dinner at 7?\n\nYes"),
    ],
)
def test_a_reply_keeps_what_it_quotes(whole, result):
    assert edited(whole, [reply_in(whole, "Yes")]) == result


@pytest.mark.parametrize("whole", ["Turn the heap.", "A proverb:\n> Slow and steady.", "Title\n---\nNote: damp"])
def test_other_text_is_no_reply(whole):
    assert reply_in(whole, "Yes") is None


@pytest.mark.parametrize(
    ("request_", "skill", "arguments"),
    [
        ('type "a" at the end of Notes', "add_text", {"where": "end", "text": '"a"'}),
        ('prepend the line "a" to Notes', "add_text", {"where": "start", "text": '"a"'}),
        ('in Notes, insert "a" after "b"', "add_text", {"where": "after", "text": '"a"', "phrase": '"b"'}),
        ('change "b" to "a" in Notes', "replace_text", {"text": '"a"', "phrase": '"b"'}),
        ('remove every "b" from Notes', "replace_text", {"text": "", "phrase": '"b"', "every": "true"}),
        ("show me the whole text of Notes", "read_field", {}),
    ],
)
def test_edits_are_plain_steps(request_, skill, arguments):
    [step] = parse(request_)
    assert (step.skill, step.arguments) == (skill, {**arguments, "field": "Notes"})
