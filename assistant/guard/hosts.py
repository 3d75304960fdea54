"""Which addresses may be opened, and on whose word."""

import re
import socket
from contextlib import suppress
from urllib.parse import quote, unquote, urlsplit

from assistant.browser.local_servers import is_private_ip
from assistant.errors import NeedsInputError, StepError
from assistant.guard.unnamed import UnnamedError
from assistant.task.authority import Caller
from assistant.task.task import Task
from assistant.text import clipped

_PRIVATE_ENDINGS = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home", ".corp", ".home.arpa")


def web_address(text: str) -> str:
    """The http or https address that a person means by `text`."""
    address = text.strip()
    if not re.match(r"[a-z][a-z0-9+.-]*:(?!\d+([/?#]|$))", address, re.I):
        local = re.match(r"(([\w-]+\.)*localhost|\d+(\.\d+){3}|\[[\d:a-f]+\])([:/?#]|$)", address, re.I)
        address = f"{'http' if local else 'https'}://{address}"
    try:
        parts = urlsplit(address)
        # A browser ends the host at a backslash, and so would go elsewhere than Python thinks.
        usable = "\\" not in parts.netloc and re.fullmatch(r"[^\s<>\"%^|]+", _host_of(address)) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not re.match(r"https?://", address, re.I):
        raise StepError(f"“{clipped(text, 100)}” is not a web address.", "Give one like https://example.com.")
    return address


def refuse_private_host(task: Task, address: str) -> None:
    """Routers and local servers trust whoever can reach them, so a page must not talk a model into going there."""
    host, tab = _host_of(address), task.browser.current
    if task.authority.caller and task.authority.is_delegated:
        if is_closed_to(task.authority.caller, address):
            raise _unnamed(address)
        return
    is_open = tab and host == urlsplit(tab.last_address).hostname
    if not task.authority.is_delegated or not _is_private(host) or is_open:
        return
    # A bare word such as "router" names a host only where it is written as an address.
    start = r"(?<![\w.@:-])" if host == "localhost" or not host.isalnum() else "//"
    named = re.compile(rf"{start}{re.escape(host)}(?!\.?[\w-])", re.I)
    if not any(named.search(said) for said in task.own_words):
        raise _unnamed(address)


async def ask_about_private_host(task: Task, address: str) -> None:
    """For a routine's step. The user's answer names the host, which a file cannot do for them."""
    try:
        refuse_private_host(task, web_address(address))
    except StepError as error:
        parts = urlsplit(address)
        host = f"{parts.scheme}://{parts.netloc}"
        choice = f"Open {host}"
        if await task.choose(error.problem, "Stop", choice) != choice:
            raise NeedsInputError(error.problem, "Open that site first, or give it with --url.") from None
        task.answers.append(host)


def local_place(address: str, *, is_known_local: bool = False) -> str:
    """The file, or the private host with its port, that an address leads to. Empty for any other."""
    parts = urlsplit(address)
    if parts.scheme == "file":
        return f"file://{parts.netloc}{quote(unquote(parts.path))}"
    if parts.scheme not in ("http", "https"):
        return ""
    try:
        host, port = _host_of(address), parts.port or (80 if parts.scheme == "http" else 443)
    except ValueError:
        return parts.netloc  # What cannot be read cannot be known to be public.
    return f"{_bracketed(host)}:{port}" if is_known_local or _is_private(host) else ""


def place_named(text: str) -> str:
    """A host that the user allows, as `local_place` spells it, but with a port only if they gave one."""
    address = web_address(text)
    host, port = _bracketed(_host_of(address)), urlsplit(address).port
    return f"{host}:{port}" if port else host


def is_closed_to(caller: Caller, address: str, *, is_known_local: bool = False) -> bool:
    """A host that was allowed without a port is open on all of them."""
    place = local_place(address, is_known_local=is_known_local)
    return bool(place) and caller.places.isdisjoint({place, re.sub(r":\d+$", "", place)})


def _unnamed(address: str) -> UnnamedError:
    return UnnamedError(
        f"{_host_of(address)} is on this machine or a private network, and you did not name it.",
        "Give its address in your request.",
        name=address,
        wish=f"see and use {local_place(address)}",
        address=address,
    )


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _host_of(address: str) -> str:
    return (urlsplit(address).hostname or "").encode("idna").decode().lower().rstrip(".")


def _is_private(host: str) -> bool:
    """By spelling alone: looking a name up would send it out before the gate has seen it."""
    with suppress(OSError):  # Browsers also read 127.1 and 0x7f000001 as addresses.
        host = socket.inet_ntoa(socket.inet_aton(host))
    if ":" in host or re.fullmatch(r"[\d.]+", host):
        return is_private_ip(host)
    return "." not in host or host.endswith(_PRIVATE_ENDINGS)
