"""What an action seems to mean, judged from the control before anything is done. `effects.py` has the last word."""

from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import parse_qs, urlsplit

from assistant.approval.prices import AMOUNT
from assistant.approval.wording import is_exactly, mentions, starts_with
from assistant.events import Stakes
from assistant.text import words

Gesture = Literal["click", "enter", "choose", "type", "move"]
"""To "type" is to fill a field, and to "move" is to open, scroll or hover: neither is meant to send."""

_PERSONAL_TYPES = frozenset({"password", "email", "tel", "file", "textarea"})
_CHOICE_TYPES = frozenset({"select", "checkbox", "radio", "range"})
_TICK_ROLES = frozenset({"checkbox", "switch", "menuitemcheckbox"})
_MOST_WORDS_OF_A_LABEL = 4


@dataclass(frozen=True)
class FormField:
    id: str
    label: str
    value: str
    shown: bool
    type: str
    name: str
    hints: str
    lacking: bool

    @property
    def searches(self) -> bool:
        if self.type in _PERSONAL_TYPES - {"textarea"}:
            return False
        if self.type == "search" or "searchbox" in self.hints or is_exactly(self.name, "search_fields"):
            return True
        if mentions(self.label, "no_search"):
            return False
        is_terse = len(words(self.label)) <= _MOST_WORDS_OF_A_LABEL
        return _names_a_search(self.label) or (is_terse and mentions(self.hints, "searching"))


@dataclass(frozen=True)
class Form:
    """A <form>, or the fields and buttons that stand together like one."""

    real: bool
    action: str
    method: str
    marked_search: bool
    buttons: list[str]
    fields: list[FormField]

    @property
    def searches(self) -> bool:
        """Is this a search or a filter? One that asks for personal details is not, whatever it is called."""
        if any(field.type in _PERSONAL_TYPES and field.shown and not field.searches for field in self.fields):
            return False
        if any(stakes_of(button) and not mentions(button, "sending") for button in self.buttons):
            return False
        typed = [field for field in self.fields if field.type not in _CHOICE_TYPES and field.shown]
        if self.marked_search or (typed and all(field.searches for field in typed)):
            return True
        if any(stakes_of(button) for button in self.buttons):
            return False
        if any(mentions(button, "searching") for button in self.buttons):
            return not any(mentions(button, "closing") and not mentions(button, "searching") for button in self.buttons)
        looks = "search" in self.action or any(starts_with(button, "looking") for button in self.buttons)
        return self.method == "GET" and bool(self.fields) and (looks or not typed)

    @property
    def is_plainly_a_search(self) -> bool:
        """Any form of lists and boxes passes for a filter. This one says that it is."""
        says_so = any(field.searches for field in self.fields) or any(
            mentions(one, "searching") for one in self.buttons
        )
        return self.searches and (self.marked_search or (self.real and says_so))

    def sent_as(self, address: str) -> bool:
        """Is this address what the form makes when it is submitted with GET?"""
        made, action = urlsplit(address), urlsplit(self.action)
        names = {field.name for field in self.fields}
        return made[:3] == action[:3] and not names.isdisjoint(parse_qs(made.query, keep_blank_values=True))


@dataclass(frozen=True)
class Target:
    """The control that is acted on, as `inspect.js` describes it."""

    id: str
    name: str
    role: str
    origin: str
    href: str
    submits: bool
    picks_option: bool
    multiline: bool
    field: FormField | None
    form: Form | None

    @classmethod
    def from_page(cls, raw: dict[str, Any]) -> "Target":
        if form := raw["form"]:
            form["fields"] = [FormField(**field) for field in form["fields"]]
            raw["form"] = Form(**form)
        raw["field"] = raw["field"] and FormField(**raw["field"])
        return cls(**raw)

    @property
    def in_search(self) -> bool:
        return bool((self.field and self.field.searches) or (self.form and self.form.searches))


@dataclass(frozen=True)
class Scene:
    """The words that were on the page when the action began."""

    prompt: tuple[str, ...] = ()
    """What the control answers: its dialog's words, or the heading and the questions above it."""
    section: tuple[str, ...] = ()
    """The few lines that lead up to it."""
    page: tuple[str, ...] = ()


