"""Reading a WebArena-style file: one task, or a list of them."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, model_validator

from assistant.bench.cases import PRACTICE, Case, Check, Suite
from assistant.bench.checks import OR, PYTHON, AddressCheck, AnswerCheck, PageCheck, Part, PersonsCheck, Phrase, Wording
from assistant.errors import InputError
from assistant.text import clipped
from assistant.user_files import MB, read_text, with_keys_like

MOST_BYTES = 50 * MB
_REMEDY = "Give a JSON file with one task or a list of them, each with task_id, start_url, intent and eval."
_PLACEHOLDER = re.compile(r"__([A-Z][A-Z\d_]*?)__")
# Only addresses are taken from the environment, so that a file cannot have a key typed into some site.
_SITE = re.compile(r"https?://[^\s@?#]+")
_NEEDS = {"string_match": "reference_answers", "url_match": "reference_url", "program_html": "program_html"}


class _Eval(Part):
    model_config = ConfigDict(extra="ignore")

    eval_types: list[Literal["string_match", "url_match", "program_html", "manual"]] = Field(min_length=1)
    reference_answers: Wording | None = None
    reference_url: str | None = None
    program_html: list[PageCheck] | None = None
    string_note: str | None = None
    url_note: Literal["GOLD in PRED", ""] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_unused(cls, given: Any) -> Any:
        """Real files leave all sorts in the fields that their eval types do not read."""
        given = with_keys_like(cls.model_fields, given)
        if not (isinstance(given, dict) and isinstance(types := given.get("eval_types"), list)):
            return given
        return given | {field: None for kind, field in _NEEDS.items() if kind not in types}

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for kind in self.eval_types:
            if kind in _NEEDS and not getattr(self, _NEEDS[kind]):
                raise ValueError(f"{kind} needs {_NEEDS[kind]}")
        return self

    def checks(self) -> list[Check]:
        return [
            *([AnswerCheck(self.reference_answers, self.string_note or "")] if self.reference_answers else []),
            *([AddressCheck(self.reference_url)] if self.reference_url else []),
            *(self.program_html or []),
            *([PersonsCheck()] if "manual" in self.eval_types else []),
        ]


class _Task(Part):
    model_config = ConfigDict(extra="ignore")

    task_id: Phrase
    intent: Phrase
    start_url: str | None
    storage_state: str | None = None
    eval: _Eval

    @property
    def tabs(self) -> list[str]:
        return [
            tab for part in (self.start_url or "").split(" |AND| ") if (tab := part.strip()) not in ("", "about:blank")
        ]

    @property
    def addresses(self) -> list[tuple[str, str]]:
        """Each with the name of its field."""
        pages = [page.url for page in self.eval.program_html or () if page.url != "last"]
        return [
            *(("start_url", tab) for tab in self.tabs),
            *(("eval.program_html.url", page) for page in pages if not page.startswith(PYTHON)),
            *(
                ("eval.reference_url", each)
                for each in (self.eval.reference_url or "").split(OR)
                if self.eval.reference_url
            ),
        ]


def read_task_file(path: Path) -> Suite:
    """Every task is checked before any is run."""
    content = _parsed(path)
    entries = [content] if isinstance(content, dict) else content
    if not (isinstance(entries, list) and entries):
        raise InputError(f"{path} holds no tasks.", _REMEDY)
    numbers: dict[str, int] = {}
    for number, entry in enumerate(entries, start=1):
        if (first := numbers.setdefault(_checked(path, number, entry).task_id, number)) != number:
            raise InputError(f"{_place(path, number, entry)}: task {first} has the same task_id.", "Change one.")
    return Suite(
        name=path.name,
        fingerprint=hashlib.sha256(json.dumps(entries, sort_keys=True).encode()).hexdigest(),
        size=len(entries),
        case=lambda number: _case(path, number, entries[number - 1]),
    )


def _parsed(path: Path) -> Any:
    try:
        return json.loads(read_text(path, MOST_BYTES))
    except json.JSONDecodeError as error:
        raise InputError(f"{path} is not valid JSON: {error}.", _REMEDY) from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} is nested too deeply, or has too long a number.", _REMEDY) from None


def _checked(path: Path, number: int, entry: Any) -> _Task:
    try:
        return _Task.model_validate(entry)
    except ValidationError as error:
        fault = error.errors()[0]
    # Pydantic also names the branch of a union that it tried.
    field = ".".join(str(part) for part in fault["loc"] if re.fullmatch(r"[\w ]+", str(part))) or "it"
    problem = {
        "missing": " is missing",
        "extra_forbidden": " is not a known field",
        "model_type": " must be an object",
        "string_pattern_mismatch": " is empty",
    }.get(fault["type"], f": {fault['msg'].removeprefix('Value error, ')}")
    raise InputError(f"{_place(path, number, entry)}: {clipped(field, 80)}{problem}.", "Correct it. No task was run.")


def _case(path: Path, number: int, entry: Any) -> Case:
    place, task = _place(path, number, entry), _checked(path, number, _with_sites(entry))
    for field, address in task.addresses:
        if (unset := _PLACEHOLDER.match(address)) and unset[0] != PRACTICE:
            raise InputError(
                f"{place}: {field} has {unset[0]}, and the variable {unset[1]} holds no address.",
                f"Set it, as in {unset[1]}=http://localhost:7770.",
            )
        if field == "eval.reference_url":
            if not re.search(r"[^\W_]", address.partition("?")[0].rpartition("://")[2]):
                raise InputError(f"{place}: {field} has an empty address, which any page would match.", "Correct it.")
        elif not address.lower().startswith(("http://", "https://", PRACTICE.lower())):
            raise InputError(f"{place}: {field} is not a web address.", "Start it with http:// or https://.")
    on_practice_sites = PRACTICE in json.dumps(entry)
    if on_practice_sites and not all(tab.startswith(PRACTICE) for tab in task.tabs):
        raise InputError(f"{place}: a task with {PRACTICE} cannot leave those sites.", "Correct its start_url.")
    return Case(
        number=number,
        id=task.task_id,
        intent=task.intent,
        checks=task.eval.checks(),
        start=task.tabs,
        on_practice_sites=on_practice_sites,
        cookies=_cookies(path, place, task.storage_state) if task.storage_state else None,
    )


def _cookies(path: Path, place: str, name: str) -> Path:
    """WebArena names them from the folder that it is run in."""
    if found := next((file for file in (path.parent / name, Path(name)) if file.is_file()), None):
        return found
    raise InputError(f"{place}: storage_state names {name}, and there is no such file.", "Save it there, or use null.")


def _with_sites(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_sites(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_with_sites, value))
    return _PLACEHOLDER.sub(_site, value) if isinstance(value, str) else value


def _site(placeholder: re.Match[str]) -> str:
    address = os.environ.get(placeholder[1], "")
    return address.rstrip("/") if placeholder[0] != PRACTICE and _SITE.fullmatch(address) else placeholder[0]


def _place(path: Path, number: int, entry: Any) -> str:
    named = isinstance(entry, dict) and entry.get("task_id") is not None
    return f"{path}, task {number}" + (f" (task_id {clipped(str(entry['task_id']), 40)})" if named else "")
