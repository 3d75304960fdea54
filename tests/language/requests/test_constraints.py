from datetime import date

import pytest

from assistant.language.requests.conditions import Condition
from assistant.language.requests.constraints import Limits
from assistant.language.values.days import days_in, read_date, readings, written_in

A_FRIDAY = date(2026, 12, 25)


@pytest.mark.parametrize(
    ("phrase", "day"),
    [
        ("tomorrow", "2026-12-26"),
        ("next Friday", "2027-01-01"),
        ("this Friday", "2026-12-25"),
        ("last Monday", "2026-12-21"),
        ("in two weeks", "2027-01-08"),
        ("2 November", "2027-11-02"),
        ("Monday, December 28th", "2026-12-28"),
        ("10/16/2027", "2027-10-16"),
        ("3.4.2027", "2027-04-03"),
    ],
)
def test_days_are_worked_out_in_code(phrase, day):
    assert list(days_in(f"fly on {phrase} please", A_FRIDAY)) == [(phrase, date.fromisoformat(day))]


@pytest.mark.parametrize(("locale", "month"), [("en_US.UTF-8", 3), ("en_GB.UTF-8", 4)])
def test_figures_follow_the_users_locale(monkeypatch, locale, month):
    monkeypatch.setenv("LC_TIME", locale)
    assert [day.month for _, day in days_in("03/04/2027")] == [month]


@pytest.mark.parametrize("country", ["GB", "US"])
@pytest.mark.parametrize("written", ["03/04/2027", "3.4.2027", "25/04/2027", "04/25/2027", "4.25.2027", "04/04/2027"])
def test_figures_mean_the_same_day_to_every_reader(monkeypatch, written, country):
    monkeypatch.setenv("LC_TIME", "en_US.UTF-8" if country == "GB" else "en_GB.UTF-8")
    with written_in(country):
        [(_, day)] = days_in(written)
    assert day == read_date(written, country, past=False)
    assert day in readings(written)


def test_a_stays_limits_are_read_and_checked():
    limits = Limits.of("a hotel for 2 people, 2 nights from 2 November, under 1,200 EUR a night", A_FRIDAY)
    assert limits.worked_out() == "2 November = Tuesday 2027-11-02; 2 nights later = Thursday 2027-11-04"
    ceiling = Condition("", limits.ceiling)
    assert ceiling.is_broken_by("€1.250,00 a night") and not ceiling.is_broken_by("€199 a night, €2,400 in all")
    assert limits.unconfirmed("€199", "“Guests” now holds “2”. “Check-in” now holds “02/11/2027”") == []
    assert limits.unconfirmed("$199", "") == ["2 November (2027-11-02)", "a party of 2", "a price of at most 1200 EUR"]
