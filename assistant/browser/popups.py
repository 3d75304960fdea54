"""Telling a page that opens windows in a loop from a person who opens many."""

import time

from assistant.browser.tab import Tab

_MOST_UNASKED = 10
_EBB_S = 2


class Popups:
    def __init__(self) -> None:
        self._unasked: list[tuple[Tab, Tab]] = []
        """The windows that have opened since the last click or key, each with its opener."""
        self._flooded_until = 0.0

    def note_input(self) -> None:
        self._unasked.clear()

    def flood(self, tab: Tab, opener: Tab | None) -> set[Tab]:
        """The tabs to close, now that `opener` has opened this one. Mostly none."""
        if opener and not opener.loss:
            self._unasked = [pair for pair in self._unasked if not pair[0].page.is_closed()] + [(tab, opener)]
            family = [pair for pair in self._unasked if pair[0].family == tab.family]
            if len(family) <= _MOST_UNASKED or not opener.guarded:  # In an unguarded page, input goes unseen.
                return set()
        elif time.monotonic() < self._flooded_until:
            family = [(tab, tab)]  # It was on its way when its opener was closed.
        else:
            return set()
        self._flooded_until = time.monotonic() + _EBB_S
        return {member for pair in family for member in pair}
