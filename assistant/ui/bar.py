"""A share of a whole, such as progress, drawn in a line of text."""

_CELLS = 20


def bar(done: float, total: float = 1) -> str:
    return ("━" * int(_CELLS * min(done / (total or 1), 1))).ljust(_CELLS, "┄")
