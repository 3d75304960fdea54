"""The fields of a request, whatever its format, and which of them only a machine would read."""

import json
import re
from collections.abc import Iterator
from email import policy
from email.parser import BytesParser
from urllib.parse import parse_qsl, urlsplit

from assistant.approval.outcome_words import OUTCOME_WORDS
from assistant.text import words

Pair = tuple[str, str]
_ARGUMENT = re.compile(r'(\w+)\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(-?\d[\d.]*|true|false))')
_RUN = re.compile(r"[A-Za-z0-9+=_.:%-]{16,}")
_TURN = re.compile(r"(?=[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z])")
_CLOCK = re.compile(r"1[5-9]\d{8}(?:\d{3})?")
_TURNS_OF_A_TOKEN = 5
_WRAPPERS = frozenset({"input", "data", "variables", "params", "attributes", "payload", "fields"})
_VAGUE = frozenset({"name", "email", "address", "value", "id"})
_DEEPEST = 20


def fields_of(address: str, content_type: str, body: bytes) -> list[Pair]:
    """Those of the body, then those of the address. One that is nested is named by its path, as "payee.name"."""
    return [*_in_body(content_type, body), *parse_qsl(urlsplit(address).query)]


def _in_body(content_type: str, body: bytes) -> list[Pair]:
    if "multipart/" in content_type:
        return list(_in_parts(content_type, body))
    text = body.decode(errors="replace")
    if text.lstrip().startswith(("{", "[")):
        try:
            return list(_flattened(json.loads(text), ()))
        except (ValueError, RecursionError):
            pass
    if "urlencoded" in content_type or re.fullmatch(r"[\w.%\[\]-]+=\S*", text):
        return parse_qsl(text)
    if not text or "\ufffd" in text or "\0" in text:
        return []
    return [("text", text)]


def _in_parts(content_type: str, body: bytes) -> Iterator[Pair]:
    message = BytesParser(policy=policy.HTTP).parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    for part in message.iter_parts():
        name, content = str(part.get_param("name", "", "content-disposition")), part.get_payload(decode=True)
        if (file := part.get_filename()) is not None:
            yield name, file
        elif isinstance(content, bytes):
            yield name, content.decode(errors="replace")


def _flattened(value: object, path: tuple[str, ...]) -> Iterator[Pair]:
    if len(path) > _DEEPEST or value is None:
        return
    if isinstance(value, dict):
        query = value.get("query")
        if isinstance(query, str) and re.match(r"\s*(?:mutation|query)\b[^{]*\{", query):
            yield from ((name, quoted or bare) for name, quoted, bare in _ARGUMENT.findall(query))
            value = {"variables": value.get("variables")}
        for key, inner in value.items():
            yield from _flattened(inner, (*path, key))
    elif isinstance(value, list):
        for inner in value:
            yield from _flattened(inner, path)
    elif isinstance(value, bool):
        yield ".".join(path), "yes" if value else "no"
    else:
        yield ".".join(path), str(value)


def label_of(name: str) -> str:
    """A field's name as a person would write it: "input.payeeName" is "Payee name"."""
    path = [part for part in re.split(r"[.\[\]]", name) if part and not part.isdigit() and part not in _WRAPPERS]
    kept = path[-2:] if path and path[-1].lower() in _VAGUE else path[-1:]
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|[_-]+", " ", " ".join(kept))
    return " ".join(spaced.split()).capitalize() or "Value"


def is_token(name: str, value: str) -> bool:
    return OUTCOME_WORDS.mentions(label_of(name), "tokens") or is_random(value)


def is_technical(name: str, value: str) -> bool:
    said = words(label_of(name))
    endings = (" ".join(said[-count:]) for count in (1, 2))
    is_named_so = any(OUTCOME_WORDS.is_exactly(ending, "technical") for ending in endings)
    return is_named_so or is_token(name, value) or bool(_CLOCK.fullmatch(value))


def without_tokens(address: str) -> str:
    """An address as it may be shown. A token in it can be as good as a password."""

    def parameter(found: re.Match[str]) -> str:
        return f"{found[1]}=…" if is_token(found[1], found[2]) else found[0]

    def segment(found: re.Match[str]) -> str:
        return "…" if is_random(found[0]) else found[0]

    if address.startswith("file:"):
        return address
    address = re.sub(r"(?<=[?&#])([^=&#?]+)=([^&#]+)", parameter, address)
    return re.sub(r"(?<=[^/]/)[\w=-]+(?=[/?#]|$)", segment, address)


def is_random(text: str) -> bool:
    """Words and references change between letters, capitals and digits a few times. A token does so all along."""
    return bool(_RUN.fullmatch(text.replace("/", ""))) and len(_TURN.findall(text)) >= _TURNS_OF_A_TOKEN
