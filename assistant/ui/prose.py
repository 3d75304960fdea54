"""Markdown: a model's own reply, and the table in an answer. Whatever an answer quotes stays plain text."""

import asyncio

from markdown_it import MarkdownIt
from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Markdown

from assistant.store.messages import Message
from assistant.text import printable
from assistant.ui.plain import Plain, masked
from assistant.ui.tables import around_table

_SECONDS_BETWEEN_PIECES = 0.05


def for_prose() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def for_tables() -> MarkdownIt:
    return MarkdownIt("zero").enable(["table", "escape", "link"])


class Prose(Markdown):
    """A link never opens: a click shows where it leads, and copies that."""

    def __init__(self, text: str, *, table_only: bool = False) -> None:
        super().__init__(masked(text), parser_factory=for_tables if table_only else for_prose, open_links=False)

    def on_markdown_link_clicked(self, link: Markdown.LinkClicked) -> None:
        address = printable(link.href)
        self.app.copy_to_clipboard(address)
        self.notify(address, title="Link copied", markup=False)


class Reply(VerticalGroup):
    """Follows a message that is still being written, taking whatever has arrived in one go."""

    def __init__(self, message: Message) -> None:
        self._message, self._shown = message, masked(message.text)
        self._prose = Prose(message.text)
        self._grown = asyncio.Event()
        super().__init__(self._prose, classes="answer")

    def on_mount(self) -> None:
        self._follow()

    def redraw(self) -> None:
        self._grown.set()

    @work
    async def _follow(self) -> None:
        while await self._grown.wait():
            self._grown.clear()
            before, self._shown = self._shown, masked(self._message.text)
            if self._shown.startswith(before):
                await self._prose.append(self._shown[len(before) :])
            else:  # What had begun to show has turned out to be sensitive.
                await self._prose.update(self._shown)
            await asyncio.sleep(_SECONDS_BETWEEN_PIECES)


class Finding(VerticalGroup):
    def __init__(self, text: str) -> None:
        super().__init__(classes="answer")
        self._text = text

    def compose(self) -> ComposeResult:
        before, table, after = around_table(self._text)
        yield Plain(before)
        if table:
            yield Prose(table, table_only=True)
            yield Plain(after)
