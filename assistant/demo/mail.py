"""A mailbox. One email asks for the conference's form to be filled in."""

from flask import Blueprint, render_template

from assistant.demo.records import records, with_id

EMAILS = records("emails")


def site() -> Blueprint:
    pages = Blueprint("mail", __name__, url_prefix="/mail")

    @pages.get("")
    def inbox() -> str:
        return render_template("mail/inbox.html", emails=EMAILS)

    @pages.get("/<id>")
    def email(id: str) -> str:
        return render_template("mail/email.html", email=with_id(EMAILS, id))

    return pages
