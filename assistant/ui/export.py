"""A conversation as a Markdown file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from assistant.disk import write_new
from assistant.errors import InputError
from assistant.store.messages import Message
from assistant.text import printable
from assistant.ui.lines import ENDINGS
from assistant.ui.tables import around_table

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+=]", re.MULTILINE)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True  # Another viewer may take for a link what this parser would pass over.


def export(messages: Iterable[Message], path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_new(path, "".join(f"{_markdown(_printable(each))}\n\n" for each in messages).removesuffix("\n"))
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.", "Name another file: /export FILE") from error


def _markdown(message: Message) -> str:
    text = _literal(message.text)
    match message.kind:
        case "request":
            return f"## {_literal(' '.join(message.text.split()))}"
        case "remark":
            return f"**You:** {text}"
        case "plan":
            steps = enumerate(message.text.split("\n"))
            return "\n".join(f"- [{'x' if n < int(message.state) else ' '}] {_literal(step)}" for n, step in steps)
        case "step":
            return f"{'✓' if message.state == 'ok' else '✗'} {text} → {_literal(message.detail)}"
        case "reply":
            return _inert(message.text)
        case "finding":
            before, table, after = around_table(message.text)
            return "\n\n".join(filter(None, [_literal(before), _inert(table), _literal(after)]))
        case "closing":
            return f"*{ENDINGS[message.state]} · {text}*"
        case _:
            return text


def _printable(message: Message) -> Message:
    return replace(message, text=printable(message.text), detail=printable(message.detail))


def _inert(markdown: str) -> str:
    """A model may repeat what a page told it to. Its formatting stays, but nothing that a viewer would load or run."""
    tokens = (each for block in _Parser().enable("table").parse(markdown) for each in (block, *(block.children or ())))
    if any(map(_is_active, tokens)):
        return markdown.replace("<", "&lt;").replace("[", "&#91;")
    return markdown


def _is_active(token: Token) -> bool:
    if token.type == "link_open":
        return not str(token.attrs["href"]).lower().startswith(("http://", "https://", "mailto:"))
    return token.type in ("html_block", "html_inline", "image")


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("\n", "  \n")
