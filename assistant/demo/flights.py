"""A flight search. It starts on a return trip in economy, and fares differ by day."""

from datetime import date

from flask import Blueprint, render_template, request

from assistant.demo.records import Record, asked_day, matching, records

AIRPORTS = records("airports")
FLIGHTS = records("flights")
CABINS = {"economy": "Economy", "premium": "Premium economy", "business": "Business"}


def fare(flight: Record, cabin: str, day: date) -> int:
    return int(flight[cabin]) + 7 * day.weekday()


def site() -> Blueprint:
    pages = Blueprint("flights", __name__, url_prefix="/flights")

    @pages.get("")
    def search() -> str:
        fault = _fault() if request.args else ""
        offers = _offers() if request.args and not fault else None
        return render_template("flights/search.html", airports=AIRPORTS, cabins=CABINS, fault=fault, offers=offers)

    return pages


def _airport(field: str) -> str | None:
    found = matching(AIRPORTS, request.args.get(field, ""), "city", "id")
    return found[0]["id"] if len(found) == 1 else None


def _fault() -> str:
    out, back = asked_day("depart"), asked_day("back")
    if not (_airport("from") and _airport("to")):
        return "Choose both airports from the list."
    if not out:
        return "Choose a departure date."
    if request.args.get("trip") != "one-way" and not (back and back >= out):
        return "Choose a return date, on or after the departure."
    return "" if request.args.get("cabin") in CABINS else "Choose a cabin."


def _offers() -> list[tuple[Record, int]]:
    legs = ("depart",) if request.args.get("trip") == "one-way" else ("depart", "back")
    days, cabin = [day for leg in legs if (day := asked_day(leg))], request.args["cabin"]
    return [
        (flight, sum(fare(flight, cabin, day) for day in days))
        for flight in FLIGHTS
        if {flight["from"], flight["to"]} == {_airport("from"), _airport("to")} and flight[cabin]
    ]
