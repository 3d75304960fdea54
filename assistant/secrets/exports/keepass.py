"""The XML that KeePassXC and KeePass export."""

from assistant.secrets.exports.items import Item, parts_in
from assistant.user_files import UnreadableError

_PRINTOUT = '<td class="password">'


def wrote(text: str) -> bool:
    return "<KeePassFile" in text[:1000] or _PRINTOUT in text


def read(text: str) -> list[Item]:
    from lxml import etree

    if _PRINTOUT in text:
        raise UnreadableError("it is a page for printing, and not CSV or XML")
    try:
        root = etree.fromstring(text.strip().encode(), etree.XMLParser(encoding="utf-8", resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"line {error.lineno} is not XML") from None
    if root.find(".//Value[@Protected='True']") is not None:
        raise UnreadableError("its passwords are encrypted")
    bin_id = root.findtext("Meta/RecycleBinUUID")
    items = []
    for entry in root.iterfind(".//Group/Entry"):  # Earlier versions stand under History instead.
        pairs = [(field.findtext("Key", ""), field.findtext("Value")) for field in entry.iterfind("String")]
        in_bin = bool(bin_id) and any(group.findtext("UUID") == bin_id for group in entry.iterancestors("Group"))
        items.append(Item(f"Line {entry.sourceline}", parts_in(pairs), in_bin))
    return items
