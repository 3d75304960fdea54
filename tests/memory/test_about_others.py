import pytest

from assistant.errors import InputError

FACTS = [
    "Caroline went to a support group on 7 May 2023",
    "Caroline went to a support group on 14 May 2023",
    "Caroline never went to a support group on 7 May 2023",
    "Caroline likes hiking.",
    "Caroline also likes hiking.",
    "Caroline paints at night, and I work at Acme",
    "Caroline does not like hiking.",
    "Devon's job is teaching dance",
    "Devon's job is stressful at times",
    "Devon's son's name is Oliver",
    "Devon's son's name is Tom",
    "Devon's house is in Paris, and my impression is good",
    "Marta said: failure is how she learns.",
    "Marta said: the weekend went too quickly.",
    "Marta's pin was a rainbow badge that she wore in 2019.",
    "Marta wore a pin to the parade.",
    "Devon's password was stolen.",
    "Devon says a good password is hard to remember.",
]


async def test_facts_about_other_people_are_each_kept_word_for_word(memories):
    for fact in FACTS:
        await memories.remember(fact)
    assert [memory.text for memory in await memories.all()] == FACTS


@pytest.mark.parametrize(
    "text",
    [
        "Devon's password is swordfish",
        "Devon's password is correct horse battery staple",
        "Devon's PIN is 4821 for the blue card",
        "Devon said that the password was changed by him to hunter2",
        "Devon's card is 4242 4242 4242 4242",
    ],
)
async def test_someone_elses_secret_is_still_refused(memories, text):
    with pytest.raises(InputError, match="keyring"):
        await memories.remember(text)


async def test_someone_elses_new_email_still_replaces_their_old_one(memories):
    await memories.remember("Anna's email is anna@example.com")
    await memories.remember("Anna's email is anna@new.example")
    assert [(one.person, one.value) for one in await memories.all()] == [("anna", "anna@new.example")]
