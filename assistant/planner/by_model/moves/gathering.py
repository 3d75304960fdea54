"""A list's records across its pages and its scrolling, and the way back to one of them."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.browser.parts import Listing, Parts, Row, cells_of
from assistant.browser.records import with_undrawn_rows
from assistant.browser.virtual import scroll_until
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError
from assistant.text import holds, words

MOST_PAGES = 10
MOST_RECORDS = 500


@dataclass
class Gathered:
    rows: list[Row]
    is_cut_short: bool = False

    @property
    def shortfall(self) -> str:
        return f"I compared only the first {len(self.rows)} of a longer list." if self.is_cut_short else ""


async def gather(errand: Errand, page: Parts, listing: Listing, is_enough: Callable[[list[Row]], bool]) -> Gathered:
    gathered = await _scrolled(errand, page, listing) if not is_enough(listing.rows) else Gathered(list(listing.rows))
    for turns in range(MOST_PAGES):
        if is_enough(gathered.rows) or not (onward := page.next_page):
            break
        if turns + 1 == MOST_PAGES or len(gathered.rows) >= MOST_RECORDS:
            gathered.is_cut_short = True
            break
        await errand.do("Turn the page", "click", target=onward)
        page = await errand.look() or page
        seen = {row.text for row in gathered.rows}
        new = [row for row in _continuation(listing, page) if row.text not in seen]
        if not new:
            break
        gathered.rows += new
    return gathered


async def reach(errand: Errand, row: Row) -> Row:
    """The same record as the page has it now, with controls that can be used."""
    tab = await errand.task.tab()
    if tab.page.url != row.address:
        await errand.do("Go back to its page", "open_page", address=row.address)
    if found := _found(row, await errand.look()):
        return found
    await scroll_until(tab, lambda snapshot: holds(snapshot.text, row.name))
    if found := _found(row, await errand.look()):
        return found
    raise DeadEndError(f"“{row.name}” is no longer in the list.")


async def _scrolled(errand: Errand, page: Parts, listing: Listing) -> Gathered:
    if not listing.records:
        return Gathered(list(listing.rows))
    whole = await with_undrawn_rows(listing.records, errand.task.parts.placeholders.scrub)
    if whole is listing.records:
        return Gathered(list(listing.rows))
    rows = [Row(cells_of(whole, texts), [], page.snapshot.address) for texts in whole.rows]
    return Gathered(rows[:MOST_RECORDS], whole.is_cut_short or len(rows) > MOST_RECORDS)


def _continuation(listing: Listing, page: Parts) -> list[Row]:
    columns = set(listing.rows[0].cells)
    same = [each for each in page.lists if len(columns & set(each.rows[0].cells)) > len(columns) / 2]
    return same[0].rows if same else []


def _found(row: Row, page: Parts | None) -> Row | None:
    """Buttons that have come out under the pointer may have added to its text."""
    rows = [each for listing in (page.lists if page else ()) for each in listing.rows]
    same = [each for each in rows if each.text == row.text]
    grown = [each for each in rows if not row.controls and set(words(row.text)) < set(words(each.text))]
    return next(iter(same or (grown if len(grown) == 1 else ())), None)
