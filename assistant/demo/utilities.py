"""A water company: an account that keeps an address, an application for credit, and a change-of-address form."""

from dataclasses import dataclass, field

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.demo.fields import EMAIL, NAME, Field, read

_STATES = ("California", "Colorado", "Idaho", "Illinois", "Massachusetts", "New York", "Oregon", "Texas", "Washington")
_AS_THE_POST_OFFICE_WRITES = {"STREET": "ST", "ROAD": "RD", "AVENUE": "AVE", "LANE": "LN", "APARTMENT": "APT"}


def _address(prefix: str) -> tuple[Field, ...]:
    """Every address has the same labels and says nothing in its names, so only a heading tells them apart."""
    return (
        Field(f"{prefix}1", "Address", wide=True),
        Field(f"{prefix}2", "Apt, suite or unit", required=False),
        Field(f"{prefix}3", "City"),
        Field(f"{prefix}4", "State", "select", choices=_STATES),
        Field(f"{prefix}5", "ZIP", pattern=r"\d{5}"),
    )


def _day(name: str, label: str) -> Field:
    return Field(name, f"{label} (MM/DD/YYYY)", required=False, pattern=r"\d\d/\d\d/\d{4}")


_ACCOUNT = {"Account holder": (*NAME, EMAIL), "Where we send your bills": _address("a")}
_APPLICATION = {
    "About you": NAME,
    "Current address": (*_address("a"), _day("since", "Moved in on")),
    "Previous address": _address("b"),
}
_CHANGE = {"Old address": _address("a"), "New address": (*_address("b"), _day("when", "Moving date"))}


@dataclass
class State:
    """What the site has accepted."""

    account: dict[str, str] = field(default_factory=dict)
    applications: list[dict[str, str]] = field(default_factory=list)
    moves: list[dict[str, str]] = field(default_factory=list)


def site(state: State) -> Blueprint:
    pages = Blueprint("utilities", __name__, url_prefix="/utilities")

    @pages.route("", methods=["GET", "POST"])
    def account() -> ResponseReturnValue:
        shown = state.account | {name: _standardised(state.account.get(name, "")) for name in ("a1", "a2", "a3")}
        answer, values = _form("Your account", "Save changes", _ACCOUNT, shown)
        state.account |= values or {}
        return answer

    @pages.route("/apply", methods=["GET", "POST"])
    def apply() -> ResponseReturnValue:
        answer, values = _form("Apply to pay monthly", "Send application", _APPLICATION, {})
        state.applications += [values] if values else []
        return answer

    @pages.route("/moving", methods=["GET", "POST"])
    def moving() -> ResponseReturnValue:
        answer, values = _form("Tell us that you are moving", "Send", _CHANGE, {})
        state.moves += [values] if values else []
        return answer

    @pages.get("/done")
    def done() -> str:
        return render_template("utilities/done.html")

    return pages


def _form(
    title: str, button: str, sections: dict[str, tuple[Field, ...]], shown: dict[str, str]
) -> tuple[ResponseReturnValue, dict[str, str] | None]:
    """The response, and the values if they were accepted."""
    values, faults = shown, dict[str, str]()
    if request.method == "POST":
        values, faults = read((one for fields in sections.values() for one in fields), request.form)
        if not faults:
            return redirect(url_for(".done"), 303), values
    page = render_template(
        "utilities/form.html", title=title, button=button, sections=sections, values=values, faults=faults
    )
    return (page, 422 if faults else 200), None


def _standardised(line: str) -> str:
    return " ".join(_AS_THE_POST_OFFICE_WRITES.get(word, word) for word in line.upper().split())
