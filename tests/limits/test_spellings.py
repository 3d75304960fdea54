"""A file reads the same however it was saved."""

import re

import pytest

from assistant.errors import InputError
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.routines.routine import Step
from assistant.store.routines import erase_from_routines
from tests.limits.samples import KINDS, ROUTINE, place_for

SAVED = {
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
}
FORMAT_KEYS = re.compile(r'\b(?!go\b)\w+(?=":| = |\]+\n)')


def reading(name, content, folder, *, saved_as=None):
    (path := place_for(saved_as or name, folder)).write_bytes(content)
    return KINDS[name][1](path)


@pytest.fixture
def usual(name, tmp_path):
    found = reading(name, KINDS[name][0].encode(), tmp_path / "usual")
    assert "Zoë" in repr(found)
    return found


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", KINDS)
def test_encoding_and_line_ends_make_no_difference(name, saved, usual, tmp_path):
    assert reading(name, SAVED[saved](KINDS[name][0]), tmp_path) == usual


@pytest.mark.parametrize("name", [name for name in KINDS if name not in ("config.toml", "prompts/chat.txt")])
def test_the_case_of_a_files_name_makes_no_difference(name, usual, tmp_path):
    assert reading(name, KINDS[name][0].encode(), tmp_path, saved_as=name.upper()) == usual


@pytest.mark.parametrize("name", ["config.toml", "trip.toml", "agents.json", "actions.json", "tasks.json"])
def test_the_case_of_keys_makes_no_difference(name, usual, tmp_path):
    shouted = FORMAT_KEYS.sub(lambda key: key[0].upper(), KINDS[name][0])
    assert shouted != KINDS[name][0]
    assert reading(name, shouted.encode(), tmp_path) == usual


def test_one_setting_in_two_spellings_is_refused(tmp_path):
    with pytest.raises(InputError, match="MODEL"):
        reading("config.toml", b'model = "a"\nMODEL = "b"\n', tmp_path)


def test_a_routine_from_a_windows_editor_can_be_repaired_and_made_to_forget():
    profile = Profile.open()
    place_for("Trip.TOML", profile.routines).write_bytes(SAVED["UTF-16"](ROUTINE.replace("steps", "Steps")))
    shelf, db = RoutineFolder(profile.routines), open_ledger(profile.database)
    with db.writing() as connection:
        erase_from_routines(connection, re.compile("Zoë"))
    db.close()
    shelf.replace_step("trip", 0, shelf.read("trip").steps[0], [Step(do="reload")])
    assert shelf.read("trip").request == "find [forgotten] in {city}"
    assert shelf.read("trip").steps == [Step(do="reload")]
