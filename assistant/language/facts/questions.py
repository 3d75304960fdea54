"""What a question asks of memory."""

import re

from assistant.language.facts.own_words import without_opening
from assistant.language.facts.tidying import respelled
from assistant.language.keys import VOCABULARY, Meaning, meaning_of
from assistant.language.topics import telling_words
from assistant.text import folded

_ASKING = re.compile(
    r"(?:please |(?:can|could) you |do you (?:know|remember|have) |(?:tell|show|give|remind) me (?:of )?"
    r"|(?:what|when|where|who|which)(?:['’]?s| is| are| was)? )*(?P<key>.*?)(?: is| are)?(?: again)?(?:,? please)?",
    re.IGNORECASE,
)
_EVERYTHING = re.compile(
    r"(?:what (?:do|can) you (?:know|remember|tell me)|tell me|everything)(?: about (?:me|myself))?"
)
_QUESTION = re.compile(
    r"(?:please |(?:can|could) you )*(?:wh(?:at|en|ere|o|ose|ich)|whereabouts|how (?!do|can|to|is|are|about)\w+"
    r"|how do i (?:like|take|get to work|usually)|am|is|are|was|do|does|did|have|has|tell me|remind me (?:of|wh\w+))\b"
)
_FOR_ADVICE = re.compile(r"\b(?:should|shall|could|would|will|can|must) (?:i|we)\b|\b(?:need|have) to\b")
_OF_THE_PAGE = re.compile(r"\b(?:this|these|here|page|site|tabs?|cart|basket|form|field|logged|signed)\b")
_FIRST_PERSON = re.compile(r"\b(?:i|my|we|our|mine|(?<!tell )(?<!remind )me)\b")
_INDIRECTLY = re.compile(r"^(?:(?:can you )?(?:tell|remind) me|do you (?:know|remember)) (?=where|when)")
_HOW_OLD = re.compile(r"(?:how old|what age) (?:is|am|are) (?P<who>.+?)(?: now)?|what i?s (?P<whose>.+?)(?: s)? age")


def tidied_question(question: str) -> str:
    return respelled(without_opening(" ".join(question.split())))


def asks_for_everything(question: str) -> bool:
    return bool(_EVERYTHING.fullmatch(folded(question)))


def may_ask_memory(request: str) -> bool:
    """A question of fact, and not one for advice or about the open page."""
    plain = folded(tidied_question(request))
    is_question = _QUESTION.match(plain) or re.fullmatch(r"(?i)my(?: [\w']+){1,3}\?", request.strip())
    is_alone = not re.search(r"[?.!,;] +\w", tidied_question(request))
    return bool(is_question) and is_alone and not _FOR_ADVICE.search(plain) and not _OF_THE_PAGE.search(plain)


def is_about_the_user(question: str) -> bool:
    return bool(_FIRST_PERSON.search(folded(question)))


def asks_age(question: str) -> bool:
    return bool(_HOW_OLD.fullmatch(folded(tidied_question(question))))


def asked_for(question: str) -> Meaning:
    question = tidied_question(question)
    plain = _INDIRECTLY.sub("", folded(question))
    if age := _HOW_OLD.fullmatch(plain):
        who = age["who"] or age["whose"]
        return meaning_of("date of birth" if who in ("i", "my") else f"{who}'s date of birth")
    for pattern, key in VOCABULARY["questions"].items():
        if re.fullmatch(pattern, re.sub(r"^where i ", "where do i ", plain)):
            return meaning_of(key)
    asking = _ASKING.fullmatch(question.rstrip("?.! "))
    worded = meaning_of(re.sub(r"\bnames$", "name", asking["key"]) if asking else question)
    if worded.kind or re.match(r"when|why|how", plain):
        return worded
    # "Which city do I live in?" names the detail among other words.
    named = meaning_of(" ".join(word for word in telling_words(question) if word != "live"))
    return named if named.kind and is_about_the_user(question) else worded
