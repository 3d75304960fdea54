import json
from datetime import date, timedelta

import pytest

from assistant.language.facts.house_moves import Move, move_in
from assistant.language.facts.in_passing import facts_in_request
from assistant.memory import Memories, ledger
from assistant.memory.answers import in_words
from assistant.memory.opening import open_ledger

TODAY = date(2030, 1, 9)  # A Wednesday.
MARCH = date(2030, 3, 1)
OAK = "3 Oak Road, York YO1 7HH"
IN_PARTS = ["Address: 12 Elm Street", "Flat: 3", "Town: Leeds", "Postcode: LS1 4AB"]
ELM = "12 Elm Street, Flat 3, Leeds, LS1 4AB"
SOON = date.today() + timedelta(40)


async def told(memories, *texts):
    for text in texts:
        await memories.remember(text)
    return [memory.value for memory in await memories.all()]


async def answer(memories, question="What was my previous address?"):
    return [memory.value for memory in await memories.recall(question)]


@pytest.mark.parametrize(
    "address",
    [
        OAK,
        "880 N. Pine St., Apt. 12B, Portland, OR 97205",
        "Hauptstraße 5, 10115 Berlin",
        "12, rue Cler, 75007 Paris",
        "Flat 2, 9 March Lane, Stoke on Trent ST1 1AA",
        "Rose Cottage, Mill Lane, Ambleside LA22 9AB",
        "Keizersgracht 12, 1015 CS Amsterdam",
        "4 new street, bath",
    ],
)
@pytest.mark.parametrize(
    ("wording", "day", "is_ahead"),
    [
        ("I moved to {}", None, False),
        ("We've just moved to {} with our dog.", None, False),
        ("my new address is {}", None, False),
        ("I've moved, my new address is {}", None, False),
        ("My address has changed to {}", None, False),
        ("I moved. It's now {}", None, False),
        ("My address changed. It is now {}", None, False),
        ("We moved house, it's {} now", None, False),
        ("I have a new address. It's {}", None, False),
        ("I'm moving on 1 March. It'll be {}", MARCH, True),
        ("I'm moving on 1 March! New address: {}", MARCH, True),
        ("I moved to {} last month", None, False),
        ("I moved to {} on 1 March", date(2029, 3, 1), False),
        ("I moved to {} yesterday", date(2030, 1, 8), False),
        ("I moved to {} two weeks ago", date(2029, 12, 26), False),
        ("As of 1 January my address is {}", date(2030, 1, 1), False),
        ("I'm moving to {} on 1 March", MARCH, True),
        ("I’m moving to {} tomorrow", date(2030, 1, 10), True),
        ("On March 1st we move to {}", MARCH, True),
        ("I am moving on the 1st of March to {}", MARCH, True),
        ("I'm moving on 2030-03-01. My new address is {}", MARCH, True),
        ("from next Monday my address is {}", date(2030, 1, 14), True),
        ("Starting March 1, 2030, my address will be {}", MARCH, True),
        ("My new address from 1 March is {}", MARCH, True),
        ("My new address is {}, effective 1 March", MARCH, True),
        ("From the 15th I'll be living at {}", date(2030, 1, 15), True),
        ("I'm moving to {} next month", None, True),
        ("From next month, my address is {}", None, True),
        ("I'm moving to {}", None, True),
    ],
)
def test_a_move_is_understood_however_it_is_put(wording, day, is_ahead, address):
    sentence = wording.format(address)
    assert move_in(sentence, TODAY) == Move("address", address, day, is_ahead)
    heard = facts_in_request(f"{sentence.rstrip('.')}, find me a dentist")
    assert ([one.value for one in heard.statements], heard.rest) == ([address], "find me a dentist")


@pytest.mark.parametrize(
    "said",
    [
        "I moved to Windows 11",
        "I'm moving to page 2",
        "If I move to 3 Oak Road, York, how far is work?",
        "I might move to 3 Oak Road, York",
        "I'm not moving to 3 Oak Road, York",
        "Type I moved to 3 Oak Road into the box",
        "My order moved to 3 Oak Road",
        "The restaurant's new address is 3 Oak Road, York",
    ],
)
def test_what_is_no_move_of_the_users_is_not_kept(said):
    assert facts_in_request(said).statements == []


@pytest.mark.parametrize(
    "old",
    [
        IN_PARTS,
        [f"Address: {ELM}"],
        ["Street: York Road", "House number: 12", "Apartment, suite, etc.: 3", "City: York", "State: NY"],
    ],
)
async def test_nothing_of_the_old_address_lingers(memories, old):
    assert await told(memories, *old, "I moved to 3 York Avenue, New York") == ["3 York Avenue, New York"]


@pytest.mark.parametrize(("new", "stays"), [(OAK, True), ("5 Elm Street, Cambridge, MA 02139", False)])
async def test_the_country_stays_only_if_the_new_address_is_in_it(memories, new, stays):
    assert ("UK" in await told(memories, *IN_PARTS, "Country: UK", f"I moved to {new}")) == stays


