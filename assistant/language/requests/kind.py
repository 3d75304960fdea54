"""What kind of thing a request wants, as far as its words show. This only narrows what a model may claim."""

import re

_OPENING = r"\W*(?:(?:please|can you|could you|would you|i want to|i'd like to|i need to|help me) )*"
_SMALL_TALK = re.compile(r"(hi|hello|hey|thanks|thank you|good \w+|who are you|what can you do)\b[\w\s]{0,12}\W*", re.I)
_QUESTION = re.compile(
    rf"{_OPENING}(wh(at|o|om|ose|en|ere|ich|y)|how|is|are|was|were|does|did|has"
    r"|tell me|explain|(do|can) (i|they|we))\b",
    re.I,
)
_INQUIRY = re.compile(r"\b(find|look up|look for|compare|suggest|recommend|research|summari[sz]e|^list|^check)\b", re.I)
_DEED = re.compile(
    r"\b(add|put|buy|order|book|reserve|send|submit|click|press|type|enter|fill|select|choose|play|mute|delete|remove"
    r"|cancel|pay|reply|forward|filter|sort|sign|log in|upload|download|apply|subscribe|do this)\b",
    re.I,
)
_WEB = re.compile(r"https?://|\w\.[a-z]{2,}\b|\b(page|site|website|web|online|open|go to|search|tab|here|this)\b", re.I)
_REFERS_BACK = re.compile(
    r"\b(it|that|them|those|they|ones?|there|same|again|instead|also|too|else|more|other|what about|why"
    r"|first|second|third|last|former|latter|he|she|his|her)\b|^\W*(and|but|now|then|yes|no|ok)\b",
    re.I,
)
_COMPARISON = re.compile(r"\b(compar\w+|versus|vs|side by side|table of)\b", re.I)


def is_small_talk(request: str) -> bool:
    return bool(_SMALL_TALK.fullmatch(request.strip()))


def is_question(request: str) -> bool:
    return bool(_QUESTION.match(request))


def wants_action(request: str) -> bool:
    """Then reading a page cannot be enough."""
    return bool(_DEED.search(request)) and not is_question(request)


def wants_an_answer(request: str) -> bool:
    """Then acting cannot be enough."""
    return (
        is_question(request) or bool(_INQUIRY.search(request) and not wants_action(request)) or wants_a_table(request)
    )


def wants_a_table(request: str) -> bool:
    return bool(_COMPARISON.search(request))


def may_follow_up(request: str) -> bool:
    return bool(_REFERS_BACK.search(request)) or len(request.split()) < 5


def may_be_chat(request: str) -> bool:
    return not (wants_action(request) or _WEB.search(request) or _INQUIRY.search(request))
