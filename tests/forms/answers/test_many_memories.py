from assistant.forms.answers.narrowing import bearing_on
from assistant.forms.planning.plan import plan_fill
from tests.forms.conftest import ADA, boxes, choice, memories

OLD = (*ADA, "Shoe size: 41", "I prefer aisle seats", "I worked as Nurse at Elm Clinic in 2019", "My wife is Sam Lee")


async def test_what_was_said_long_ago_fills_a_form_among_thousands_of_which_few_are_read(fields_of):
    later = [line for n in range(1000) for line in (f"Locker {n}: B{n}", f"I sat in the garden on day {n}")]
    fields = await fields_of(boxes("Email", "Shoe size") + choice("Seat", "Aisle", "Window"))
    known = memories([*OLD, *later])
    read = bearing_on(fields, known)
    assert read[: len(OLD)] == known[: len(OLD)] and len(read) < 300
    assert [entry.value for entry in plan_fill(fields, known).entries] == ["ada@example.com", "41", "Aisle"]
