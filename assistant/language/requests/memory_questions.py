"""What a question asks of memory."""

import re

from assistant.language.keys import VOCABULARY, Meaning, meaning_of
from assistant.text import folded

_ASKING = re.compile(
    r"(?:please |(?:can|could) you |do you (?:know|remember|have) |(?:tell|show|give|remind) me (?:of )?"
    r"|(?:what|when|where|who|which)(?:['’]?s| is| are| was)? )*(?P<key>.*?)(?: is| are)?(?: again)?(?:,? please)?",
    re.IGNORECASE,
)
_EVERYTHING = re.compile(
    r"(?:what (?:do|can) you (?:know|remember|tell me)|tell me|everything)(?: about (?:me|myself))?"
)


def asks_for_everything(question: str) -> bool:
    return bool(_EVERYTHING.fullmatch(folded(question)))


def asked_for(question: str) -> Meaning:
    for pattern, key in VOCABULARY["questions"].items():
        if re.fullmatch(pattern, folded(question)):
            return meaning_of(key)
    asking = _ASKING.fullmatch(" ".join(question.split()).rstrip("?.! "))
    return meaning_of(asking["key"] if asking else question)
