import pytest

from assistant.approval.marks import Contents, hints_of, marks_of


@pytest.mark.parametrize(
    "value",
    [
        "Leeds",
        "Ada van King",
        "ada@example.org",
        "19 March 1987",
        "+44 7700 900123",
        "山田太郎",
        "I keep the spare key under the third flowerpot from the left",
    ],
)
def test_the_quick_check_never_rules_out_a_text_that_holds_the_value(value):
    for mark in marks_of(value):
        contents = Contents(f"x {' '.join(reversed(mark[1:].split())) if mark[0] == '&' else mark} y")
        assert contents.hold(frozenset({mark})) and contents.may_hold(hints_of(value)), mark
    assert not Contents("https://shop.test/books?q=soup").may_hold(hints_of(value))
