"""An airline that books several passengers. Its airports count only once picked, and its insurance starts ticked."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request, url_for
from werkzeug import Response as Redirection

from assistant.demo.fields import COUNTRIES, EMAIL, PHONE, Field, read
from assistant.demo.records import asked_day, matching, records, with_id

AIRPORTS = records("destinations")
FLIGHTS = {
    "TN204": ("07:15", Decimal("149.00")),
    "TN208": ("13:40", Decimal("119.00")),
    "TN212": ("19:05", Decimal("164.50")),
}
TAXES, INSURANCE = Decimal("31.40"), Decimal("18.00")
_DAY = r"(0[1-9]|[12]\d|3[01])/(0[1-9]|1[0-2])/\d{4}"
PERSON = (
    Field("given", "First name"),
    Field("family", "Last name"),
    Field("born", "Date of birth (DD/MM/YYYY)", pattern=_DAY),
    Field("nationality", "Nationality", "select", choices=COUNTRIES),
)
PASSPORT = (
    Field("document", "Document number", pattern=r"[A-Z\d]{6,9}"),
    Field("until", "Expiry date (DD/MM/YYYY)", pattern=_DAY),
)
ON_BOARD = (
    Field("meal", "Meal", "select", choices=("Standard", "Vegetarian", "Vegan"), required=False),
    Field("medical", "Medical conditions", required=False),
)
PARTS = {"About them": PERSON, "Passport": PASSPORT, "On board": ON_BOARD}
CONTACT = (EMAIL, PHONE)
EXTRA = Field("insurance", f"Add travel insurance, €{INSURANCE} each", "checkbox", required=False, wide=True)
CARD = (
    Field("card", "Card number", autocomplete="cc-number", pattern=r"[\d ]{15,19}"),
    Field("expiry", "Expiry (MM/YY)", autocomplete="cc-exp", pattern=r"\d\d ?/ ?\d\d"),
    Field("cvc", "Security code", autocomplete="cc-csc", pattern=r"\d{3,4}"),
)


@dataclass(frozen=True)
class Search:
    origin: str
    destination: str
    leaving: date
    back: date | None
    adults: int


@dataclass
class Booking:
    search: Search
    flight: str
    passengers: list[dict[str, str]] = field(default_factory=list)
    contact: dict[str, str] = field(default_factory=dict)
    insured: bool = False
    charged: Decimal | None = None

    @property
    def costs(self) -> dict[str, Decimal]:
        seats = self.search.adults * (2 if self.search.back else 1)
        costs = {"Fare total": FLIGHTS[self.flight][1] * seats, "Taxes and fees": TAXES * seats}
        return costs | ({"Travel insurance": INSURANCE * self.search.adults} if self.insured else {})

    @property
    def total(self) -> Decimal:
        return sum(self.costs.values(), Decimal())


@dataclass
class State:
    """What the site has accepted."""

    searches: list[Search] = field(default_factory=list)
    bookings: list[Booking] = field(default_factory=list)


def site(state: State) -> Blueprint:
    pages = Blueprint("airline", __name__, url_prefix="/airline")

    def booking_at(number: int) -> Booking:
        return state.bookings[number] if number < len(state.bookings) else abort(404)

    @pages.get("")
    def search() -> str:
        return render_template("airline/search.html", fault="")

    @pages.get("/airports")
    def airports() -> Response:
        found = matching(AIRPORTS, request.args.get("q", ""), "city", "airport", "id")
        return jsonify([{"code": one["id"], "name": f"{one['city']}, {one['airport']} ({one['id']})"} for one in found])

    @pages.get("/flights")
    def flights() -> str:
        if isinstance(asked := _asked(), str):
            return render_template("airline/search.html", fault=asked)
        state.searches.append(asked)
        cities = [with_id(AIRPORTS, code)["city"] for code in (asked.origin, asked.destination)]
        return render_template("airline/flights.html", search=asked, cities=cities, flights=FLIGHTS)

    @pages.get("/choose/<flight>")
    def choose(flight: str) -> Redirection:
        if flight not in FLIGHTS or isinstance(asked := _asked(), str):
            abort(404)
        state.bookings.append(Booking(asked, flight))
        return redirect(url_for(".passengers", number=len(state.bookings) - 1))

    @pages.route("/<int:number>/passengers", methods=["GET", "POST"])
    def passengers(number: int) -> str | Redirection:
        booking = booking_at(number)
        blocks = [
            {title: [replace(one, name=f"t{seat}_{one.name}") for one in part] for title, part in PARTS.items()}
            for seat in range(booking.search.adults)
        ]
        values, faults = {EXTRA.name: "yes"}, dict[str, str]()
        if request.method == "POST":
            own = [one for block in blocks for part in block.values() for one in part]
            values, faults = read([*own, *CONTACT, EXTRA], request.form)
            if not faults:
                booking.passengers = [
                    {one.name: values[f"t{seat}_{one.name}"] for part in PARTS.values() for one in part}
                    for seat in range(len(blocks))
                ]
                booking.contact = {one.name: values[one.name] for one in CONTACT}
                booking.insured = bool(values[EXTRA.name])
                return redirect(url_for(".payment", number=number))
        return render_template(
            "airline/passengers.html", blocks=blocks, contact=CONTACT, extras=[EXTRA], values=values, faults=faults
        )

    @pages.route("/<int:number>/payment", methods=["GET", "POST"])
    def payment(number: int) -> str | Redirection:
        if not (booking := booking_at(number)).passengers:
            return redirect(url_for(".passengers", number=number))
        faults = read(CARD, request.form)[1] if request.method == "POST" else {}
        if request.method == "POST" and not faults:
            booking.charged = booking.total
        if booking.charged:
            return render_template("airline/booked.html", booking=booking, reference=f"TRN{4817 + number}")
        return render_template("airline/payment.html", booking=booking, fields=CARD, values={}, faults=faults)

    return pages


def _asked() -> Search | str:
    """The search in the address, or what is wrong with it."""
    origin, destination = (request.args.get(end, "") for end in ("o", "d"))
    leaving, back, adults = asked_day("out"), asked_day("in"), request.args.get("adt", 0, type=int)
    if origin == destination or not {origin, destination} <= {airport["id"] for airport in AIRPORTS}:
        return "Pick two different airports from the suggestions."
    if not leaving or leaving < date.today():
        return "Pick a day to leave."
    if request.args.get("way") == "one":
        back = None
    elif not back or back < leaving:
        return "Pick a day to come back, or choose One way."
    return Search(origin, destination, leaving, back, adults) if 1 <= adults <= 6 else "Book for 1 to 6 adults."
