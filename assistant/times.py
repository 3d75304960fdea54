"""Days and moments as the user is shown them."""

from datetime import date, datetime


def spelled(day: date) -> str:
    """As in "3 March 2027", which no country reads another way."""
    return f"{day.day} {day:%B %Y}"


def to_the_minute(moment: datetime) -> str:
    """In this machine's time zone."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
