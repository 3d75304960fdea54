import pytest

from assistant.errors import InputError
from assistant.memory.answers import in_words

OLD_ADDRESS = ["Address: 12 Elm Street", "Flat: 2", "Town: Leeds", "Postcode: LS1 4AB"]


async def told(memories, *texts):
    for text in texts:
        await memories.remember(text)
    return [memory.value or memory.text for memory in await memories.all()]


@pytest.mark.parametrize(
    ("said", "held"),
    [
        (["my name is Ada King", "I'm called Grace Hopper"], ["Grace Hopper"]),
        (["my name is Ada King", "my first name is Addy"], ["Addy King", "Addy"]),
        (["Name: Ada van der Berg", "my surname is now King"], ["Ada King", "King"]),
        (["First name: Ada", "Surname: King", "my name is Ada Lovelace"], ["Ada", "Ada Lovelace"]),
        (["my name is Ada King", "my name is Ada"], ["Ada King"]),
        (["my name is Ada King", "my sister's first name is Eve"], ["Ada King", "Eve"]),
    ],
)
async def test_one_person_never_has_two_names(memories, said, held):
    assert await told(memories, *said) == held


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I like window seats", "I don't like window seats"),
        ("I hate olives", "I love olives now"),
        ("I'm a vegetarian", "I am not vegetarian any more"),
        ("Employer: Acme", "I don't work at Acme any more"),
        ("I don't eat pork", "I eat pork"),
        ("my sister eats fish", "my sister doesn't eat fish"),
        ("on example.com, always choose pickup", "never choose pickup on www.example.com"),
    ],
)
async def test_a_contradiction_keeps_the_new_fact_and_files_the_old(memories, first, second):
    assert await told(memories, first, second) == [second]
    [memory] = await memories.all()
    assert [old.text for old in await memories.history(memory.id)] == [first]


@pytest.mark.parametrize(
    "said",
    [
        ["I prefer aisle seats", "I don't like window seats"],
        ["I prefer aisle seats", "I prefer window seats"],
        ["Employer: Acme", "I no longer work at Initech"],
        ["I like C++", "I don't like C#"],
        ["I like tea", "my sister doesn't like tea"],
        ["my email is a@b.co", "my email is also c@d.co", "my work email is e@f.co", "my sister's email is g@h.co"],
        ["on example.com, always choose pickup", "on example.org, never choose pickup"],
        [*OLD_ADDRESS, "my work address is now 1 Mill Lane, York", "I live in England", "Postcode: LS1 4AB"],
    ],
)
async def test_what_is_only_similar_replaces_nothing(memories, said):
    assert len(await told(memories, *said)) == len(set(said))


async def test_a_repeated_fact_stays_however_often_it_is_said(memories):
    assert await told(memories, *["I like tea", "my email is a@b.co"] * 3) == ["I like tea", "a@b.co"]
    assert [await memories.history(memory.id) for memory in await memories.all()] == [[], []]


@pytest.mark.parametrize(
    ("said", "held"),
    [
        (["I moved to 3 Oak Road, York"], ["3 Oak Road, York"]),
        (["I moved to 3 Oak Road, Leeds"], ["3 Oak Road, Leeds", "Leeds"]),
        (["I moved to York"], ["York"]),
        (["I moved to Germany"], ["Germany"]),
        (["my postcode is now YO1 7HH", "my address is now 3 Oak Road"], ["3 Oak Road", "YO1 7HH"]),
        (["Postcode: LS1 4AC"], ["12 Elm Street", "2", "Leeds", "LS1 4AC"]),
    ],
)
async def test_a_new_address_leaves_no_part_of_the_old(memories, said, held):
    assert await told(memories, *OLD_ADDRESS, *said) == held


async def test_undo_brings_back_all_that_was_replaced_with_its_history(memories):
    await told(memories, "Town: Hull", *OLD_ADDRESS)
    before = await memories.all()
    await memories.remember("I moved to 3 Oak Road, York")
    await memories.undo()
    assert await memories.all() == before
    assert [[old.text for old in await memories.history(one.id)] for one in before] == [["Town: Hull"], [], [], []]
    assert await memories.recall("what is my postcode?") == before[-1:]
    await memories.undo()
    assert await memories.all() == before[:-1]


async def test_undo_never_revives_what_was_forgotten_or_overrules_another_process(memories, db, profile):
    await told(memories, "Town: Hull")
    await memories.forget((await memories.remember("Town: Leeds")).id)
    with pytest.raises(InputError, match="nothing to undo"):
        await memories.undo()
    await told(memories, "Town: York")
    await type(memories)(db, profile.index, None).remember("Town: Bath")
    with pytest.raises(InputError, match="changed again"):
        await memories.undo()
    assert await told(memories) == ["Bath"]


@pytest.mark.parametrize(
    "said", ["I moved to Gmail", "I moved to 2 monitors", "I live in constant pain", "I no longer live in Elm"]
)
async def test_what_names_no_home_leaves_the_address_alone(memories, said):
    assert await told(memories, *OLD_ADDRESS, said) == ["12 Elm Street", "2", "Leeds", "LS1 4AB", said]


@pytest.mark.parametrize(
    ("said", "town"),
    [
        ("i moved to harrogate", "harrogate"),
        ("I moved to York from Leeds", "York"),
        ("I moved to Barrow in Furness", "Barrow in Furness"),
        ("I moved to Cologne for work", "Cologne"),
        ("I moved to Little Snoring, England", "Little Snoring"),
        ("I moved house to Little Snoring", "Little Snoring"),
        ("I live in Little Snoring with my wife", "Little Snoring"),
    ],
)
async def test_a_move_to_a_town_of_any_size_can_be_told(memories, said, town):
    assert await told(memories, *OLD_ADDRESS, said) == [town]


@pytest.mark.parametrize("address", [OLD_ADDRESS, ["I live at 12 Elm Street, Leeds"]])
async def test_leaving_a_town_leaves_its_street_and_postcode_too(memories, address):
    denial = "I no longer live in Leeds"
    assert await told(memories, *address, "Country: UK", denial) == ["UK", denial]


@pytest.mark.parametrize(
    ("denial", "fact", "value"),
    [
        ("I no longer work at Acme", "I work at Acme again", "Acme"),
        ("I don't live in Leeds any more", "Address: 3 Oak Road, Leeds", "3 Oak Road, Leeds"),
    ],
)
async def test_saying_a_fact_again_retires_its_denial(memories, denial, fact, value):
    assert await told(memories, denial, fact) == [value]


async def test_a_second_allergy_joins_the_first(memories):
    await told(memories, "my allergy is peanuts", "Allergy: shellfish", "I'm allergic to latex")
    answer = in_words(await memories.recall("What am I allergic to?"))
    assert answer == "Your allergy is peanuts; shellfish.\nYou told me: “I'm allergic to latex”"


async def test_one_of_several_values_is_replaced_when_the_user_says_so(memories):
    assert await told(memories, "my medication is aspirin", "my medication is now warfarin") == ["warfarin"]
