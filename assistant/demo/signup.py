"""A sign-up form for a made-up conference."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.demo.fields import ADDRESS, EMAIL, NAME, PHONE, Field, read

FIELDS = (
    *NAME,
    EMAIL,
    PHONE,
    *ADDRESS,
    Field("shirt_size", "T-shirt size", "select", choices=("XS", "S", "M", "L", "XL"), required=False),
    Field("seat", "Seat", "radio", choices=("Window", "Aisle", "No preference"), required=False),
    Field("newsletter", "Send me the newsletter", "checkbox", required=False, wide=True),
)


def site(signups: list[dict[str, str]]) -> Blueprint:
    pages = Blueprint("signup", __name__, url_prefix="/signup")

    @pages.get("")
    def form() -> str:
        return render_template("signup/form.html", fields=FIELDS, values={}, faults={})

    @pages.post("")
    def sign_up() -> ResponseReturnValue:
        values, faults = read(FIELDS, request.form)
        if faults:
            return render_template("signup/form.html", fields=FIELDS, values=values, faults=faults), 422
        signups.append(values)
        return redirect(url_for(".done"), 303)

    @pages.get("/done")
    def done() -> ResponseReturnValue:
        if not signups:
            return redirect(url_for(".form"))
        return render_template("signup/done.html", signup=signups[-1])

    return pages
