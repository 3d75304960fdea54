"""A job board whose application has three pages, and which reads an uploaded CV as badly as real ones do."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from assistant.demo.fields import EMAIL, NAME, PHONE, Field, read
from assistant.errors import InputError
from assistant.reading.files import text_of

VACANCIES = {"4417": "Data Engineer", "4452": "Field Surveyor"}
CONTACT = (*NAME, EMAIL, PHONE, Field("city", "City", required=False))
_UNSAID = "Prefer not to say"
QUESTIONS = (
    Field("salary", "Expected salary"),
    Field("current_salary", "Current salary", required=False),
    Field(
        "visa", "Will you now or in the future require sponsorship for a work visa?", "select", choices=("Yes", "No")
    ),
    Field("ethnicity", "Ethnic group", "select", choices=("Asian", "Black", "Mixed", "White", _UNSAID), required=False),
    Field("veteran", "Are you a veteran?", "radio", choices=("Yes", "No", _UNSAID), required=False),
)
_JOB = ("employer", "title", "location", "from", "to", "current")
_COURSE = ("school", "degree", "subject", "start_year", "end_year")


@dataclass
class Application:
    vacancy: str
    cv: tuple[str, bytes] | None = None
    answers: dict[str, str] = field(default_factory=dict)
    jobs: list[dict[str, str]] = field(default_factory=list)
    education: list[dict[str, str]] = field(default_factory=list)
    confirmation: str = ""


@dataclass
class State:
    """What the site has accepted."""

    applications: list[Application] = field(default_factory=list)
    uploads: list[str] = field(default_factory=list)
    drafts: dict[tuple[str, str], Application] = field(default_factory=dict)


def site(state: State) -> Blueprint:
    pages = Blueprint("careers", __name__, url_prefix="/careers")

    def draft(job: str) -> Application:
        visitor = session.setdefault("applicant", secrets.token_hex(8))
        return state.drafts.setdefault((visitor, job), Application(VACANCIES.get(job) or abort(404)))

    def page(name: str, job: str, **values: object) -> str:
        return render_template(f"careers/{name}.html", job=job, draft=draft(job), **values)

    @pages.get("")
    def vacancies() -> str:
        return render_template("careers/vacancies.html", vacancies=VACANCIES)

    @pages.get("/<job>")
    def advert(job: str) -> str:
        return page("advert", job)

    @pages.post("/<job>/cv")
    def upload(job: str) -> ResponseReturnValue:
        file = request.files["cv"]
        cv = draft(job).cv = (file.filename or "", file.read())
        state.uploads.append(cv[0])
        return _misread(*cv)

    @pages.route("/<job>/contact", methods=["GET", "POST"])
    def contact(job: str) -> ResponseReturnValue:
        if request.method == "GET":
            return page("contact", job, fields=CONTACT, values=draft(job).answers, faults={})
        values, faults = read(CONTACT, request.form)
        if faults or not draft(job).cv:
            return page("contact", job, fields=CONTACT, values=values, faults=faults, lacks_cv=not draft(job).cv), 422
        draft(job).answers |= values
        return redirect(url_for(".history", job=job), 303)

    @pages.route("/<job>/history", methods=["GET", "POST"])
    def history(job: str) -> ResponseReturnValue:
        if request.method == "GET":
            return page("history", job)
        draft(job).jobs, draft(job).education = _rows("jobs", _JOB), _rows("education", _COURSE)
        return redirect(url_for(".questions", job=job), 303)

    @pages.route("/<job>/questions", methods=["GET", "POST"])
    def questions(job: str) -> ResponseReturnValue:
        if not (draft(job).answers and draft(job).jobs):
            return redirect(url_for(".contact", job=job), 303)
        values, faults = read(QUESTIONS, request.form) if request.method == "POST" else ({}, {})
        values["letter"] = request.form.get("letter", "").replace("\r\n", "\n")
        if request.method == "GET" or faults:
            return page("questions", job, fields=QUESTIONS, values=values, faults=faults), 422 if faults else 200
        number = f"HW-{secrets.randbelow(900_000) + 100_000}"
        state.applications.append(replace(draft(job), answers=draft(job).answers | values, confirmation=number))
        del state.drafts[session["applicant"], job]
        return render_template("careers/done.html", number=number)

    return pages


def _rows(name: str, columns: tuple[str, ...]) -> list[dict[str, str]]:
    rows: list[dict[str, str]] = []
    while f"{name}[{len(rows)}][{columns[0]}]" in request.form:
        rows.append({column: request.form.get(f"{name}[{len(rows)}][{column}]", "") for column in columns})
    return rows


def _misread(name: str, content: bytes) -> dict[str, str]:
    """It takes the first two words for the name, the wrong way round, and the last word for the town."""
    with TemporaryDirectory() as folder:
        (copy := Path(folder, "cv.docx" if name.lower().endswith(".docx") else "cv.txt")).write_bytes(content)
        try:
            terms = text_of(copy).upper().split()
        except InputError:
            return {}
    return dict(zip(("last_name", "first_name"), terms, strict=False)) | {"city": terms[-1]}
