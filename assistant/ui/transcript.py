"""What has been said and done, in order."""

from collections.abc import Iterable

from textual.containers import VerticalGroup, VerticalScroll
from textual.widget import Widget

from assistant.store.messages import ANSWERS, Kind, Message
from assistant.ui.lines import Line, Step, drawn
from assistant.ui.plain import Plain

WINDOW = 60
_EARLIER_AT_ONCE = 20


class Transcript(VerticalScroll, can_focus=False):
    """Follows new lines only while the reader is at the bottom.

    Layout takes time for each widget, so only the latest messages have one. Scrolling up brings back earlier ones.
    """

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[Message] = []
        self._drawn: dict[Message, Widget] = {}
        self._reaching_back = False

    def on_mount(self) -> None:
        self.anchor()

    def welcome(self, things_to_try: Iterable[str]) -> None:
        self.mount(
            VerticalGroup(
                Plain("Your private web assistant", "title"),
                Plain("It runs errands in your browser, and sends nothing until you say yes."),
                Plain("Things to try", "heading"),
                *(Line(Message("suggestion", thing)) for thing in things_to_try),
                classes="welcome",
            )
        )

    async def show(self, messages: list[Message]) -> None:
        """Replace everything."""
        async with self.batch():
            await self.remove_children()
            self.messages, self._drawn = messages, {}
            await self.mount_all(map(self._draw, messages[-WINDOW:]))
        self.anchor()

    def add(self, message: Message) -> None:
        following = self.is_anchored and not self._anchor_released
        self.messages.append(message)
        self.mount(self._draw(message))
        if following and len(self._drawn) > WINDOW:
            old = self.messages[-len(self._drawn) : -WINDOW]
            self.remove_children([*self.query_children(".welcome"), *map(self._drawn.pop, old)])

    def redraw(self, message: Message) -> None:
        if redraw := getattr(self._drawn.get(message), "redraw", None):
            redraw()

    def request(self, text: str) -> None:
        self._note("request", text)

    def notice(self, text: str) -> None:
        self._note("notice", text)

    def error(self, text: str) -> None:
        self._note("error", text)

    def quote(self, text: str) -> None:
        self._note("quote", text)

    def focus_last_step(self) -> bool:
        steps = [line for line in self.children if isinstance(line, Step)]
        if steps:
            steps[-1].focus()
        return bool(steps)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        near_top = new_value < min(old_value, self.size.height) and self._anchor_released
        if near_top and len(self._drawn) < len(self.messages) and not self._reaching_back:
            self._reaching_back = True
            self.call_later(self._reach_back)

    async def _reach_back(self) -> None:
        end, first = len(self.messages) - len(self._drawn), self.children[0]
        earlier, place = self.messages[max(end - _EARLIER_AT_ONCE, 0) : end], first.virtual_region.y

        def keep_place() -> None:
            self.scroll_to(y=self.scroll_y + first.virtual_region.y - place, animate=False, immediate=True)
            self._reaching_back = False

        await self.mount_all(map(self._draw, earlier), before=first)
        self.call_after_refresh(keep_place)

    def _note(self, kind: Kind, text: str) -> None:
        self.add(Message(kind, text))

    def _draw(self, message: Message) -> Widget:
        last = next(reversed(self._drawn.values()), None)
        if isinstance(last, Step) and message.kind in ANSWERS and message.text == last.message.detail:
            last.add_class("answered").redraw()  # The answer is about to give its outcome.
        widget = self._drawn[message] = drawn(message)
        return widget
