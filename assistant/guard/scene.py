"""Reading the words around a control from the page's snapshot, since they may raise what is at stake."""

from assistant.approval.intent import Scene, Target
from assistant.browser.snapshot import Line, Snapshot

_LINES_OF_A_SECTION = 8


def scene_of(page: Snapshot, target: Target | None) -> Scene:
    texts = tuple(line.text for line in page.lines)
    places = (at for at, line in enumerate(page.lines) for one in line.controls if target and one.id == target.id)
    place = next(places, None)
    if place is None:
        return Scene(page=texts)
    if page.lines[place].in_cover:
        said = tuple(filter(None, (_prose(line) for line in page.lines if line.in_cover)))
        return Scene(said, said, texts)
    headings = [at for at in range(place + 1) if page.lines[at].kind == "#"]
    start = max([place - _LINES_OF_A_SECTION, 0, *headings[-1:]])
    section = tuple(filter(None, map(_prose, page.lines[start : place + 1])))
    questions = [text for text in section if "?" in text]
    return Scene((*(texts[at] for at in headings[-1:]), *questions), section, texts)


def _prose(line: Line) -> str:
    """Without the names of its controls: a dialog with a "Discard" button does not warn of a loss."""
    return " ".join(part for part in line.parts if isinstance(part, str))
