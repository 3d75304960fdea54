"""A conversation as a Markdown file."""

import re
from collections.abc import Iterable
from pathlib import Path

from assistant.disk import write_new
from assistant.errors import InputError
from assistant.store.messages import Message
from assistant.ui.lines import ENDINGS

_TABLE = re.compile(r"\n\n(\| .* \|\n\|(?: --- \|)+(?:\n\| .* \|)+)(?:\n\n|\Z)")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+=]", re.MULTILINE)


def around_table(answer: str) -> tuple[str, str, str]:
    """What precedes an answer's table, the table, and what follows it."""
    before, table, after = [*_TABLE.split(answer, maxsplit=1), "", ""][:3]
    return before, table, after


def export(messages: Iterable[Message], path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_new(path, "\n\n".join(map(_markdown, messages)) + "\n")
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
            return message.text
        case "finding":
            before, table, after = around_table(message.text)
            return "\n\n".join(filter(None, [_literal(before), table, _literal(after)]))
        case "closing":
            return f"*{ENDINGS[message.state]} · {text}*"
        case _:
            return text


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("\n", "  \n")
