"""A memory that the user has marked as sensitive stays so, however it is reworded."""

import pytest

from assistant import Assistant
from assistant.memory.sensitivity import sensitive_among


@pytest.fixture
async def me(home):
    async with Assistant.open(home, model="none") as me:
        yield me


async def marked(me, text):
    memory = await me.memory.remember(text)
    assert (await me.run("Mark that as sensitive")).status == "done"
    return memory


async def hidden(me):
    return [part for parts in sensitive_among(await me.memory.all()).values() for part in parts]


@pytest.mark.parametrize(
    ("first", "edited", "part"),
    [
        ("Locker: 7741-B", "Locker: 9902-C", "9902-C"),
        ("Locker: 7741-B", "Gym cupboard: 7741-B", "7741-B"),
        ("Locker: 7741-B", "I keep things in 7741-B", "I keep things in 7741-B"),
        ("I keep things in 7741-B", "Locker: 7741-B", "7741-B"),
    ],
)
async def test_an_edit_keeps_the_mark(me, first, edited, part):
    await me.memory.edit((await marked(me, first)).id, edited)
    assert await hidden(me) == [part]


async def test_a_new_value_under_another_word_for_the_key_is_marked_too(me):
    await marked(me, "Phone: +44 20 7946 0001")
    await me.memory.remember("Telephone number: +44 20 7946 0002")
    assert await hidden(me) == ["+44 20 7946 0002"]


async def test_undoing_the_new_value_leaves_only_the_first_mark(me):
    await marked(me, "Phone: +44 20 7946 0001")
    before = await me.memory.all()
    await me.memory.remember("Telephone number: +44 20 7946 0002")
    await me.memory.undo()
    assert await me.memory.all() == before


async def test_remembering_that_something_known_is_sensitive_marks_it_and_keeps_its_value(me):
    await me.memory.remember("My locker code is 7741")
    await me.run("Remember that my locker code is sensitive")
    assert await hidden(me) == ["7741"]


async def test_of_something_unknown_it_is_a_fact(me):
    assert (await me.memory.remember("My skin is sensitive")).value == "sensitive"


@pytest.mark.parametrize(
    ("first", "then", "value"),
    [
        ("My skin is dry", "My skin is now sensitive", "sensitive"),
        ("My skin type is oily", "My skin type is sensitive", "sensitive"),
        ("Delivery note: ring twice", "Delivery note: the alarm is sensitive", "the alarm is sensitive"),
    ],
)
async def test_a_new_value_that_only_ends_in_that_word_replaces_the_old(me, first, then, value):
    await me.memory.remember(first)
    await me.run(f"Remember that {then}")
    assert [memory.value for memory in await me.memory.all()] == [value]


async def test_editing_one_memory_marks_no_other(me):
    await marked(me, "Locker: 7741-B")
    await me.memory.edit((await me.memory.remember("Desk: 12")).id, "Table: 12")
    assert await hidden(me) == ["7741-B"]


async def test_a_mark_is_lifted_by_unmarking_or_undoing(me):
    await me.memory.edit((await marked(me, "Locker: 7741-B")).id, "Gym cupboard: 7741-B")
    assert (await me.run("Unmark my gym cupboard")).status == "done"
    assert await hidden(me) == []
    await me.run("undo")
    assert await hidden(me) == ["7741-B"]


async def test_a_move_inherits_the_mark_of_any_part_that_it_ends(me):
    await me.memory.remember("Address: 12 Elm Street")
    await marked(me, "Town: Leeds")
    await me.memory.remember("I moved to 3 Oak Road, York")
    assert await hidden(me) == ["3 Oak Road, York"]


async def test_marks_come_through_an_export(me, tmp_path):
    await marked(me, "Locker: 7741-B")
    await marked(me, "I keep things under the stairs")
    await me.memory.export_file(file := tmp_path / "mine.json")
    async with Assistant.open(tmp_path / "other", model="none") as other:
        await other.memory.import_file(file)
        assert await hidden(other) == ["7741-B", "I keep things under the stairs"]
