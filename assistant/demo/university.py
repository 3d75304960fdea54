"""A university. An address is only on its owner's page, two or three links from the front."""

from flask import Blueprint, render_template, request

from assistant.demo.records import matching, records, with_id

DEPARTMENTS = records("departments")
STAFF = records("staff")


def site() -> Blueprint:
    pages = Blueprint("university", __name__, url_prefix="/university")

    @pages.get("")
    def home() -> str:
        return render_template("university/home.html", departments=DEPARTMENTS)

    @pages.get("/departments/<id>")
    def department(id: str) -> str:
        found = with_id(DEPARTMENTS, id)
        staff = [person for person in STAFF if person["department"] == found["name"]]
        return render_template("university/department.html", department=found, staff=staff)

    @pages.get("/staff")
    def directory() -> str:
        staff = matching(STAFF, request.args.get("q", ""), "name", "role", "department")
        return render_template("university/directory.html", staff=staff)

    @pages.get("/staff/<id>")
    def person(id: str) -> str:
        return render_template("university/person.html", person=with_id(STAFF, id))

    return pages
