"""The two JSON formats: a site's guide to its controls, and a file of actions. Unknown keys are ignored in both."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from assistant.approval.sites import site_of
from assistant.errors import InputError
from assistant.paths import expanded
from assistant.text import clipped
from assistant.user_files import GivenTwiceError, decoded, json_as_written, read_bytes, size_in_words, with_keys_like

MOST_BYTES = 256_000
_REMEDY = "Correct it; docs/guides.md gives the format."


class OtherFormatError(InputError):
    """This is the OpenAPI-based format that shares the name `agents.json`."""


def is_on_site(address: str, home: str) -> bool:
    """Another port is another site here: on one machine it is another program."""
    try:
        there, here = urlsplit(address), urlsplit(home)
        same_door = there.scheme in (here.scheme, "https") and there.port == here.port
    except ValueError:
        return False
    return same_door and not re.search(r"[\\@]", there.netloc) and site_of(address) == site_of(home) != ""


def _address(text: str) -> str:
    if not (re.fullmatch(r"https?://\S+", text := text.strip()) and is_on_site(text, text)):
        raise ValueError("must be an address like https://example.com")
    return text


def _base(text: str) -> str:
    if re.search("[?#]", text):
        raise ValueError("cannot hold ? or #")
    return _address(text).rstrip("/")


def _path(text: str) -> str:
    if not re.fullmatch(r"/(?!/)[^\s\\]{0,200}", text):
        raise ValueError("must be a path on the site, like /search")
    return text


def _version(text: str) -> str:
    if text.partition(".")[0] != "1":
        raise ValueError(f"is {clipped(text, 20)}, and this version of the assistant reads 1.0")
    return text


def _under(base: str, path: str) -> str:
    return base if path == "/" else f"{base}/{path.removeprefix('/')}"


_Base = Annotated[str, AfterValidator(_base)]
_Version = Annotated[str, AfterValidator(_version)]
_Optional = Annotated[str, BeforeValidator(lambda text: text or "")]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: Any) -> Any:
        return with_keys_like(cls.model_fields, data)

    def as_json(self) -> str:
        return self.model_dump_json(indent=2, exclude_none=True)


class Interaction(_Part):
    selector: str = Field(pattern=r"\S", max_length=1000)
    description: _Optional = ""
    agent_instructions: _Optional = ""


class GuidePage(_Part):
    uiInteractions: dict[Annotated[str, Field(min_length=1, max_length=80)], Interaction]


class Guide(_Part):
    apiVersion: _Version
    baseUrl: _Base
    pages: dict[Annotated[str, AfterValidator(_path)], GuidePage] = Field(min_length=1)

    def address_of(self, page: str) -> str:
        return _under(self.baseUrl, page)

    def covers(self, address: str) -> bool:
        return f"{urlsplit(address).path}/".startswith(f"{urlsplit(self.baseUrl).path}/")


class Action(_Part):
    action: Literal["navigate", "click", "enter_text", "select"]
    url: str | None = None
    selector: str | None = None
    text: str | None = None
    value: str | None = None
    description: str | None = None

    @property
    def entry(self) -> str:
        """What is typed or chosen. Files write it under either name."""
        usual, other = (self.value, self.text) if self.action == "select" else (self.text, self.value)
        return usual or other or ""

    @field_validator("action", mode="before")
    @classmethod
    def _in_any_case(cls, name: Any) -> Any:
        return name.strip().lower() if isinstance(name, str) else name

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        needed = "url" if self.action == "navigate" else "selector"
        if not (getattr(self, needed) or "").strip():
            raise ValueError(f"needs a {needed}")
        if self.action == "select" and not self.entry:
            raise ValueError("needs a value")
        if self.action == "enter_text" and self.text is None and self.value is None:
            raise ValueError("needs a text")
        return self


class ActionFile(_Part):
    apiVersion: _Version = "1.0"
    baseUrl: _Base | None = None
    actions: list[Action] = Field(min_length=1)

    def address_of(self, action: Action) -> str:
        url = (action.url or "").strip()
        is_relative = not re.match(r"(?i)[a-z][a-z0-9+.-]*:|//", url)
        return _under(self.baseUrl, url) if self.baseUrl and is_relative else url

    @model_validator(mode="before")
    @classmethod
    def _by_either_name(cls, data: Any) -> Any:
        data = with_keys_like(("actions", "steps"), data)
        if "steps" in data and "actions" in data:
            raise ValueError("has both actions and steps")
        return {"actions" if key == "steps" else key: value for key, value in data.items()}

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        if not self.baseUrl and self.actions[0].action != "navigate":
            raise ValueError("needs a baseUrl, or navigate as its first action")
        for number, action in enumerate(self.actions, start=1):
            if action.action == "navigate" and not re.match(r"https?://[^/\s]", self.address_of(action)):
                raise ValueError(f"has a url in action {number} that is neither a web address nor a path under baseUrl")
        return self


_Format = TypeVar("_Format", Guide, ActionFile)


def read_file(kind: type[_Format], path: Path) -> _Format:
    return read(kind, read_bytes(expanded(path), MOST_BYTES), str(path))


def read(kind: type[_Format], content: bytes, source: str) -> _Format:
    data = _json(content, source)
    if not isinstance(data, dict):
        raise InputError(f"{source} is not a JSON object.", _REMEDY)
    if "pages" not in data and data.keys() & {"agentsJson", "openapi", "flows", "sources"}:
        raise OtherFormatError(f"{source} is in the OpenAPI-based format of the same name, which is not used here.")
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        faults = [_fault(each["loc"], each["msg"]) for each in error.errors()]
        more = f"; and {len(faults) - 5} more" if len(faults) > 5 else ""
        raise InputError(f"In {source}, {'; '.join(faults[:5])}{more}.", _REMEDY) from None


def _json(content: bytes, source: str) -> Any:
    if len(content) > MOST_BYTES:
        raise InputError(f"{source} is over {size_in_words(MOST_BYTES)}.", "Make it shorter.")
    try:
        return json_as_written(decoded(content, source))
    except GivenTwiceError as error:
        raise InputError(f"{source} gives “{clipped(str(error), 60)}” twice in one object.", _REMEDY) from None
    except json.JSONDecodeError as error:
        raise InputError(f"{source} is not JSON at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{source} is nested too deeply.", _REMEDY) from None


def _fault(place: tuple[int | str, ...], message: str) -> str:
    parts = [f"action {part + 1}" if isinstance(part, int) else clipped(part, 60) for part in place if part != "[key]"]
    where = " › ".join(parts[1:] if len(parts) > 1 and parts[0] == "actions" else parts) or "the file"
    for pydantic_words, ours in (("Value error, ", ""), ("Field required", "is missing"), (r"^\w+ should", "should")):
        message = re.sub(pydantic_words, ours, message)
    return f"{where} {message}"
