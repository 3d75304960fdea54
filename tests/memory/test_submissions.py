from datetime import date

import pytest

from assistant.language.values.days import period_in

A_WEDNESDAY = date(2025, 1, 8)


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("yesterday", "2025-01-07", "2025-01-07"),
        ("this week", "2025-01-06", "2025-01-12"),
        ("last week", "2024-12-30", "2025-01-05"),
        ("in the last week", "2025-01-01", "2025-01-08"),
        ("last month", "2024-12-01", "2024-12-31"),
        ("in the past three days", "2025-01-05", "2025-01-08"),
        ("2 weeks ago", "2024-12-23", "2024-12-29"),
        ("on Monday", "2025-01-06", "2025-01-06"),
        ("last Wednesday", "2025-01-01", "2025-01-01"),
        ("in February", "2024-02-01", "2024-02-29"),
        ("in 2023", "2023-01-01", "2023-12-31"),
    ],
)
def test_a_period_is_worked_out_from_todays_date(words, first, last):
    period = period_in(f"What did I order {words}?", A_WEDNESDAY)
    assert (str(period.first), str(period.last)) == (first, last)
