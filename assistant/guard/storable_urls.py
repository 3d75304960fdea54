"""A page's address and title as they may be stored: without secrets, watched values or remembered ones."""

import re
from urllib.parse import unquote_plus, urlsplit, urlunsplit

from assistant.approval.marks import Contents
from assistant.browser.tab import Tab
from assistant.guard.entering import remembered_in
from assistant.secret_patterns import holds_secret, names_secret
from assistant.task.task import Task
from assistant.text import clipped, printable

_CREDENTIAL = re.compile(
    r"[^=]*(token|secret|passw|pwd|session|signature|credential|api_?key|saml)[^=]*="
    r"|(\w+[_-])?(code|state|key|auth|sig|sid|otp|pin|pass|nonce|ticket|jwt)=",
    re.I,
)
# What follows these words in a path is often as good as a password.
_ONE_TIME_LINK = re.compile(r"(reset|verif|confirm|activat|invit|magic|token|login|unsubscribe)[^/]*/.*[\w-]{16}", re.I)


async def keepable_address(task: Task, tab: Tab) -> str:
    """The tab's address, less each part that tells something private. Empty for what is not a web page."""
    scheme, host, path, query, fragment = urlsplit(tab.page.url)
    host = host.rpartition("@")[2]
    tells_anything = await is_private(task, tab, tab.page.url.replace(tab.site, "", 1))

    async def tells(part: str) -> bool:
        return tells_anything and await is_private(task, tab, part)

    if scheme not in ("http", "https") or await tells(host.replace(tab.site, "", 1)):
        return ""
    while path and (_ONE_TIME_LINK.search(path) or await tells(path)):
        path = path.rpartition("/")[0]
    pairs = [pair for pair in query.split("&") if not (_CREDENTIAL.match(pair) or await tells(pair))]
    if "=" in fragment or _ONE_TIME_LINK.search(fragment) or await tells(fragment):
        fragment = ""
    return urlunsplit((scheme, host, path or "/", "&".join(pairs), fragment))


def without_credentials(address: str) -> str:
    """An address that is to be opened again, less what would let anyone in. A plain `state=closed` stays."""
    scheme, host, path, query, fragment = urlsplit(address)

    def is_credential(pair: str) -> bool:
        is_word = re.fullmatch(r"[a-z]{0,15}", pair.partition("=")[2]) and not names_secret(pair)
        return bool(_CREDENTIAL.match(pair)) and not is_word

    while _ONE_TIME_LINK.search(path):
        path = path.rpartition("/")[0]
    if _ONE_TIME_LINK.search(fragment) or any(map(is_credential, re.split("[?&]", fragment))):
        fragment = ""
    query = "&".join(pair for pair in query.split("&") if not is_credential(pair))
    return urlunsplit((scheme, host.rpartition("@")[2], path, query, fragment))


async def keepable_title(task: Task, tab: Tab) -> str:
    title = printable(await tab.title())
    if not title or await is_private(task, tab, title):
        return tab.site
    return clipped(title, 200)


async def is_private(task: Task, tab: Tab, text: str) -> bool:
    plain, contents = unquote_plus(text), Contents(text)
    return (
        holds_secret(plain)
        or task.parts.placeholders.scrub(plain) != plain
        or any(contents.hold(entry.marks) for entry in task.browser.gate.entries)
        or bool(await remembered_in(task, tab, text, "Address"))
    )
