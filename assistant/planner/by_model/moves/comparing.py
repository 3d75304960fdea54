"""Finding the cheapest, the best rated or the nearest of some records. Code compares; the model may name the column."""

import re
from collections import defaultdict
from collections.abc import Sequence

from assistant.browser.parts import Row
from assistant.language.requests.wants import Extreme
from assistant.language.terms import stems
from assistant.language.values.measures import Dimension, measures_in
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError
from assistant.planner.by_model.questions import Asking

_Figure = tuple[str, Dimension]
"""What a figure is called, and what it measures."""
_MOST_OFFERED = 6
_LEAST_BEARING = 0.2


async def ranked(errand: Errand, rows: Sequence[Row], extreme: Extreme, terms: set[str]) -> list[Row]:
    """The best first. A record without the figure is left out."""
    figures = _figures(rows)
    if not extreme.by:  # No day is the highest or the biggest.
        figures = {figure: values for figure, values in figures.items() if figure[1] not in ("day", "time")}
    if not figures:
        raise DeadEndError("The list has no figures to compare.")
    is_an_age = "duration" in extreme.by and not any(dimension in extreme.by for _, dimension in figures)
    if is_an_age:  # What has waited longest began first.
        extreme = Extreme(not extreme.is_high, ("day",))
    figure = await _deciding(errand, figures, extreme, terms)
    values, is_by_age = figures[figure], figure[1] == "day"
    return sorted(values, key=lambda row: (values[row], is_by_age and _number_of(row)), reverse=extreme.is_high)


def _number_of(row: Row) -> int:
    """Of two records that are both from "2 days ago", #8 came after #7."""
    number = re.search(r"#(\d+)", row.text)
    return int(number[1]) if number else 0


async def amounts_of(errand: Errand, rows: Sequence[Row], terms: set[str]) -> tuple[str, dict[Row, float]]:
    """The column that can be added up, and its values."""
    figures = {one: values for one, values in _figures(rows).items() if one[1] in ("price", "number")}
    if not figures:
        raise DeadEndError("The list has no figures to add up.")
    figure = await _deciding(errand, figures, Extreme(True, ("price", "amount", "much")), terms)
    return figure[0], figures[figure]


def _figures(rows: Sequence[Row]) -> dict[_Figure, dict[Row, float]]:
    figures: defaultdict[_Figure, dict[Row, float]] = defaultdict(dict)
    prices: dict[Row, float] = {}
    for row in rows:
        buttons = " · ".join(one.name for one in row.controls if one.name not in row.text)
        for column, text in {**row.cells, "text of its buttons": buttons}.items():
            for measure in measures_in(text) if text != row.name or len(row.cells) == 1 else ():
                is_made_up = column.split()[0] in ("text", "column")
                name = measure.wording if is_made_up else column
                figures[name, measure.dimension].setdefault(row, measure.value)
                if is_made_up and measure.dimension == "price":
                    prices.setdefault(row, measure.value)
    worded = [figure for figure in figures if figure[1] == "price"]
    if prices and all(len(figures[figure]) < len(prices) for figure in worded):  # Each row words its price otherwise.
        for figure in worded:
            del figures[figure]
        figures["", "price"] = prices
    return {figure: values for figure, values in figures.items() if len(values) >= len(rows) / 2}


async def _deciding(
    errand: Errand, figures: dict[_Figure, dict[Row, float]], extreme: Extreme, terms: set[str]
) -> _Figure:
    def is_named(figure: _Figure, wanted: set[str]) -> bool:
        return bool(wanted & set(stems(figure[0])))

    in_dimension = [figure for figure in figures if figure[1] in extreme.by]
    named = [figure for figure in in_dimension or figures if is_named(figure, terms)]
    implied = [figure for figure in figures if is_named(figure, set(stems(" ".join(extreme.by))))]
    candidates = named or in_dimension or implied or ([] if extreme.by else list(figures))
    if len(candidates) == 1 or (candidates and all(figure[1] == "price" for figure in candidates)):
        return candidates[0]
    if not candidates and "day" in extreme.by:  # A bare number may be a price or a length, but is no day.
        raise DeadEndError("The list does not show the figure that would decide.")
    offered = (candidates or list(figures))[:_MOST_OFFERED]
    names = [name or dimension for name, dimension in offered]
    if not extreme.by and terms and errand.task.parts.embedder.available:  # The model would take any figure.
        likeness = await errand.likeness(" ".join(sorted(terms)), names)
        if max(likeness) < _LEAST_BEARING:
            raise DeadEndError("The list does not show the figure that would decide.")
    picked = await errand.pick(Asking.FIGURE, names)
    if picked is None:
        raise DeadEndError("The list does not show the figure that would decide.")
    return offered[picked]
