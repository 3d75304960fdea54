"""Questions that forms ask in many wordings: "Citizenship" is "Nationality", and "I'm vegan" is a diet."""

import re
import tomllib
from importlib.resources import files

from assistant.browser.fields import Field
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.text import folded

_SUBJECTS = tomllib.loads(files(__package__).joinpath("common_questions.toml").read_text(encoding="utf-8"))
WORDINGS: dict[str, str] = {each: name for name, own in _SUBJECTS.items() for each in own["asked"].split(",")}
"""The subject of each wording."""


def is_letter(field: Field) -> bool:
    return field.type == "textarea" and PHRASES.mentions(f"{field.label} {field.name}", "cover_letter")


def stated_in(sentence: str) -> tuple[str, str] | None:
    """The subject that a sentence settles, and its answer."""
    for name, subject in _SUBJECTS.items():
        if "said" in subject and (found := re.fullmatch(subject["said"], folded(sentence))):
            written = re.search(r"\W+".join(found[1].split()), sentence, re.IGNORECASE)
            return name, written[0] if written else found[1]
    return None
