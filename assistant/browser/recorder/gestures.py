"""One thing that the user did, as the skill that would do it again, and reading it from what a page reported."""

from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Frame, Page

from assistant.browser.fields import Field, field_from
from assistant.browser.snapshot import TICK_ROLES, Control, Snapshot, one_frame

_PRESSED_BY_KEY = {"Enter": {"button", "link"}, "Space": {"button", *TICK_ROLES}}
_ENTERING = {"select": ("select_option", "option"), "slider": ("set_slider", "value"), "file": ("upload", "file")}


@dataclass(eq=False)
class Gesture:
    skill: str
    arguments: dict[str, Any]
    """A click on nothing has none. A control's frame may be gone, and is never used."""
    tab: Page
    address: str
    page: Snapshot | None = None
    """Its own frame, just before."""
    frame: int | None = None
    """0 for the page itself and 1 for its first frame. None where the page has no frames."""
    focused: Control | None = None
    """Where a key was pressed."""
    before: str | None = None
    """What its field held, if that is known."""
    fields: list[Field] = field(default_factory=list)
    is_multiline: bool = False
    is_masked: bool = False
    is_listed: bool = False
    """Its control is one record's in a list."""
    is_in_navigation: bool = False
    is_said: bool = False
    """The user asked for it in the chat, and the assistant did it."""
    reacted: bool = False
    """The page marked what was clicked, showed a dialog, or gave a file."""
    fetched: bool = False
    wrote: bool = False
    """The page then sent a request that can change something."""
    sent: bool = False
    """It was to the page's own site, and so no counter's."""
    opened: Page | None = None

    @property
    def control(self) -> Control | None:
        return next((value for value in self.arguments.values() if isinstance(value, Control)), None)

    @property
    def text_argument(self) -> str | None:
        """The name of the argument that holds what was typed or chosen."""
        return next((name for name in ("text", "option", "value", "file") if name in self.arguments), None)

    @property
    def text(self) -> str:
        return str(self.arguments[self.text_argument]) if self.text_argument else ""


def gesture_in(report: dict[str, Any], frame: Frame) -> Gesture:
    """From a report of a click, a key or an entry. `seen` is the page's word, so any part of it may be wrong."""
    seen = report["seen"]
    page = one_frame(frame, seen["page"]) if seen.get("page") else None
    if page:
        _require_texts(page)
    control = control_in(page, seen)
    gesture = Gesture("click", {}, frame.page, report["address"] or frame.page.url, page)
    gesture.frame = int(seen.get("frame", 0)) if len(frame.page.frames) > 1 else None
    gesture.is_listed = bool(seen.get("listed"))
    gesture.is_in_navigation = bool(seen.get("in_navigation"))
    gesture.is_masked = bool(seen.get("masked"))
    if report["did"] == "enter":
        role = control.role if control else ""
        if seen.get("takes_file"):
            role = "file"
        gesture.skill, argument = _ENTERING.get(role, ("type_text", "text"))
        gesture.arguments = {"field": control, argument: str(report["text"])}
        gesture.before = None if report["before"] is None else str(report["before"])
        gesture.fields = [field_from(raw) for raw in seen.get("fields", [])]
        gesture.is_multiline = seen.get("lines") == 2
    elif report["did"] == "key" and not (control and control.role in _PRESSED_BY_KEY.get(report["keys"], ())):
        gesture.skill, gesture.arguments, gesture.focused = "press", {"keys": report["keys"]}, control
    elif control and report.get("right"):
        gesture.arguments = {"target": control, "how": "right"}
    elif control and control.role in ("checkbox", "radio", "switch"):
        gesture.skill = "check"
        gesture.arguments = {"box": control, "on": control.role == "radio" or "checked" not in control.states}
    elif control:
        gesture.arguments = {"target": control}
    return gesture


def control_in(page: Snapshot | None, seen: dict[str, Any]) -> Control | None:
    if not page:
        return None
    # Text that is a target comes last, and may be the same element as a control.
    return next((control for control in reversed(page.controls) if control.id == seen.get("id")), None)


def _require_texts(page: Snapshot) -> None:
    texts = [page.document, page.title, page.text]
    for one in page.controls:
        texts += [one.id, one.role, one.name, one.value, one.context, one.href, *one.states]
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("a page described itself with something other than text")
