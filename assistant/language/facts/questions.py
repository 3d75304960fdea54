"""What a question asks of memory."""

import re

from assistant.language.facts.own_words import without_opening
from assistant.language.facts.tidying import respelled
from assistant.language.keys import VOCABULARY, Meaning, meaning_of, relation_named
from assistant.language.topics import telling_words
from assistant.text import folded

_ASKING = re.compile(
    r"(?:please |(?:can|could) you |do you (?:know|remember|have) |(?:tell|show|give|remind) me (?:of )?|list (?:all )?"
    r"|(?:what|when|where|who|which)(?:['’]?s| is| are| was)? )*(?P<key>.*?)(?: is| are)?(?: again)?(?:,? please)?",
    re.IGNORECASE,
)
_EVERYTHING = re.compile(
    r"(?:what (?:do|can) you (?:know|remember|tell me)|tell me|everything)(?: about (?:me|myself))?"
)
_QUESTION = re.compile(
    r"(?:please |(?:can|could) you (?=tell|remind))*"
    r"(?:wh(?:at|en|ere|o|ose|ich)|whereabouts|how (?!do|can|to|is|are|about)\w+"
    r"|how do i (?:like|take|get to work|usually)|am|is|are|was|do|does|did|have|has|tell me|remind me (?:of|wh\w+))\b"
)
_FOR_ADVICE = re.compile(
    r"\b(?:should|shall|could|would|will|can|must) (?:i|we)\b(?! speak| play$)|\b(?:need|have) to\b"
)
_MOST_WORDS_OF_A_HINT = 10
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


def may_hint_at_memory(request: str) -> bool:
    """Less than a whole question, or more: "shoe size?", "list my allergies", "tea or coffee, which do I like?"."""
    question = tidied_question(request)
    plain = folded(question)
    is_short = re.fullmatch(r"[^?.!;]+\?+", question) and len(plain.split()) <= _MOST_WORDS_OF_A_HINT
    is_asked = is_short or re.match(r"(?:list|name|show|give me)(?: me)?(?: all)? (?:my|our) ", plain)
    return bool(is_asked) and not _FOR_ADVICE.search(plain) and not _OF_THE_PAGE.search(plain)


def asked_in_full(request: str, person: str | None) -> str:
    """A question that follows another: "and my phone?", or "what's her number?" once a `person` was spoken of."""
    if further := re.fullmatch(
        r"(?i)(?:and |(?:and )?(?:what|how) about )((?:my|his|her) (?:(?! is )[\w' ])+)\??", request
    ):
        is_a_question = request.endswith("?") or meaning_of(further[1][3:]).kind
        request = f"what is {further[1]}?" if is_a_question else request
    if not person or not may_ask_memory(request):
        return request
    who = f"my {person}" if relation_named(person.split()[0]) else person.title()
    request = re.sub(r"(?i)\b(?:his|her)(?= \w)", lambda _: f"{who}'s", request)
    return re.sub(r"(?i)\b(?:he|she|him|her)\b", lambda _: who, request)


def key_asked(question: str) -> str | None:
    """The "shoe size" of "what is my shoe size?"."""
    question = tidied_question(question)
    if key := _implied_key(folded(question)):
        return key
    asking = _ASKING.fullmatch(question.rstrip("?.! "))
    return asking["key"][3:] if asking and asking["key"].lower().startswith("my ") else None


def alternatives_in(question: str) -> list[str]:
    """ "Do I like tea or coffee?" is answered by either."""
    choice = re.search(r"\b(\w+) or (?!not\b)(\w+)", question)
    return [question.replace(choice[0], one) for one in choice.groups()] if choice else [question]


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
    if key := _implied_key(plain):
        return meaning_of(key)
    asking = _ASKING.fullmatch(question.rstrip("?.! "))
    worded = meaning_of(re.sub(r"\bnames$", "name", asking["key"]) if asking else question)
    if worded.kind or re.match(r"when|why|how", plain):
        return worded
    # "Which city do I live in?" names the detail among other words.
    named = meaning_of(" ".join(word for word in telling_words(question) if word not in ("live", "based")))
    return named if named.kind and is_about_the_user(question) else worded


def _implied_key(plain: str) -> str | None:
    plain = re.sub(r"^where i ", "where do i ", plain)
    return next((key for pattern, key in VOCABULARY["questions"].items() if re.fullmatch(pattern, plain)), None)
