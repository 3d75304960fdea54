"""A snack shop, where what suits someone depends on their diet, allergies and budget."""

from flask import Blueprint, render_template

from assistant.demo.records import records, with_id

SNACKS = records("snacks")


def site() -> Blueprint:
    pages = Blueprint("pantry", __name__, url_prefix="/pantry")

    @pages.get("")
    def shelves() -> str:
        return render_template("pantry/shelves.html", snacks=SNACKS)

    @pages.get("/<id>")
    def snack(id: str) -> str:
        return render_template("pantry/snack.html", snack=with_id(SNACKS, id))

    return pages
