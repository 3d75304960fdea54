import pytest

from assistant.errors import InputError
from assistant.planner.step_file import read_steps


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "steps.txt"
    path.write_bytes("# Daily\r\nClick “Café”\r\n\r\n  repeat 3 times\r\n".encode(encoding))
    assert read_steps(path) == "Click “Café”\nrepeat 3 times"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Click Next\n\nBuy whatever is best", "line 3: “Buy whatever is best” is not a direct step"),
        ("Repeat 3 times", "line 1"),
        ("Click Next\nRepeat 500 times", "line 2: Steps can be done from 1 to 50 times"),
        ("# Nothing yet", "has no steps"),
    ],
)
def test_a_bad_line_is_named(tmp_path, text, complaint):
    path = tmp_path / "steps.txt"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=complaint):
        read_steps(path)