@dataclass(frozen=True)
class Intent:
    action: str
    """In words, for the review."""
    gesture: Gesture
    target: Target | None = None
    question: str = ""
    """What the page asked in a confirm() dialog."""
    scene: Scene = Scene()
    by_user: bool = False
    """The user named this very step. Otherwise a model, a routine or another agent chose it."""

    @property
    def sends(self) -> bool:
        """Is this a gesture by which people send things?"""
        return self.gesture in ("click", "enter", "choose")

    @property
    def button(self) -> str:
        """The name of the control that the gesture sets off: Enter in a field presses the form's first button."""
        target = self.target
        if not target or self.gesture not in ("click", "enter"):
            return ""
        if not target.field:
            return "" if target.role in ("tab", "option", "checkbox", "radio", "combobox") else target.name
        presses = self.gesture == "enter" and not target.multiline and not target.picks_option
        return target.form.buttons[0] if presses and target.form and target.form.buttons else ""

    @property
    def ticks(self) -> bool:
        target = self.target
        return bool(target and (target.role in _TICK_ROLES or (target.field and target.field.type == "checkbox")))

    @property
    def browses(self) -> bool:
        """Is it meant to search, sort, turn a page or fill a cart?"""
        if not self.target or self.gesture == "move":
            return False
        if self.target.form and self.target.form.searches and self.stakes == "send":
            return not self.target.href and not (stakes_of(self.button) and not self.target.form.real)
        if stakes_of(self.button):
            return False
        is_named = mentions(self.button, "searching", "browsing") and not mentions(self.button, "closing")
        return is_named or self.adds_to_cart or bool(self.target.field and self.target.in_search)

    @property
    def reads(self) -> bool:
        """Is the control so plainly one for reading that a POST with no sign of a change may be taken for its query?"""
        target, button = self.target, self.button
        if not target or self.question or self.gesture == "move":
            return False
        if self._is_cookie_choice or is_exactly(button, "refreshing"):
            return True
        if mentions(button, "no_search", "storing"):
            return False
        if target.form and target.form.is_plainly_a_search and self.browses:
            sets_it_off = target.submits and (len(target.form.buttons) == 1 or not button)
            if target.field or sets_it_off or starts_with(button, "looking"):
                return True
        if self.gesture == "choose" and any(is_exactly(line, "filtering") for line in self.scene.section):
            return bool(target.field) or self.ticks or _names_a_search(target.name)
        if self.ticks:  # "Find a plumber" may be a chore, and "Filter spam" a setting.
            return False
        if target.field:
            # A picker of people or labels has a search box too, and what is picked in it is saved.
            picks = target.field.type not in _CHOICE_TYPES and (self.gesture == "choose" or target.picks_option)
            return target.field.searches and (not picks or mentions(target.field.label, "filtering"))
        if stakes_of(button) or mentions(button, "closing") or AMOUNT.search(button):
            return False
        name = button or target.name  # A list or a tab has a name, though it is no button.
        return _names_a_search(name) or mentions(name, "browsing") or starts_with(button, "showing")

    @property
    def _is_cookie_choice(self) -> bool:
        button = self.button
        if stakes_of(button) or mentions(button, "closing") or AMOUNT.search(button):
            return False
        return mentions(button, "consenting") and any(
            mentions(text, "cookies") for text in (button, *self.scene.prompt)
        )

    @property
    def types_with_no_way_to_send(self) -> bool:
        """With no button to press afterwards, the page's saving of what is typed is the sending."""
        if self.gesture != "type" or not self.target or self.target.in_search:
            return False
        form = self.target.form
        if not form:
            return True
        is_sender = [stakes_of(name) or mentions(name, "closing", "onward") for name in form.buttons]
        return not (any(is_sender) or (form.real and form.buttons))

    @property
    def adds_to_cart(self) -> bool:
        return mentions(self.button, "adding_to_cart") and not stakes_of(self.button)

    @property
    def names_a_change(self) -> bool:
        """Does the control say that it sends, buys or deletes? Then even a GET that it causes may do so."""
        target = self.target
        if not target or self.gesture not in ("click", "enter") or self.browses:
            return False
        if not target.href:
            return bool(stakes_of(self.button))
        said = words(target.name)
        if len(said) > 5 or mentions(target.name, "exceptions"):
            return False
        kinds = ("payment", "deletion", "sending")
        return any(starts_with(part, kind) for part in (target.name, *said[-1:]) for kind in kinds)

    @property
    def searches(self) -> bool:
        """A search may need a yes for what it carries, but it gets nothing done."""
        return bool(self.target and self.target.in_search and self.browses and not self.question)

    @property
    def stakes(self) -> Stakes:
        asked: tuple[Stakes, ...] = ("payment", "deletion")
        return next((kind for kind in asked if mentions(self.question, kind)), None) or stakes_of(self.button) or "send"

    def commits(self, *, has_unsent: bool) -> bool:
        """Should the user be asked before acting? Where this says no, the wire still has its say."""
        target = self.target
        if not target or self.gesture not in ("click", "enter") or self.browses:
            return False
        if self.names_a_change:
            # "Delete" often only opens a dialog, and one question is enough. What it does send will wait.
            return not (self.by_user and self.stakes == "deletion")
        if target.href or self.reads:
            return False
        if mentions(self.button, "onward", "backward") and not mentions(self.button, "closing"):
            return False
        submits = target.submits or bool(target.field and self.button and target.form and target.form.real)
        if mentions(self.button, "closing"):
            return has_unsent or submits
        # Scripts use unnamed submit buttons for everything, so only a form's one button counts as its sender.
        return submits and target.form is not None and len(target.form.buttons) == 1


def _names_a_search(name: str) -> bool:
    """In a sentence such as "How did you find us?", the word says nothing of what the control is for."""
    if mentions(name, "no_search"):
        return False
    if len(words(name)) <= _MOST_WORDS_OF_A_LABEL:
        return mentions(name, "searching")
    return starts_with(name, "searching") or mentions(name, "search_prompts")


def stakes_of(name: str) -> Stakes | None:
    """What a button of this name commits to, if anything."""
    if len(words(name)) > 8 or mentions(name, "exceptions"):
        return None
    if mentions(name, "payment"):
        return "payment"
    if mentions(name, "deletion"):
        return "deletion"
    if starts_with(name, "verbs"):
        return "payment" if AMOUNT.search(name) else "send"
    return "send" if mentions(name, "sending") else None
