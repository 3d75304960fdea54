"""Which pages are taken for a check that keeps robots out. The pages are invented, and model-labelled."""

import pytest

from assistant.browser.snapshot import Control, Line, Snapshot
from assistant.forms.recognition.bot_checks import has_lost_search, is_bot_check


def page(text, *fields, links=0, address="https://example.org/"):
    controls = [Control(None, name, "textbox", name) for name in fields]
    controls += [Control(None, str(number), "link", "More") for number in range(links)]
    return Snapshot(address, "", "1", [Line("", True, False, [text])], controls, [])


CHECKS = [
    (page("Sorry, bots search here too. Complete the following challenge. Select all squares with a goose."), False),
    (page("About this page. We have noticed unusual traffic from your network.", links=3), False),
    (page("One more step. Please solve the challenge below to continue."), False),
    (page("Enter the letters below. We need to make sure you’re not a robot.", "Type characters"), False),
    (page("Press & Hold to confirm you are a human (and not a bot)."), False),
    (page("Making sure you're not a bot! Calculating…"), False),
    (page("Bestätigen Sie, dass Sie ein Mensch sind."), False),
    (page("Just a moment..."), True),
    (page("Your requests look like automated queries, so we cannot answer them."), True),
]
OTHERS = [
    (page("Forbidden. You do not have permission to see this folder."), True),
    (page("Too many requests. Try again in an hour."), True),
    (page("Just a moment, we are fetching your orders."), False),
    (page("Write to us. Please confirm you are not a robot.", "Name", "Message"), False),
    (page("Get our letter. Show that you are human.", "Email"), False),
    (page("Why sites ask whether you are human. " + "It is a long story. " * 100), False),
    (page("Results for: are you a robot", links=30), False),
    (page("Unusual traffic on the ring road after a lorry shed its load."), False),
]


@pytest.mark.parametrize(("shown", "was_refused"), CHECKS + OTHERS, ids=lambda one: getattr(one, "text", "")[:30])
def test_a_check_is_told_from_an_error_a_form_and_an_article(shown, was_refused):
    assert is_bot_check(shown, [], was_refused=was_refused) == ((shown, was_refused) in CHECKS)


def test_a_refusal_with_only_a_widget_is_a_check_in_any_language():
    frames = ["https://guard.example/Captcha/?id=1"]
    assert is_bot_check(page("Subiri kidogo"), frames, was_refused=True)
    assert not is_bot_check(page("Subiri kidogo"), frames, was_refused=False)


def test_a_search_is_lost_only_on_a_bare_page_that_knows_nothing_of_it():
    assert has_lost_search(page("Unexpected error.", address="https://find.example/static/oops.html"), "tide tables")
    assert not has_lost_search(page("Nothing found.", address="https://find.example/?q=tide%20tables"), "tide tables")
    assert not has_lost_search(page("Harbour times", links=40), "tide tables")
