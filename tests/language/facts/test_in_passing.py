import pytest

from assistant.language.facts.in_passing import facts_in_request


@pytest.mark.parametrize(
    ("request_", "learned", "rest"),
    [
        ("I'm vegetarian, find me a lasagne recipe", ["I'm vegetarian"], "find me a lasagne recipe"),
        ("I’m vegan so find a table for tonight", ["I’m vegan"], "find a table for tonight"),
        ("I'm allergic to nuts, eggs and milk. What can I eat?", ["I'm allergic to nuts, eggs and milk"], "What can I eat?"),
        ("I'm coeliac, what can I eat here?", ["I'm coeliac"], "what can I eat here?"),
        ("Book a flight to Oslo. I don't like window seats.", ["I don't like window seats"], "Book a flight to Oslo."),
        ("Hi, my email is now a@b.co", ["a@b.co"], ""),
        ("my sister's email is eve@b.co", ["eve@b.co"], ""),
        ("My name is Ada King and I live in Leeds", ["Ada King", "Leeds"], ""),
        ("I moved to 3 First Ave, York, YO1 7HH, fill in this form", ["3 First Ave, York, YO1 7HH"], "fill in this form"),
        ("I live at 12 Elm St. Leeds", ["12 Elm St. Leeds"], ""),
        ("I live in Germany now", ["Germany"], ""),
        ("My shoe size is 42; go to example.com", ["42"], "go to example.com"),
        ("my favourite colour is green", ["green"], ""),
        ("on example.com, always choose pickup", ["on example.com, always choose pickup"], ""),
        ("I live in Leeds and want a plumber", ["Leeds"], "want a plumber"),
        ("I've just moved to Hauptstr. 5, 10115 Berlin", ["Hauptstr. 5, 10115 Berlin"], ""),
        ("I no longer work at Acme, thanks", ["I no longer work at Acme"], ""),
        ("I'm no longer vegetarian", ["I'm no longer vegetarian"], ""),
        ("I live in Leeds and work at Acme", ["Leeds", "Acme"], ""),
        ("my postcode is LS1 4AD not LS1 4AB", ["LS1 4AD"], ""),
        ("my birthday is 3 March 1990, sorry, 4", ["4 March 1990"], ""),
        ("my favourite colour is not red but green", ["green"], ""),
        ("we have a cat called Miso and two dogs, Rex and Bo", ["Miso", "Rex", "Bo"], ""),
        ("my vet is Dr Okafor, her number is 555 0100", ["Dr Okafor", "555 0100"], ""),
        ("my home phone is 555 0100 and my work one is 555 0199", ["555 0100", "555 0199"], ""),
        ("I like tea and I hate coffee", ["I like tea", "I hate coffee"], ""),
    ],
)  # fmt: skip
def test_a_lasting_statement_is_taken_and_the_request_goes_on(request_, learned, rest):
    heard = facts_in_request(request_)
    assert ([one.value or one.text for one in heard.statements], heard.rest) == (learned, rest)


@pytest.mark.parametrize(
    "request_",
    [
        'Type "I am vegetarian" into Notes',
        "'I live in Paris' in French, please",
        "type hello, I'm vegetarian into the notes",
        "Write to the hotel. I'm allergic to feathers. Thanks.",
        "Summarise this:\nI live in Paris.\nMy name is Jean.",
        "I love pizza. Type that into the comment box",
        "remember that I'm vegetarian",
        "I'm vegetarian?",
        "Did I tell you, I live in Leeds?",
        "What if I moved to Paris",
        "If I order now, I prefer pickup",
        "I prefer aisle seats if the flight is long",
        "Suppose I'm vegan. I like tofu.",
        "For this trip, I prefer window seats",
        "My address is 1 Hotel Road until Friday",
        "I'm looking for a red coat",
        "I'm hungry, find me a pizza",
        "I'd like a window seat",
        "I like the second one, click it",
        "I never got my parcel",
        "My order is late",
        "my budget is $50, find headphones",
        "My address is wrong on this page",
        "my name is missing",
        "my email is down",
        "I live in a flat",
        "I moved to Gmail",
        "I work for free",
        "I work at 9am",
        "I work as hard as I can",
        "I prefer the cheaper option",
        "My birthday is 3 days away",
        "My address is 2 miles from the station",
        "My size is sold out",
        "I live in Leeds, weather please",
        "I moved to the next page",
        "my city is beautiful",
        "my username is taken",
        "My address is different",
        "my password is hunter2",
        "Name: Bob",
        "remember that Anna's email is a@b.co",
        "My name is Tracy Lord and I work at Hays. Is this a scam?",
        "Hi Ian, my name is Tracy. I saw your profile.",
        "I live at 4 Quay Road, Hull.\nKind regards,\nPat",
        "> I'm allergic to nuts\nwhat now",
        "my name is Tracy, the caller said",
        "my name is Batman. just kidding",
        "I live in London during the week",
        "my wife is Canadian",
        "my car is due for its MOT",
        "on example.com, click Sign up",
    ],
)
def test_what_is_quoted_asked_supposed_or_fleeting_is_left_alone(request_):
    heard = facts_in_request(request_)
    assert (heard.statements, heard.rest) == ([], request_)


@pytest.mark.parametrize(
    ("request_", "unclear"),
    [
        ("I keep kosher, find a restaurant", ["I keep kosher"]),
        ("I want a cheap flight. I'm tired. I need it soon.", []),
        ("Find my last invoice", []),
        ("Post a review: I keep bees", []),
    ],
)
def test_only_what_may_last_is_worth_a_models_time(request_, unclear):
    assert facts_in_request(request_).unclear == unclear
