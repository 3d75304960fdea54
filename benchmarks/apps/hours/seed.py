import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta
from itertools import cycle

from itemdb import ItemDB
from timetagger.server import user2filename
from timetagger.server._apiserver import INDICES

NOW = int(datetime.now().timestamp())
TODAY = date.today()
YESTERDAY = TODAY - timedelta(1)
LAST_MONDAY = TODAY - timedelta(TODAY.weekday() + 7)
# Start, end and description of each day's records.
ORDINARY_DAYS = [
    [("08:00", "12:30", "#oakfield Prospectus layout"), ("13:00", "16:00", "#harbourcafe Menu boards")],
    [("08:30", "09:15", "#admin Email and quotes"), ("09:30", "14:30", "#museum Exhibition panels")],
    [("09:00", "12:30", "#harbourcafe Packaging"), ("14:00", "15:30", "#oakfield #meeting Review with the bursar")],
    [("09:15", "12:45", "#bikeworks Catalogue pages"), ("13:30", "18:00", "#oakfield Newsletter")],
    [("09:00", "11:00", "#museum Gallery leaflet"), ("11:15", "12:15", "#admin Invoices")],
    [("10:00", "12:00", "#learning Lettering course"), ("13:00", "16:15", "#bikeworks Product photos")],
    [("09:00", "10:00", "#harbourcafe #meeting Catch-up"), ("10:30", "16:00", "#museum Family trail")],
]
LAST_WEEK = [
    [("08:30", "12:30", "#harbourcafe Logo sketches"), ("13:15", "16:30", "#harbourcafe Logo refinements")],
    [("08:30", "15:00", "#harbourcafe Brand guide"), ("15:30", "17:00", "#bikeworks Trade fair banner")],
    [("08:00", "09:00", "#harbourcafe #meeting Logo presentation"), ("09:30", "16:15", "#harbourcafe Shopfront")],
    [("08:30", "14:15", "#harbourcafe Cups and bags"), ("15:00", "16:00", "#oakfield #meeting Governors briefing")],
    [("08:15", "15:00", "#harbourcafe Final artwork"), ("15:30", "16:15", "#admin Receipts")],
]
DAY_BEFORE = [
    ("09:00", "12:00", "#museum Wayfinding signs"),
    ("12:45", "13:30", "#bikeworks Price list corrections"),
    ("16:00", "19:45", "#oakfield Open day poster"),
]
TAGS = {
    "#harbourcafe": {"targets": {}, "priority": 0, "color": "#3b8ea5"},
    "#oakfield": {"targets": {"month": 30}, "priority": 0, "color": "#5a9e4b"},
    "#museum": {"targets": {}, "priority": 0, "color": "#b5546b"},
    "#meeting": {"targets": {}, "priority": 2, "color": ""},
}


def days():
    """Last week is always whole. If yesterday was a working day of this week, DAY_BEFORE takes its place."""
    ordinary = cycle(ORDINARY_DAYS)
    day = date(2025, 9, 1)
    while day < TODAY:
        if day.weekday() < 5:
            is_last_week = 0 <= (day - LAST_MONDAY).days < 5
            yield day, LAST_WEEK[day.weekday()] if is_last_week else next(ordinary)
        day += timedelta(1)


def moment(day, clock):
    return int(datetime.combine(day, time.fromisoformat(clock)).timestamp())


records = [(NOW - 3000, NOW - 3000, "#bikeworks Workshop flyer")]  # A record that ends as it starts is still running.
for day, entries in (dict(days()) | {YESTERDAY: DAY_BEFORE}).items():
    records += [(moment(day, start), moment(day, end), text) for start, end, text in entries]

saved = {"mt": NOW - 60, "st": NOW - 60}
with closing(ItemDB(user2filename("ada"))) as database:
    for table, indices in INDICES.items():
        database.ensure_table(table, *indices)
    with database:
        for number, (start, end, text) in enumerate(records):
            database.put_one("records", key=f"r{number:07}", t1=start, t2=end, ds=text, **saved)
        for tag, info in TAGS.items():
            database.put_one("settings", key=f"taginfo {tag}", value=info, **saved)
# TimeTagger ignores this table. It lets the facts say "yesterday" and "now".
with closing(sqlite3.connect(user2filename("ada"))) as database:
    database.executescript(f"create table seeded as select {NOW} as moment")
