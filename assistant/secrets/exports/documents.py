"""Exports as JSON: Bitwarden's, 1Password's, and any other list of logins or cards, such as Safari's."""

from collections.abc import Iterator
from typing import Any

from assistant.secrets.exports.items import Item, card_parts_in, name_a_secret, parts_in
from assistant.user_files import UnreadableError, with_keys_like

_BITWARDEN_NO_ADDRESS = ("4", "5")  # Its ways of matching "regular expression" and "never".
_1PASSWORD_CARD = "002"


def read(document: Any) -> list[Item] | None:
    """None if the document is no export."""
    top = with_keys_like(["encrypted", "items", "accounts"], document) if isinstance(document, dict) else {}
    if top.get("encrypted") is True:
        raise UnreadableError("it is encrypted")
    try:
        if "encrypted" in top and "items" in top:
            return [_bitwarden(f"Entry {number}", entry) for number, entry in enumerate(top["items"], start=1)]
        if vaults := [vault for account in _objects(top.get("accounts")) for vault in _objects(account.get("vaults"))]:
            entries = (entry.get("item", entry) for vault in vaults for entry in _objects(vault.get("items")))
            return [_1password(f"Entry {number}", entry) for number, entry in enumerate(entries, start=1)]
    except (AttributeError, TypeError):
        raise UnreadableError("its entries are not laid out as its password manager writes them") from None
    return [Item(f"Entry {number}", parts) for number, parts in enumerate(_listed(document), start=1)] or None


def _bitwarden(place: str, entry: dict[str, Any]) -> Item:
    login, card = entry.get("login") or {}, entry.get("card") or {}
    uris = [
        one.get("uri") or "" for one in _objects(login.get("uris")) if one.get("match") not in _BITWARDEN_NO_ADDRESS
    ]
    custom = [("notes", field.get("value")) for field in _objects(entry.get("fields"))]
    parts = parts_in([*entry.items(), *login.items(), ("url", "\n".join(uris)), *custom]) | card_parts_in(card.items())
    return Item(place, parts, bool(entry.get("deletedDate") or entry.get("archivedDate")))


def _1password(place: str, entry: dict[str, Any]) -> Item:
    overview, details = entry.get("overview") or {}, entry.get("details") or {}
    urls = [overview.get("url"), *(one.get("url") for one in _objects(overview.get("urls")))]
    pairs = [("title", overview.get("title")), ("url", "\n".join(filter(None, urls))), *details.items()]
    pairs += [(field.get("designation") or "", field.get("value")) for field in _objects(details.get("loginFields"))]
    is_card = entry.get("categoryUuid") == _1PASSWORD_CARD
    for section in _objects(details.get("sections")):
        for field in _objects(section.get("fields")):
            for kind, value in field.get("value", {}).items():
                if kind == "totp":
                    pairs.append(("totp", value))
                else:
                    pairs.append((field.get("id") or "" if is_card else "notes", value))
    is_discarded = bool(entry.get("trashed")) or entry.get("state", "active") != "active"
    return Item(place, card_parts_in(pairs) if is_card else parts_in(pairs), is_discarded)


def _listed(document: Any) -> Iterator[dict[str, str]]:
    """The logins and cards that stand in a list, however deep. One on its own may be among a person's details."""
    waiting = [(document, False)]
    while waiting:
        node, in_list = waiting.pop()
        if isinstance(node, list):
            waiting += [(inner, True) for inner in reversed(node)]
        elif isinstance(node, dict) and in_list and name_a_secret(node):
            yield parts_in((name, _lines(value)) for name, value in node.items())
        elif isinstance(node, dict):
            waiting += [(inner, in_list) for inner in reversed(node.values())]


def _lines(value: Any) -> Any:
    return "\n".join(line for line in value if isinstance(line, str)) if isinstance(value, list) else value


def _objects(value: Any) -> list[dict[str, Any]]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []
