"""Which requests are for later, and when they then run."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from assistant.errors import InputError
from assistant.language.requests.schedules import later_in, may_be_for_later
from assistant.language.values.timings import when_in

LONDON = "Europe/London"
NOW = datetime(2027, 1, 6, 10, 20, tzinfo=ZoneInfo(LONDON))  # A Wednesday.


def runs_of(when, count, zone=LONDON):
    runs = [when.first]
    while len(runs) < count and (following := when.timing.after(runs[-1])):
        runs.append(following)
    return [run.astimezone(ZoneInfo(zone)) for run in runs]


@pytest.mark.parametrize(
    ("phrase", "words", "runs"),
    [
        ("every Monday at 9", "every Monday at 09:00", "01-11 09:00, 01-18 09:00"),
        ("at 5:30pm every Wed", "every Wednesday at 17:30", "01-06 17:30, 01-13 17:30"),
        ("each Monday and Thursday at noon", "every Monday and Thursday at 12:00", "01-07 12:00, 01-11 12:00"),
        ("on Fridays at half past six in the evening", "every Friday at 18:30", "01-08 18:30, 01-15 18:30"),
        ("on Sunday evenings", "every Sunday at 18:00", "01-10 18:00, 01-17 18:00"),
        ("every weekday at 8 o'clock", "every weekday at 08:00", "01-07 08:00, 01-08 08:00, 01-11 08:00"),
        ("every Monday to Friday at 8", "every weekday at 08:00", "01-07 08:00, 01-08 08:00, 01-11 08:00"),
        ("at weekends", "every Saturday and Sunday at 09:00", "01-09 09:00, 01-10 09:00, 01-16 09:00"),
        ("daily at 9 and 17:15", "every day at 09:00 and 17:15", "01-06 17:15, 01-07 09:00"),
        ("every evening at 8", "every day at 20:00", "01-06 20:00, 01-07 20:00"),
        ("every night at 1", "every day at 01:00", "01-07 01:00, 01-08 01:00"),
        ("every three days at 7am", "every 3 days at 07:00", "01-07 07:00, 01-10 07:00"),
        ("every other Tuesday", "every 2 weeks on Tuesday at 09:00", "01-12 09:00, 01-26 09:00"),
        ("once a week", "every Wednesday at 09:00", "01-13 09:00, 01-20 09:00"),
        ("on the first of each month", "every month on the 1st at 09:00", "02-01 09:00, 03-01 09:00"),
        ("every month on the 1st and 15th", "every month on the 1st and 15th at 09:00", "01-15 09:00, 02-01 09:00"),
        ("on the 30th of every month", "every month on the 30th at 09:00", "01-30 09:00, 02-28 09:00, 03-30 09:00"),
        ("on the last day of the month at 18:00", "every month on the last day at 18:00", "01-31 18:00, 02-28 18:00"),
        ("the last Friday of each month", "every month on the last Friday at 09:00", "01-29 09:00, 02-26 09:00"),
        ("every first Sunday of the month", "every month on the 1st Sunday at 09:00", "02-07 09:00, 03-07 09:00"),
        ("every 3 months on the 1st", "every 3 months on the 1st at 09:00", "02-01 09:00, 05-01 09:00"),
        ("every year on 3 March", "every year on 3 March at 09:00", "03-03 09:00, 03-03 09:00"),
        ("every 2 hours", "every 2 hours", "01-06 12:20, 01-06 14:20"),
        ("every half hour", "every 30 minutes", "01-06 10:50, 01-06 11:20"),
        ("every 120 mins", "every 2 hours", "01-06 12:20, 01-06 14:20"),
        ("in half an hour", "once", "01-06 10:50"),
        ("tomorrow at 8", "once", "01-07 08:00"),
        ("8.15am tomorrow", "once", "01-07 08:15"),
        ("the day after tomorrow at midnight", "once", "01-08 00:00"),
        ("tonight at 8", "once", "01-06 20:00"),
        ("at 3", "once", "01-06 15:00"),
        ("at 9am", "once", "01-07 09:00"),
        ("next Friday morning", "once", "01-08 09:00"),
        ("on Monday at 9", "once", "01-11 09:00"),
        ("on the 2nd of November at 14:00", "once", "11-02 14:00"),
        ("in 20 minutes", "once", "01-06 10:40"),
    ],
)
def test_a_time_is_said_back_and_kept_to(phrase, words, runs):
    when = when_in(phrase, NOW, LONDON)
    found = runs_of(when, max(2, runs.count(",") + 1))
    assert (when.timing.words, ", ".join(f"{run:%m-%d %H:%M}" for run in found)) == (words, runs)


@pytest.mark.parametrize(
    ("zone", "start", "phrase", "runs"),
    [
        (LONDON, "2027-03-26T12:00", "every day at 9", ["27 09:00 +0000", "28 09:00 +0100", "29 09:00 +0100"]),
        (LONDON, "2027-03-26T12:00", "every day at 1:30", ["27 01:30 +0000", "28 02:00 +0100", "29 01:30 +0100"]),
        (LONDON, "2027-03-27T12:00", "every day at 1:15 and 1:45", ["28 02:00 +0100", "29 01:15 +0100"]),
        (LONDON, "2027-03-27T12:00", "tomorrow at 1:30", ["28 02:00 +0100"]),
        (LONDON, "2027-10-29T12:00", "every day at 1:30", ["30 01:30 +0100", "31 01:30 +0100", "01 01:30 +0000"]),
        (LONDON, "2027-10-31T00:10", "every hour", ["31 01:10 +0100", "31 01:10 +0000", "31 02:10 +0000"]),
        (LONDON, "2027-10-29T12:00", "every 2 days at 9", ["30 09:00 +0100", "01 09:00 +0000"]),
        ("America/New_York", "2027-03-13T12:00", "every Sunday at 2:30", ["14 03:00 -0400", "21 02:30 -0400"]),
        ("America/Santiago", "2027-09-04T12:00", "every day at midnight", ["05 01:00 -0300", "06 00:00 -0300"]),
        ("Australia/Lord_Howe", "2027-10-02T12:00", "every day at 2:15", ["03 02:30 +1100", "04 02:15 +1100"]),
    ],
)
def test_a_change_of_the_clocks_neither_loses_a_run_nor_repeats_one(zone, start, phrase, runs):
    when = when_in(phrase, datetime.fromisoformat(start).replace(tzinfo=ZoneInfo(zone)), zone)
    assert [f"{run:%d %H:%M %z}" for run in runs_of(when, len(runs), zone)] == runs


def test_a_run_that_is_late_into_the_repeated_hour_is_not_due_again_at_once():
    timing = when_in("every day at 1:30", NOW, LONDON).timing
    second_ten_past_one = datetime(2027, 10, 31, 1, 10, tzinfo=UTC)
    assert timing.after(second_ten_past_one) - second_ten_past_one == timedelta(hours=24, minutes=20)


@pytest.mark.parametrize(
    ("said", "request_", "is_sure"),
    [
        ("Run routine meter every Monday at 9.", "run routine meter", True),
        ("please run my routine meter tomorrow", "run routine meter", True),
        ("schedule routine pay rent on the 1st of each month", "run routine pay rent", True),
        ("run routine meter every Monday at 9 with reading: 5", "run routine meter with reading: 5", True),
        ("run routine meter with reading: 5 every Monday at 9", "run routine meter with reading: 5", True),
        ("run routine post with text: see you tomorrow at 8", "run routine post with text: see you", False),
        ("tomorrow at 8, go to a.test and click Book, then Pay", "go to a.test and click Book, then Pay", True),
        ("on the first of each month, download my statement", "download my statement", True),
        ("Every Monday, at 9, please renew my books", "renew my books", True),
        ("every morning check the tide table", "check the tide table", True),
        ("every day at 7, what is the top story on a.test?", "what is the top story on a.test?", True),
        ("on Friday at 7pm, book a table for two", "book a table for two", False),
        ("download my statement every month", "download my statement", False),
        ("create a meeting every Monday at 9", "create a meeting", False),
    ],
)
def test_the_time_is_cut_from_the_request(said, request_, is_sure):
    later = later_in(said, NOW, LONDON)
    assert may_be_for_later(said)
    assert (later.request, later.is_sure) == (request_, is_sure)


@pytest.mark.parametrize(
    "said",
    [
        "Every Monday I go swimming",
        "every morning, my dad walks the dog",
        "Tomorrow at 8 works for me",
        "tomorrow at 8, am I free?",
        "remember that the bins go out every Tuesday at 7",
        "book a table tomorrow at 8",
        "tomorrow, find me a flight to Rome",
        "set Repeat to every day",
        "select every Monday",
        "click Daily",
        'type "every Monday at 9" into Notes',
        "type tomorrow at 8 into When",
        "search for trains every Sunday",
        "run routine trip with day: tomorrow",
        "run routine trip with day: Friday at 8",
        "in the dialog, click OK",
        "on Amazon, search for socks",
        "at 12 Mill Lane, find a plumber",
        "for each row, click Delete",
        "every hour, tell me when this is under £40",
    ],
)
def test_a_time_that_is_part_of_what_is_said_makes_no_schedule(said):
    assert later_in(said, NOW, LONDON) is None


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("today at 9am, run routine meter", "has passed"),
        ("yesterday at 9, run routine meter", "has passed"),
        ("run routine meter every day at 25", "not a time of day"),
        ("run routine meter every minute", "every 5 minutes at the most"),
        ("every 0 days, run routine meter", "count of 0"),
        ("every Monday at 9 except in August, run routine meter", "cannot read"),
        ("twice a week, download my statement", "cannot read"),
    ],
)
def test_a_time_that_cannot_be_kept_to_is_refused_and_not_run_now(said, cause):
    with pytest.raises(InputError, match=cause):
        later_in(said, NOW, LONDON)
