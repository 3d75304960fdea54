import pytest

from assistant.errors import InputError

FILE = """\
# Copy this file and fill it in.
Personal details
First name: Zoë
Last name: Müller
Phone:
Email: zoe@example.com
Address: 12 Rue de l’Église, Lyon

## Work
Email: zoe@work.example
Company: Acme

[Emergency contact]
Name: Bob Müller

Travel
------
I prefer aisle seats.
Vegetarian
"""
UNDERSTOOD = [
    ("given-name", "Zoë", None, None),
    ("family-name", "Müller", None, None),
    ("email", "zoe@example.com", None, None),
    ("street-address", "12 Rue de l’Église, Lyon", None, None),
    ("email", "zoe@work.example", "work", None),
    ("organization", "Acme", None, None),
    ("name", "Bob Müller", None, "emergency contact"),
    (None, "I prefer aisle seats.", None, None),
    (None, "Vegetarian", None, None),
]


def understood(imported):
    return [(memory.kind, memory.value or memory.text, memory.label, memory.person) for memory in imported.memories]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [": ", " = ", "\t", ";"])
async def test_a_file_reads_the_same_however_it_was_saved(load, encoding, separator):
    assert understood(await load(FILE.replace(": ", separator).replace("\n", "\r\n").encode(encoding))) == UNDERSTOOD


async def test_importing_again_changes_nothing(load, memories):
    first, again = await load(FILE), await load(FILE)
    assert first.memories == again.memories == await memories.all()
    assert "9 new or changed" in str(first)
    assert "9 already known" in str(again)


async def test_a_value_may_stand_under_its_key(load):
    assert understood(
        await load("Email:\na@b.co\nShipping address:\n12 Elm St\nLeeds\nLS1 4AB\nPhone: 555 0100\n")
    ) == [
        ("email", "a@b.co", None, None),
        ("street-address", "12 Elm St, Leeds, LS1 4AB", "shipping", None),
        ("tel", "555 0100", None, None),
    ]


async def test_doubtful_lines_are_named(load):
    imported = await load("Email: a@b.co\nEmail: c@d.co\nPassword: hunter2\nBorn: 03/04/1990\n")
    assert [memory.value for memory in imported.memories] == ["a@b.co", None, None]
    assert [note[:6] for note in imported.notes] == ["Line 2", "Line 3", "Line 4"]
    assert "hunter2" not in repr(imported)


async def test_a_file_that_is_not_text_changes_nothing(load, memories, tmp_path):
    with pytest.raises(InputError, match="not plain text"):
        await load(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    with pytest.raises(InputError, match="cannot be read"):
        await memories.import_file(tmp_path / "missing.txt")
    assert await memories.all() == []


async def test_accents_saved_apart_from_their_letters_are_the_same_name(load):
    await load("First name: Zo\u00eb")
    assert (await load("First name: Zoe\u0308")).changed == 0


async def test_a_terminals_colour_codes_are_no_part_of_a_json_value(load):
    [name] = (await load(r'{"name": "\u001b[32mAda King\u001b[0m"}', "me.json")).memories
    assert name.value == "Ada King"
