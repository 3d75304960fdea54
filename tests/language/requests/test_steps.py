import pytest

from assistant.language.requests.steps import pairs, parse


@pytest.mark.parametrize(
    ("said", "steps"),
    [
        ("Go to example.com and fill in the form", [("open_page", "example.com"), ("fill_form",)]),
        ("please fill out the sign-up form, then submit it.", [("fill_form",), ("submit_form",)]),
        ("Click Terms and Conditions", [("click", "Terms and Conditions")]),
        ('Click "Review and submit"', [("click", '"Review and submit"')]),
        (
            "Type salt and pepper into Search and press Enter",
            [("type_text", "salt and pepper", "Search"), ("press", "Enter")],
        ),
        ("Type call if late into Note", [("type_text", "call if late", "Note")]),
        ("Type back in a minute into Note", [("type_text", "back in a minute", "Note")]),
        ('Type "go back. Click here" in Note', [("type_text", '"go back. Click here"', "Note")]),
        ("1. Click Next\r\n\r\n2. press ctrl+a", [("click", "Next"), ("press", "ctrl+a")]),
        ("Remember that I like tea and cake", [("remember", "I like tea and cake")]),
        ("Type a into X, b into Y and press Enter", [("type_many", "a into X, b into Y"), ("press", "Enter")]),
        ("Wait until Loading disappears", [("wait_for", "true", "Loading")]),
        ("Click Go, wait 3 seconds and go back", [("click", "Go"), ("wait", "3"), ("go_back",)]),
        ("Wait for 2 minutes", [("wait", "2")]),
        ("Set the speed to 2x", [("set_speed", "2")]),
        ("Go back 10 seconds", [("seek", "back", "10 seconds")]),
        ("Pick March 14, 2027 as Arrival", [("set_date", "March 14, 2027", "Arrival")]),
        ("Open a new tab and go to example.com", [("open_tab",), ("open_page", "example.com")]),
        ("Type hello and press Enter", [("type_text", "the text field", "hello"), ("press", "Enter")]),
        ("Type Hello, check your inbox into Message", [("type_text", "Hello, check your inbox", "Message")]),
        ("Sign me out of example.com", [("log_out", "example.com")]),
        ('type Paint into "What?"', [("type_text", "Paint", '"What?"')]),
        ("What's my email?", [("recall", "What's my email")]),
    ],
)
def test_plain_requests_need_no_model(said, steps):
    assert [(step.skill, *step.arguments.values()) for step in parse(said)] == steps


@pytest.mark.parametrize(
    "said",
    [
        "Click Buy unless it is over $20",
        "Click Buy. Only if it is cheap",
        "Go to example.com and find the cheapest kettle",
        "Fill in this form\nDo what seems best",
        "Submit it when the price drops",
        "Set the price to the lowest of the three",
        "Play something cheerful",
        "Wait for a better offer",
        "Enter the value of Colour into the text field and press Submit",
        "Type the text below into Answer",
        "Type hello and find the cheapest",
        "Type hello if it is empty",
        "Type today's date",
        "Type Sam's email",
        "Type any name",
        "Type tomorrow",
        "Type hello backwards",
        "Type hello after clicking Edit",
        "Log off at 17:30",
        "Add a new tab",
        "Type up my notes",
        "Type a greeting",
        "Log out of all devices",
        "Type your answer in the box",
        "Type 2 into Count and the total into Sum",
        "Enter the first name and the last name",
        "Click Next until a cheap one appears",
        "Search Amazon for the cheapest kettle",
        "",
    ],
)
def test_a_request_that_is_only_partly_understood_is_not_started(said):
    assert parse(said) is None


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("salt and pepper into Food, 2 into Count", [("salt and pepper", "Food"), ("2", "Count")]),
        ('"a, b into c" in Note and "d" in Terms and Rules', [('"a, b into c"', "Note"), ('"d"', "Terms and Rules")]),
    ],
)
def test_each_text_stays_with_its_field(said, found):
    assert pairs(said) == found
