"""A step in the words that a person would use for it."""

from collections.abc import Mapping

from assistant.planner.showing.steps import OWN_TAB

_SENTENCES = {
    "open_page": "Go to {address}",
    "click": "Click {target}",
    "answer_prompt": "Click {target} and answer with {text}",
    "type_text": "Type {text} into {field}",
    "add_text": "Add {text} to {field}",
    "replace_text": "Replace {phrase} with {text} in {field}",
    "select_option": "Choose {option} in {field}",
    "set_slider": "Set {field} to {value}",
    "check": "Tick {box}",
    "press": "Press {keys}",
    "drag": "Drag {item} {where} {place}",
    "upload": "Attach {file}",
    "switch_tab": "Switch to tab {which}",
    "fill_form": "Fill in the form, with your card",
}
_VARIANTS: dict[tuple[str, object], str] = {
    ("how", "double"): "Double-click {target}",
    ("how", "right"): "Right-click {target}",
    ("on", False): "Untick {box}",
    ("new_tab", True): "Open {address} in a new tab",
    ("text", "“”"): "Clear {field}",
}
_QUOTED = ("text", "phrase", "option", "file", "user")


def in_words(skill: str, arguments: Mapping[str, object]) -> str:
    """A control is told as its `str` gives it."""
    told = {name: f"“{value}”" if name in _QUOTED else value for name, value in arguments.items()}
    if skill not in _SENTENCES:
        return " ".join([skill.replace("_", " ").capitalize(), *map(str, told.values())])
    sentence = _SENTENCES[skill]
    for (name, value), variant in _VARIANTS.items():
        if told.get(name) == value and skill in ("click", "check", "open_page", "type_text"):
            sentence = variant
    return sentence.format(**told | {"which": str(told.get("which")).removeprefix(OWN_TAB)})
