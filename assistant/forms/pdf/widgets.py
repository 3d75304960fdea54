"""The boxes of a PDF form, as the file stores them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from pypdf import PageObject, PdfWriter, Transformation
from pypdf.constants import AnnotationFlag, FieldDictionaryAttributes
from pypdf.generic import DictionaryObject

from assistant.forms.pdf.layout import Area

Flag = FieldDictionaryAttributes.FfBits
OFF = "/Off"


@dataclass(frozen=True)
class Widget:
    """One box. A field has several if it is a group of buttons, or is repeated on every page."""

    node: DictionaryObject
    page: PageObject
    page_number: int

    def get(self, key: str, default: Any = "") -> Any:
        """An attribute of the box, or of a field above it."""
        return self.node.get_inherited(key, default)

    def has(self, flags: int) -> bool:
        return bool(self.get("/Ff", 0) & flags)

    @property
    def owner(self) -> DictionaryObject:
        """The node that holds the field's value."""
        return next((node for node in self._lineage() if "/T" in node), self.node)

    @property
    def name(self) -> str:
        return ".".join(str(node["/T"]) for node in reversed(self._lineage()) if "/T" in node)

    @property
    def on_state(self) -> str:
        """What a button's field holds when this button is the one chosen."""
        looks = self.get("/AP", {})
        states = looks["/N"] if "/N" in looks and "/BBox" not in looks["/N"] else ()
        return next((str(state) for state in states if state != OFF), "/Yes")

    @property
    def area(self) -> Area:
        turn = Transformation().rotate(-self.page.rotation)
        sheet, box = _turned(self.page.mediabox, turn), _turned(self.get("/Rect", (0, 0, 0, 0)), turn)
        return Area(box.left - sheet.left, box.bottom - sheet.bottom, box.right - sheet.left, box.top - sheet.bottom)

    @property
    def is_fillable(self) -> bool:
        area, hidden = self.area, self.get("/F", 0) & (AnnotationFlag.HIDDEN | AnnotationFlag.NO_VIEW)
        is_shown = not hidden and min(area.right - area.left, area.top - area.bottom) > 2
        return is_shown and self.get("/FT") in {"/Tx", "/Ch", "/Btn"} and not self.has(Flag.ReadOnly | Flag.Pushbutton)

    def _lineage(self) -> list[DictionaryObject]:
        nodes = [self.node]
        while isinstance(parent := nodes[-1].get("/Parent", nodes[-1]).get_object(), DictionaryObject):
            if any(parent is node for node in nodes):
                break
            nodes.append(parent)
        return nodes


def _turned(corners: Any, turn: Transformation) -> Area:
    numbers = [float(number) for number in corners]
    xs, ys = zip(turn.apply_on(numbers[:2]), turn.apply_on(numbers[2:]), strict=True)
    return Area(min(xs), min(ys), max(xs), max(ys))


def widgets_of(document: PdfWriter) -> dict[str, list[Widget]]:
    """The boxes that a person could fill, by their field's full name."""
    found = defaultdict(list)
    for number, page in enumerate(document.pages):
        for annotation in page.annotations or ():
            node = annotation.get_object()
            if isinstance(node, DictionaryObject) and node.get("/Subtype") == "/Widget":
                widget = Widget(node, page, number)
                if widget.name and widget.is_fillable:
                    found[widget.name].append(widget)
    return dict(found)