async def test_each_labelled_or_other_persons_address_moves_on_its_own(memories):
    await told(memories, f"Address: {ELM}", "Work address: 1 Mill Lane, Hull", "My sister's address is 2 Bay Road, Ayr")
    held = await told(memories, "My office has moved to 7 Dock Street, Hull", "My sister moved to 8 Sea Road, Ayr")
    assert held == [ELM, "7 Dock Street, Hull", "8 Sea Road, Ayr"]
    assert await answer(memories) == []
    assert await answer(memories, "What is my old work address?") == ["1 Mill Lane, Hull"]


@pytest.mark.parametrize(
    ("said", "previous"),
    [
        ([f"I moved to {OAK}"], [ELM]),
        (["I moved to 14 Elm Street, Leeds"], [ELM]),
        (["I moved to 12 Elm Street, Flat 5, Leeds"], [ELM]),
        (["I moved to York", "my address is 3 Oak Road"], [ELM]),
        (["my postcode is now YO1 7HH", "my address is now 3 Oak Road"], [ELM]),
        (["Town: York\nPostcode: YO1 7HH\nAddress: 3 Oak Road"], [ELM]),
        ([f"I moved to {OAK}", "I moved to 9 Hill Lane, Bath"], [OAK]),
        (["I moved to 3 Oka Road, York", "I moved to 3 Oak Road, York"], [ELM]),
        (["I moved to 3 Oak Road, York", "my address is 30 Oak Road, York"], [ELM]),
        (["my address is 12 Elm St"], []),
        (["my address is 21 Elm Street"], []),
        (["Postcode: LS1 4AC"], []),
        (["my previous address is 1 Bay Road, Ayr"], ["1 Bay Road, Ayr"]),
        (["my previous address is 1 Bay Road, Ayr", f"I moved to {OAK}"], [ELM]),
        ([f"I moved from 12 Elm Street to {OAK}"], [ELM]),
    ],
)
async def test_the_previous_address_is_the_last_home_and_never_a_typo(memories, said, previous):
    await told(memories, *IN_PARTS, *said)
    assert await answer(memories) == previous


async def test_a_fuller_line_overrules_only_the_parts_that_it_gives(memories):
    line = "12 Elm Street, Leeds LS1 4AC"
    assert await told(memories, *IN_PARTS, f"my address is {line}") == [line, "3", "Leeds"]


async def test_editing_the_street_into_another_home_leaves_no_part_behind(memories):
    await told(memories, *IN_PARTS)
    await memories.edit((await memories.all())[0].id, f"Address: {OAK}")
    assert await told(memories) == [OAK]


async def test_a_corrected_house_number_keeps_the_rest(memories):
    assert await told(memories, *IN_PARTS, "my address is 21 Elm Street") == ["21 Elm Street", "3", "Leeds", "LS1 4AB"]


async def test_a_dated_move_waits_for_its_day_and_then_starts_by_itself(memories, monkeypatch):
    await told(memories, *IN_PARTS, f"I'm moving to 4 Oak Road, York on {SOON}", f"I'm moving to {OAK} on {SOON}")
    assert await answer(memories, "What is my address?") == ["12 Elm Street", "3", "Leeds", "LS1 4AB"]
    assert await answer(memories, "What is my new address?") == [OAK]

    class MovingDay(date):
        @classmethod
        def today(cls):
            return SOON

    monkeypatch.setattr(ledger, "date", MovingDay)
    assert await told(memories) == [OAK]
    assert await answer(memories) == [ELM]
    assert await answer(memories, "When did I move?") == [SOON.isoformat()]


async def test_undo_takes_back_a_move_that_was_given_in_parts(memories):
    before = await told(memories, *IN_PARTS)
    await memories.remember("Address: 3 Oak Road\nTown: York\nPostcode: YO1 7HH")
    await memories.undo()
    assert await told(memories) == before
    assert await answer(memories) == []


async def test_forgetting_the_old_address_erases_it_and_keeps_the_new(memories, profile):
    await told(memories, *IN_PARTS, f"I moved to {OAK}")
    [old] = await memories.recall("my old address")
    await memories.forget(old.id)
    assert (await told(memories), await answer(memories)) == ([OAK], [])
    stored = b"".join(file.read_bytes() for file in profile.database.parent.glob("ledger*")).lower()
    assert b"oak road" in stored
    assert not [part for part in (b"elm street", b"leeds", b"ls1 4ab") if part in stored]


async def test_an_export_carries_the_previous_address_and_the_next(memories, tmp_path):
    await told(memories, *IN_PARTS, f"I moved to {OAK}", f"I'm moving to 9 Hill Lane, Bath on {SOON}")
    await memories.export_file(file := tmp_path / "export.json")
    assert json.loads(file.read_text())["version"] == 1
    other = Memories(db := open_ledger(tmp_path / "other.sqlite3"), tmp_path / "index", None)
    await other.import_file(file)
    assert (await answer(other), await answer(other, "Where am I moving?")) == ([ELM], ["9 Hill Lane, Bath"])
    db.close()


@pytest.mark.parametrize("who", ["son", "dog"])
async def test_a_second_child_or_pet_joins_the_first(memories, who):
    assert await told(memories, f"my {who}'s name is Tom", f"my {who}'s name is Max") == ["Tom", "Max"]
    assert in_words(await memories.all()) == f"Your {who}'s name is Tom; Max."
