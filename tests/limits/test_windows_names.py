"""A profile, a routine or a document may be called CON or NUL, on any system."""

from pathlib import PureWindowsPath

import pytest

from assistant.disk import fit_for_windows
from assistant.memory.documents import Documents
from assistant.paths import Profile
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.routines.routine import Routine, Step
from assistant.upkeep import profiles, restore
from assistant.upkeep.backup import back_up
from tests.limits.samples import ROUTINE, place_for
from tests.limits.test_sizes import posix

RELOAD = Routine(format=1, request="again", steps=[Step(do="reload")])


def refused_by_windows(folder):
    names = (path.name for path in folder.rglob("*"))
    return [name for name in names if PureWindowsPath(name).is_reserved() or name[-1] in ". " or {*name} & {*':?"'}]


@pytest.mark.parametrize("name", ["CON", "nul", "Aux", "com1", "LPT9", "prn."])
def test_a_new_one_keeps_its_name_and_is_stored_under_another(name, home, tmp_path):
    said = name.lower().rstrip(".")
    profile = profiles.create(name.rstrip("."))
    RoutineFolder(profile.routines).save(name, RELOAD)
    (file := tmp_path / "a.txt").write_text("Mine")
    Documents(profile.documents).keep(name, file)
    assert refused_by_windows(home) == []
    assert Profile.all() == [profile] == [Profile.named(said)]
    assert profile.name == said
    assert list(RoutineFolder(profile.routines).all()) == [(said, RELOAD)]
    assert Documents(profile.documents).named(said).path.read_text() == "Mine"


@pytest.mark.parametrize("name", ["console", "com10", "my con.txt", "nul-2.toml", "falcon", ".con", "Zoë (1).pdf"])
def test_other_names_stay_as_they_are(name):
    assert fit_for_windows(name) == name


@pytest.fixture
def from_linux(home):
    files = {"config.toml": "", "routines/nul.toml": ROUTINE, "documents/aux/prn.txt": "Old", "downloads/At 9:30?.": ""}
    for name, content in files.items():
        place_for(name, home / "profiles/con").write_text(content, encoding="utf-8")
    return Profile.open("con")


@posix
def test_those_stored_under_such_a_name_are_used_where_they_are(from_linux, home, tmp_path):
    shelf, documents = RoutineFolder(from_linux.routines), Documents(from_linux.documents)
    assert shelf.read("nul").parameters == {"city": "Oslo"}
    shelf.save("nul", RELOAD)
    (file := tmp_path / "new.txt").write_text("New")
    documents.keep("aux", file)
    assert Profile.all() == [Profile("con", home / "profiles/con")]
    assert [path.name for path in from_linux.routines.iterdir()] == ["nul.toml"]
    assert [one.path for one in documents.all()] == [from_linux.documents / "aux/new.txt"]


@posix
def test_their_backup_can_be_restored_on_windows(from_linux, tmp_path, monkeypatch):
    file, _ = back_up(from_linux, tmp_path / "backup.zip")
    monkeypatch.setenv("ASSISTANT_HOME", str(other := tmp_path / "windows"))
    monkeypatch.setattr(restore, "_ON_WINDOWS", True)
    profile = restore.restore(file, None).profile
    assert refused_by_windows(other) == []
    assert (profile.name, RoutineFolder(profile.routines).names()) == ("con", ["nul"])
    assert Documents(profile.documents).named("aux").path.read_text() == "Old"
    assert len(list(profile.downloads.iterdir())) == 1
