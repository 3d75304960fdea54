"""Tables to look things up in: football results and road distances."""

from flask import Blueprint, render_template

from assistant.demo.records import records


def site() -> Blueprint:
    pages = Blueprint("almanac", __name__, url_prefix="/almanac")

    @pages.get("/scores")
    def scores() -> str:
        return render_template("almanac/scores.html", matches=records("matches"))

    @pages.get("/distances")
    def distances() -> str:
        return render_template("almanac/distances.html", roads=records("roads"))

    return pages
