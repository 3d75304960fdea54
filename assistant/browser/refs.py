"""Short numbers for elements. A number is given once, so a stale one can never mean something else."""

from collections import OrderedDict

from assistant.browser.snapshot import Control
from assistant.errors import StepError

_MOST_REMEMBERED = 20_000


class Refs:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._controls: OrderedDict[int, Control] = OrderedDict()
        self._last = 0

    def of(self, control: Control) -> int:
        """Numbers are given on first showing, which keeps them short on pages with thousands of links."""
        if (number := self._numbers.get(control.id)) is None:
            number = self._numbers[control.id] = self._last = self._last + 1
        self._controls[number] = control
        self._controls.move_to_end(number)
        if len(self._controls) > _MOST_REMEMBERED:
            del self._numbers[self._controls.popitem(last=False)[1].id]
        return number

    @property
    def widest(self) -> int:
        """A number at least as long as any that one more view can give."""
        return self._last + 999

    def control(self, number: int) -> Control:
        if number not in self._controls:
            raise StepError(f"Nothing on the page has the number {number}.", "Read the page again.")
        return self._controls[number]
