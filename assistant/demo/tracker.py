"""An issue tracker, whose filters hide in drop-down menus of links."""

from flask import Blueprint, render_template, request

from assistant.demo.records import matching, records, with_id

ISSUES = records("issues")
FILTERS = {name: sorted({issue[name] for issue in ISSUES} - {""}) for name in ("state", "label", "assignee")}


def site() -> Blueprint:
    pages = Blueprint("tracker", __name__, url_prefix="/issues")

    @pages.get("")
    def issues() -> str:
        asked = {name: value for name in ("q", *FILTERS) if (value := request.args.get(name))}
        found = [
            issue
            for issue in matching(ISSUES, asked.get("q", ""), "title", *FILTERS)
            if all(issue[name] == asked[name] for name in FILTERS.keys() & asked.keys())
        ]
        return render_template("tracker/issues.html", issues=found, asked=asked, filters=FILTERS)

    @pages.get("/<id>")
    def issue(id: str) -> str:
        return render_template("tracker/issue.html", issue=with_id(ISSUES, id))

    return pages
