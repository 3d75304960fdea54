"""A model's plainer wording is taken only where it asks for the same thing."""

import pytest

from assistant.language.requests.restatements import as_restated, in_the_users_voice, with_its_kind
from assistant.language.requests.roles import tagger_for
from assistant.language.requests.tagging import tagged_wants

TAGGER = tagger_for()


def second_reading(said, plain):
    [first], [second] = tagged_wants(said, TAGGER), tagged_wants(in_the_users_voice(plain, said), TAGGER)
    return as_restated(first, second)


def test_a_vague_request_gets_the_field_and_the_value_of_its_plain_wording():
    want = second_reading("the oar job, that's one for Ulf really", "Set the owner of the oar job to 'Ulf'.")
    assert (want.sought, [(one.text, one.field) for one in want.values]) == (("oar",), [("Ulf", "owner")])


def test_a_value_keeps_the_users_spelling():
    want = second_reading("the oar job, that's one for ulf really", "Set the owner of the oar job to Ulf.")
    assert [one.text for one in want.values] == ["ulf"]


def test_a_word_that_the_model_adds_is_not_looked_for():
    want = second_reading("the oar job, that's one for Ulf really", "Set the owner of the broken oar job to Ulf.")
    assert want.sought == ("oar",)


def test_the_model_speaks_as_the_user():
    assert in_the_users_voice("Add 'Emma' to your list.", "emma on my list") == "Add Emma to my list."


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("Put Emma in my basket", "Buy Emma."),
        ("Archive the oar job", "Delete the oar job."),
        ("Archive the oar job", "Lock the oar job."),
        ("Pin the oar job", "Pin the sail job."),
        ("Pin the oar job", "Is the oar job pinned?"),
        ("Who has the oar job?", "Assign the oar job to me."),
        ("Give the oar job to Ulf", "Set the owner of the oar job to Bo."),
        ("Set my reply address to ulf@example.org", "Forward the replies to ulf@example.org."),
        ('Comment "Done at last" on the oar job', "Close the oar job."),
        ("I spent 3 hours on the oar job, log that", "Close the oar job."),
        ("Close the oar job if Ulf has replied", "Resolve the oar job."),
        ("Close the oar job", "Close all the oar jobs."),
        ("Close the oar job", "Close the oar job."),
        ("Wrap up the oar job in the Garden project", "Close the oar job."),
        ("What is Bo's phone number in Leeds?", "What is the phone number?"),
        ("The oar job should be open again", "Close the oar job."),
        ("Mark the oar job paid once Bo has confirmed", "Set the status of the oar job to paid."),
        ("Put the oar job on Omar's plate", "Assign the oar job to me."),
        ("Hand the oar job from Omar to Priya", "Assign the oar job to Omar, says Priya."),
        ("The oar job is finished with", "Is the oar job finished?"),
    ],
)
def test_a_wording_that_asks_for_something_else_or_adds_nothing_is_refused(said, plain):
    assert second_reading(said, plain) is None


def test_a_new_thing_gets_its_kind_from_the_plain_wording_and_keeps_its_own_values():
    [first] = tagged_wants(
        'Something else has broken in the garden project. Could you log it as "Vent stays shut"?', TAGGER
    )
    [second] = tagged_wants("Log an issue called Stuck vent in the garden project.", TAGGER)
    want = with_its_kind(first, second)
    assert (first.kind, want.kind, want.values) == ((), ("issue",), first.values)
