"""A message as the browser's panel draws it: texts in a few plain tags, masked as in the terminal."""

from dataclasses import replace
from itertools import zip_longest

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from assistant.store.messages import ANSWERS, Message
from assistant.text import clipped
from assistant.ui.lines import ENDINGS
from assistant.ui.plain import masked
from assistant.ui.prose import for_prose, for_tables
from assistant.ui.tables import around_table

Part = str | list["Part"]
"""A text, or a tag's name followed by what it holds."""

_TAGS = {"p", "ul", "ol", "li", "strong", "em", "s", "code", "table", "thead", "tbody", "tr", "th", "td"}


def rows_of(messages: list[Message]) -> list[dict[str, object]]:
    rows = []
    for message, following in zip_longest(messages, messages[1:]):
        answered = following and following.kind in ANSWERS and following.text == message.detail
        parts = _parts(replace(message, detail="") if answered else message)
        # Without its identity, two messages with the same words would be one row.
        rows.append({"id": id(message), "look": f"{message.kind} {message.state}", "parts": parts})
    return rows


def _parts(message: Message) -> list[Part]:
    text = masked(message.text)
    match message.kind:
        case "step":
            return [clipped(text, 200), ["small", clipped(masked(message.detail), 200)]]
        case "plan":
            done = int(message.state)
            steps: list[Part] = [["li", ["s", step] if n < done else step] for n, step in enumerate(text.split("\n"))]
            return [["strong", "Plan"], ["ol", *steps]]
        case "closing":
            return [f"{ENDINGS[message.state]} · {text}"]
        case "reply":
            return _markdown(text, for_prose())
        case "finding":
            before, table, after = around_table(text)
            return [before, *_markdown(table, for_tables()), after]
        case _:
            return [text]


def _markdown(text: str, parser: MarkdownIt) -> list[Part]:
    return [_part(node) for node in SyntaxTreeNode(parser.parse(text)).children]


def _part(node: SyntaxTreeNode) -> Part:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    inside = [_part(child) for child in node.children] or [masked(node.content)]
    if node.type == "heading":
        return ["p", ["strong", *inside]]
    if node.type in ("fence", "code_block"):
        return ["pre", *inside]
    return [node.tag if node.tag in _TAGS else "span", *inside]
