"""A request that is about to leave, and what can be read from its address and body."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

from assistant.approval.marks import Contents
from assistant.approval.posted import fields_of
from assistant.approval.sites import site_of
from assistant.text import folded

MESSAGE = "MESSAGE"
"""The method of a socket's message."""
# The browser writes these itself, and they hold words such as "Google" that could be somebody's employer.
_BROWSER_HEADERS = ("user-agent", "accept", "sec-", "origin", "host", "upgrade-", "content-type", "referer")
_OPERATION_FIELDS = frozenset({"action", "act", "op", "operation", "operation name", "cmd", "command", "do", "method"})
_MESSAGE_FIELDS = frozenset({"type", "event", "msg type"})
_ID = re.compile(r"\d+|(?=.*\d).{8,}")
_SCRIPT = re.compile(r"\.(?:php|aspx?|ashx|jsp|cgi|do|json|html?)$")
_GRAPHQL = re.compile(r"\s*(?:#.*\n\s*)*(?:mutation\b|(?:query|subscription|fragment)\b[^{]*\{|\{)")
_GRAPHQL_ASIDE = re.compile(r'""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*', re.DOTALL)
_MUTATION = re.compile(r"(?:^|\})\s*mutation\b\s*(\w*)[^{]*(?:\{\s*(?:\w+\s*:\s*)?(\w+))?")


@dataclass(frozen=True)
class Outgoing:
    """A request or socket message that is about to leave."""

    url: str
    method: str
    kind: Literal["page", "data", "passive"]
    """A navigation; a fetch or socket message; or an image, beacon or the like."""
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    unreadable: bool = False
    """Part of the body is a stream or a file that cannot be looked into."""
    tab: str | None = None
    """Not known for a worker, nor on the wire for a frame inside a page."""
    redirected_from: str | None = None
    prompted: bool = False
    """The page made it in direct answer to the action in flight. Only the page can tell."""

    @property
    def site(self) -> str:
        return site_of(self.url)

    @property
    def source(self) -> str:
        """The site of the document or worker that sends it, where the browser says."""
        origin = self.headers.get("origin", "null")
        return site_of(self.headers.get("referer", "") if origin == "null" else origin)

    @property
    def endpoint(self) -> str:
        parts = urlsplit(self.url)
        return f"{self.method} {parts.hostname}{parts.path}"

    @cached_property
    def contents(self) -> Contents:
        headers = [value for name, value in self.headers.items() if not name.startswith(_BROWSER_HEADERS)]
        headers += urlsplit(self.headers.get("referer", ""))[2:4]
        return Contents("\n".join([self.url.replace(self.site, "", 1), *headers]), self.body)

    @cached_property
    def fields(self) -> list[tuple[str, str]]:
        return fields_of(self.url, self.headers.get("content-type", ""), self.body)

    @cached_property
    def segments(self) -> list[str]:
        """The parts of its path that name something, each as words. Ids are left out."""
        parts = [unquote(part) for part in urlsplit(self.url).path.split("/") if part]
        return [as_words(_SCRIPT.sub("", part)) for part in parts if not _ID.fullmatch(part)]

    @cached_property
    def operations(self) -> list[str]:
        """What it says that it does, where one address does many things: `action=delete`, or a mutation's name."""
        naming = _OPERATION_FIELDS | _MESSAGE_FIELDS if self.method == MESSAGE else _OPERATION_FIELDS
        named = [value for name, value in self.fields if as_words(name.rpartition(".")[2]) in naming]
        named += [self.headers.get("x-http-method-override", ""), *(self.mutations or ())]
        return [as_words(name) for name in named if 0 < len(name) < 60]

    @cached_property
    def mutations(self) -> list[str] | None:
        """The names of its GraphQL mutations. Empty if it only queries, and None if it is not GraphQL."""
        documents = list(self._graphql_documents())
        if not documents or not all(_GRAPHQL.match(document) for document in documents):
            return None
        found = [match for document in documents for match in _MUTATION.findall(_GRAPHQL_ASIDE.sub(" ", document))]
        return [first_field or name or "mutation" for name, first_field in found]

    @property
    def shape(self) -> str:
        """What it has in common with other requests of its kind, such as "POST example.org/issues/*/labels attach"."""
        parts = urlsplit(self.url)
        *folders, last = parts.path.split("/")
        path = ["*" if _ID.fullmatch(part) or "." in _SCRIPT.sub("", part) else part for part in folders]
        path.append("*" if _ID.fullmatch(last) else last)
        return " ".join([self.method, f"{parts.hostname}{'/'.join(path)}", *sorted(set(self.operations))])

    @property
    def fingerprint(self) -> tuple[object, ...]:
        """Equal for a request that is sent twice, but not for one that is retried with a fresh token."""
        body = re.sub(rb"-{2,}\w*Boundary\w+", b"", self.body)
        return self.method, self.url, hash(body), self.headers.get("authorization")

    def _graphql_documents(self) -> Iterator[str]:
        if "application/graphql" in self.headers.get("content-type", ""):
            yield self.body.decode(errors="replace")
        elif not self.body.lstrip().startswith((b"{", b"[")):
            yield from (value for name, value in self.fields if name == "query")
        else:
            for call in _calls_in(self.body):
                inner = call.get("payload")  # Where a socket carries it.
                yield str((inner if isinstance(inner, dict) else call).get("query", ""))


def as_words(name: str) -> str:
    """A program's name for something as plain words: "deleteFriend" is "delete friend"."""
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


def _calls_in(body: bytes) -> list[dict[str, Any]]:
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        return []
    batch = parsed if isinstance(parsed, list) else [parsed]
    return [call if isinstance(call, dict) else {} for call in batch]
