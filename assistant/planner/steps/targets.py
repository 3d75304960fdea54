"""Finding the control that a few words mean. Every word must be accounted for: a near miss is no match."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from urllib.parse import urlsplit

from assistant.browser.element import best_matches
from assistant.browser.snapshot import DATE_ROLES, TEXT_ROLES, TICK_ROLES, Control, Snapshot
from assistant.language.requests.wordings import pattern
from assistant.language.values.quotations import unquoted
from assistant.task.skill import Roles
from assistant.text import ORDINALS, folded, holds, words

_TEXT = TEXT_ROLES | DATE_ROLES
# The words for a kind of control, the roles that they mean, and the roles that will also do once it is named.
_ROLE_WORDS: dict[str, tuple[Set[str], Set[str]]] = {
    "radio button|radio(?: option)?": ({"radio", "menuitemradio"}, set()),
    "check ?box|tick ?box|switch|toggle": (TICK_ROLES - {"radio"}, TICK_ROLES),
    "search (?:box|field|bar)": ({"searchbox"}, set()),
    "text ?area": ({"textarea"}, set()),
    "text input": ({"input"}, set()),
    "(?:input )?text ?(?:entry )?(?:box|field|area|input)|(?:input|entry)(?: field| box)?|field|editor": (
        _TEXT,
        {"select", "file", "slider"},
    ),
    "box": (_TEXT | TICK_ROLES, set()),
    "(?:drop-? ?down|select|combo)(?: ?(?:list|menu|box))?|(?:scroll\\w* )?list(?: ?box)?|menu|picker|options": (
        {"select", "combobox"},
        {"button", "clickable", "textbox"},
    ),
    "menu": ({"menuitem"}, {"link"}),
    "date(?: ?(?:field|picker|input|box))?|calendar": ({"date"}, {"textbox", "combobox", "button"}),
    "time(?: (?:field|picker|input|box))?": ({"time"}, set()),
    "(?:number )?(?:spinner|stepper)|spin ?(?:box|button)|number (?:field|input|box)": ({"spinbutton"}, set()),
    "button|icon": ({"button"}, {"clickable", "link", "menuitem"}),
    "(?:hyper)?link": ({"link"}, {"clickable"}),
    "tab": ({"tab"}, {"link", "clickable", "button"}),
    "section|accordion|panel|heading|header": ({"section"}, {"button", "clickable"}),
    "(?:folder|file|directory)(?: or (?:folder|file))?|node": ({"treeitem"}, {"link", "clickable", "button"}),
    "option|item|entry|choice": ({"option", "menuitem", "treeitem", "radio"}, {"clickable", "checkbox"}),
    "slider": ({"slider"}, set()),
    "video|audio|player": ({"video", "audio"}, set()),
    "pane|panel|list|box|sidebar|area": ({"pane"}, set()),
}
_ORDINAL = re.compile(rf"({'|'.join(ORDINALS)}|last|(\d+)(?:st|nd|rd|th)) (.+)", re.I)
_PLACE = re.compile(r" (?:in the row (?:of|for|with)|next to|beside|for|in|inside|of|on|under|from) ", re.I)
_CALLED = (
    r"(?:named|called|labell?ed|titled|marked|saying|reading|(?:that|which) (?:says|reads)"
    r"|with (?:the )?(?:text|label|name|title))"
)
# Words after a name that add nothing to it: where it plainly is, or what clicking it is for.
_ASIDE = r",? (?:below|above|here|provided|on (?:the|this) page|in (?:one of )?the (?:tabs|sections|tree)|<purpose>)$"
_EVERY = re.compile(r"(both|all|every|each)(?: of)?(?: the)? (.+)|the (.+s)", re.I)
# As in "Cart (2)" and "Save Ctrl+S".
_REMARK_AFTER_A_NAME = re.compile(r" ?\([^()]+\)$| (?:(?:Ctrl|Alt|Shift|Cmd)\+\S+|[⌘⌃⌥⇧].*|F\d\d?)$")
_COUNT_AFTER_A_NAME = re.compile(r" \(?\d+\)?$")
_RECORDS = "e-?mail|mail|message|letter|issue|ticket|post|note|page|order|entry|one"
_RECORD = re.compile(rf"(?:the|an?|my) (?:{_RECORDS}) (?:from|about|{_CALLED}) (.+)", re.I)
FOCUSED_FIELD = "the focused field"
_FOCUSED = re.compile(r"the focus+ed (?:text ?)?(?:field|box|input)", re.I)
_CROSSES = ("x", "X", "×", "✕", "✖")


@dataclass(frozen=True)
class _Reading:
    name: str
    roles: Set[str] | None = None
    position: int | None = None
    place: str = ""
    likeliest: Set[str] = frozenset()

    @property
    def is_count(self) -> bool:
        """ "The second text box" means just that, even beside a sentence which has those words in it."""
        takes_text = self.likeliest >= _TEXT or self.likeliest <= {"input", "textarea", "spinbutton"}
        return not self.name and bool(self.likeliest) and (self.position is not None or takes_text)


def find(said: str, snapshot: Snapshot, roles: Roles, *, loosely: bool = True) -> list[Control]:
    """The controls that fit best. More than one means that the words do not decide.

    `loosely` lets the words be only a part of a control's name.
    """
    if _FOCUSED.fullmatch(said):
        return [c for c in snapshot.usable_controls if roles.admit(c) and c.role in _TEXT and "focused" in c.states]
    candidates = [(control, _kinds(control)) for control in snapshot.controls if roles.admit(control)]
    usable = set(snapshot.usable_controls)
    readings = list(_readings(said.strip()))
    for fits in (_to_the_letter, _by_name, _by_other_name, *[_within_name] * loosely):
        for reading in sorted(readings, key=lambda reading: not reading.is_count) if fits is _within_name else readings:
            found = [
                c for c, kinds in candidates if (not reading.roles or kinds & reading.roles) and fits(reading.name, c)
            ]
            if found and reading.place:
                found = placed(found, reading.place, snapshot)
            found = [control for control in found if control in usable] or found
            if reading.position is not None:
                found = found[reading.position : reading.position + 1 or None]
            if found:
                found = _distinct(found, reading)
                if reading.position is not None or reading.place:
                    return found
                return _most_local(found, snapshot)
    return []


def find_every(said: str, snapshot: Snapshot, roles: Roles) -> list[Control]:
    """The controls of "all the checkboxes" or "both password fields". "Both" must find two."""
    match = _EVERY.fullmatch(pattern(_ASIDE).sub("", said))
    if not match:
        return []
    candidates = [c for c in snapshot.usable_controls if roles.admit(c) and "disabled" not in c.states]
    found: list[Control] = []
    for reading in _readings(re.sub(r"(?<=box)es\b|s$", "", match[2] or match[3])):
        if reading.roles and not found:
            found = [c for c in candidates if _kinds(c) & reading.roles and _within_name(reading.name, c)]
            found = placed(found, reading.place, snapshot) if reading.place else found
    if match[3]:  # "The text fields" does not say that one text goes into them all.
        return found if all("section" in _kinds(control) for control in found) else []
    return [] if match[1].lower() == "both" and len(found) != 2 else found


def names_in(said: str) -> list[str]:
    """What the words may call a control, where they say nothing of its place or rank."""
    return [r.name for r in _readings(said.strip()) if r.name and not r.place and r.position is None]


def names_and_places(said: str) -> list[tuple[str, str]]:
    """What the words may call a control, each with what they then say of its row."""
    return [(r.name, unquoted(r.place)) for r in _readings(said.strip()) if r.name and r.position is None]


def lists_offering(option: str, snapshot: Snapshot) -> list[Control]:
    """The native lists with such an option. One that has it by its whole name comes before any that has it in part."""
    offers = [(control, label) for control in snapshot.usable_controls for label in control.options]
    return list(dict.fromkeys(offers[index][0] for index in best_matches(option, [label for _, label in offers])))


def shown_words(said: str) -> str:
    """What the page would show of it: of "the mail from Sam", that is "Sam"."""
    record = _RECORD.fullmatch(said)
    return unquoted(record[1] if record else said)


def split_at_place(said: str) -> list[tuple[str, str]]:
    """Each way to read the words as a thing and where it is."""
    return [(said[: joint.start()], said[joint.end() :]) for joint in _PLACE.finditer(said)]


def _readings(said: str) -> Iterator[_Reading]:
    """From the most literal to the least: "First name" is a name before it is the first "name"."""
    yield from _unplaced(said, "")
    if unquoted(said) != said:
        return
    # "The button in the dialog labelled OK" is "the button labelled OK in the dialog".
    said = re.sub(rf"^(.+?)( (?:in|on) the [\w -]+?)( {_CALLED} .+)", r"\1\3\2", said, flags=re.I)
    if _RECORD.fullmatch(said):
        yield _Reading(shown_words(said))
    for what, place in split_at_place(said):
        yield from _unplaced(what, place)
    shorter = pattern(_ASIDE).sub("", said)
    if shorter != said:
        yield from _readings(shorter)


def _unplaced(said: str, place: str) -> Iterator[_Reading]:
    yield _Reading(unquoted(said), place=place)
    rest = re.sub(r"^(?:the|an?|this|that) ", "", said, flags=re.I)
    ways: list[tuple[str, int | None]] = [(rest, None)]
    match = _ORDINAL.fullmatch(rest)
    if match:
        word = match[1].lower()
        ways.append((match[3], -1 if word == "last" else int(match[2] or ORDINALS.index(word) + 1) - 1))
    for text, position in ways:
        yield _Reading(unquoted(text), None, position, place)
        for role_words, (likeliest, others) in _ROLE_WORDS.items():
            if match := re.fullmatch(
                rf"(?:(.+?) )??(?:{role_words})|(?:{role_words})(?: {_CALLED})?:? (.+)", text, re.I
            ):
                name = unquoted(match[1] or match[2] or "")
                yield _Reading(name, likeliest | others if name else likeliest, position, place, likeliest)
                if not name and others:
                    yield _Reading(name, others, position, place)


def _kinds(control: Control) -> set[str]:
    """Its role, and what else a person would take it for."""
    kinds = {control.role}
    if control.role == "textbox":
        kinds.add("textarea" if control.multiline else "input")
    if control.role != "combobox" and not {"expanded", "collapsed"}.isdisjoint(control.states):
        kinds.add("section")
    if control.role == "clickable" and control.wordless and re.search("select|dropdown", control.name):
        kinds.add("combobox")
    return kinds


def _to_the_letter(name: str, control: Control) -> bool:
    return bool(name) and name in (control.name, control.caption)


def _by_name(name: str, control: Control) -> bool:
    return bool(wanted := _run(name)) and wanted in (_run(control.name), _run(control.caption))


def _by_other_name(name: str, control: Control) -> bool:
    if name in (*_CROSSES, "Close", "close"):
        return control.name in _CROSSES or folded(control.name) in ("close", "dismiss")
    shown = [control.value] if control.role in ("select", "combobox") else []
    others = (*control.aliases, *shown, _REMARK_AFTER_A_NAME.sub("", control.name))
    return bool(wanted := _run(name)) and any(wanted == _run(other) for other in others)


def _within_name(name: str, control: Control) -> bool:
    """With no name at all, as in "the second checkbox", the role alone decides."""
    if not name:
        return True
    if control.name.endswith("…") and len(control.name) > 50 and _run(name).startswith(_run(control.name)):
        return True
    return any(holds(own, name) for own in (control.name, control.caption, *control.aliases))


def _run(text: str) -> str:
    return "".join(words(text))


def placed(found: Sequence[Control], place: str, snapshot: Snapshot) -> list[Control]:
    """Those in the row, card or dialog that `place` names."""
    nouns = "row|card|section|user|item|product|post"
    wanted = folded(re.sub(rf"^(?:the|this) (?:(?:{nouns}) )?| (?:{nouns})$", "", unquoted(place), flags=re.I))
    if re.fullmatch(r"(?:dialog|dialogue|pop ?up|modal|banner)(?: box| window)?", wanted):
        return [control for control in found if control.in_cover]
    if wanted in ("page", "form"):
        return list(found)
    line_of = {control: index for index, line in enumerate(snapshot.lines) for control in line.controls}

    def surroundings(control: Control) -> str:
        is_alone = len(found) == 1 and not control.context
        nearby = snapshot.lines[max(line_of[control] - 6, 0) : line_of[control] + 1] if is_alone else []
        texts = [control.context, control.name, snapshot.lines[line_of[control]].text, *(line.text for line in nearby)]
        return f" {folded(' '.join(texts))} "

    placed = [control for control in found if wanted and f" {wanted} " in surroundings(control)]
    # "Dune" means the card that is headed so, before "Children of Dune".
    return [control for control in placed if f"{folded(control.context)} ".startswith(f"{wanted} ")] or placed


def _distinct(found: list[Control], reading: _Reading) -> list[Control]:
    """Drop what is not a real alternative."""
    preferences: list[Callable[[Control], bool]] = [
        lambda control: "disabled" not in control.states,
        lambda control: not control.wraps,
        lambda control: not (reading.name and control.wordless),
        lambda control: not _kinds(control).isdisjoint(reading.likeliest),
        lambda control: control.role != "clickable",
    ]
    for prefer in preferences:
        found = [control for control in found if prefer(control)] or found
    leads_to = {control.href for control in found}
    is_one_link = len(leads_to) == 1 and found[0].href.startswith("http") and not found[0].href.endswith("#")
    return found[:1] if is_one_link else found


def _most_local(found: list[Control], snapshot: Snapshot) -> list[Control]:
    """Within a project, "Issues" is the project's own tab, even if that shows a count, and not the whole site's."""
    names = {control.name for control in found}
    if len(names) > 1 or any(control.role != "link" for control in found):
        return found
    links = [c for c in snapshot.usable_controls if c.role == "link" and _COUNT_AFTER_A_NAME.sub("", c.name) in names]
    if len(links) != 2:
        return found
    general, local = sorted((urlsplit(link.href) for link in links), key=lambda address: len(address.path))
    here, scope = urlsplit(snapshot.address), local.path.removesuffix(general.path)
    if scope not in ("", local.path) and here.netloc == local.netloc and f"{here.path}/".startswith(f"{scope}/"):
        return [link for link in links if urlsplit(link.href) == local]
    return found
