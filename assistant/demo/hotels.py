"""A hotel search. Like real ones, it also lists rooms that are too small for the party."""

from flask import Blueprint, render_template, request

from assistant.demo.records import asked_day, matching, records, with_id

HOTELS = records("hotels")


def site() -> Blueprint:
    pages = Blueprint("hotels", __name__, url_prefix="/hotels")

    @pages.get("")
    def search() -> str:
        found = matching(HOTELS, request.args.get("where", ""), "city", "name")
        if request.args.get("sort") == "price":
            found.sort(key=lambda hotel: int(hotel["price"]))
        return render_template("hotels/search.html", hotels=found, nights=_nights())

    @pages.get("/<id>")
    def hotel(id: str) -> str:
        return render_template("hotels/hotel.html", hotel=with_id(HOTELS, id), nights=_nights())

    return pages


def _nights() -> int:
    arrival, departure = asked_day("checkin"), asked_day("checkout")
    return max(0, (departure - arrival).days) if arrival and departure else 0
