import stat

import pytest

from assistant.disk import write_new, write_whole
from assistant.errors import StoreError
from tests.support.full_disk import full_disk


@pytest.fixture
def file(tmp_path):
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder" / "notes.txt"


@pytest.mark.parametrize("write", [write_new, write_whole])
def test_what_is_written_is_private(file, write):
    write(file, "Zoë\n")
    assert file.read_bytes() == "Zoë\n".encode()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_new_file_never_replaces_one(file):
    file.write_text("old")
    with pytest.raises(FileExistsError):
        write_new(file, "new")
    assert file.read_text() == "old"


def test_a_full_disk_keeps_the_old_text_and_no_draft(file):
    file.write_text("old")
    with pytest.raises(StoreError, match="free disk space"), full_disk():
        write_whole(file, "new")
    assert [(one.name, one.read_text()) for one in file.parent.iterdir()] == [("notes.txt", "old")]
