"""Which action and deed a want has, where the tagger and the rules may differ."""

import re
from dataclasses import replace

from assistant.language.requests.deeds import Deed, deed_called, deed_in
from assistant.language.requests.roles import Action, Click, Reading, Role
from assistant.language.requests.wants import WORDS, Aim, Want
from assistant.language.values.days import days_in
from assistant.text import folded, holds

_OF_A_CART = re.compile(r"\b(?:to|in|from|out of) (?:my|the) (?:shopping )?(?:cart|basket|bag|trolley)\b", re.I)
_A_NEW_ONE = re.compile(r"\ban? (\w+) (?:on|to|for|about|against)\b")
"""The site may have the user's own word for a comment, as in "leave a memo on"."""
_INTO_A_FOLDER = re.compile(r"\b(?:in|into|to) (?:the|my) \w+ folder\b", re.I)
_SURE, _LIKELY, _POSSIBLE = 0.9, 0.6, 0.35
_INTO_ANOTHER_PLACE = re.compile(r"\binto (?!(?:the )?(?:trash|bin)\b)", re.I)
_AGAINST = re.compile(r"down|^dis")
_NOT_TO_BE_DONE = re.compile(r"(?:please )?(?:don t|dont|do not|never) (.*)")
_SHOPPING = (Action.CART, Action.BUY)
_DEEDS = {Action.SET: "change", Action.CUT: "change", Action.PRESS: "plain", Action.COPY: "duplicate"}
"""Any other action is the name of its deed."""


def is_shopping(want: Want, reading: Reading) -> bool:
    """Nothing is paid for on the tagger's word, where the rules read that it is only to go in the cart."""
    if reading.action not in _SHOPPING:
        return want.deed is not None and want.deed.needs_button and reading.action is Action.OTHER
    if want.deed and want.deed.name in _SHOPPING:
        return want.deed.name == reading.action
    is_for_another_deed = want.deed is not None and (want.deed.pays or want.deed.gesture or want.deed.needs_button)
    return reading.sureness >= _SURE and not is_for_another_deed


def action_of(want: Want, reading: Reading, *, is_last: bool) -> Action:
    """The tagger's, if it is sure. Where it is not, a verb that the rules know decides, and nothing is deleted."""
    action, is_sure = reading.action, reading.sureness >= _SURE
    if action in _SHOPPING or not (reading.phrases or want.deed or want.aim is Aim.ANSWER):
        return Action.OTHER
    if want.aim is not Aim.DO:
        return _of_a_look(want, reading, is_last=is_last)
    is_a_question = reading.texts(Role.FIELD) or "?" in want.said or WORDS.mentions(want.said, "wondering")
    if action is Action.ASK and not is_a_question:  # "Get me the toaster" may want it bought.
        action = Action.OTHER
    if not want.deed and action is Action.DELETE and _INTO_ANOTHER_PLACE.search(want.said):
        return Action.OTHER
    if not want.deed:
        return action if reading.sureness >= (_SURE if action is Action.DELETE else _POSSIBLE) else Action.OTHER
    if _OF_A_CART.search(want.beside_its_values):
        return Action.OTHER
    if not want.deed.action:
        return action if is_sure and _is_about_a_record(want.deed, reading) else Action.OTHER
    by_its_verb = Action(want.deed.action)
    if action is Action.CUT and by_its_verb in (Action.DELETE, Action.PRESS):  # The smaller change is the safer.
        return action
    if want.deed.name == "send" and action is Action.CREATE and holds(" ".join(reading.texts(Role.VERB)), want.verb):
        return by_its_verb  # A request that is sent is a message.
    if by_its_verb in (Action.SEND, Action.FORWARD) and action is not by_its_verb and not is_sure:
        return Action.OTHER
    has_a_value = reading.texts(Role.VALUE, Role.TITLE, Role.OLD)
    if by_its_verb is Action.PRESS and action not in (Action.FINISH, Action.CREATE, Action.ASK) and not has_a_value:
        return by_its_verb  # To cancel or to archive is not to delete.
    is_vague = by_its_verb in (Action.OTHER, Action.PRESS) and action is not Action.DELETE
    is_sure |= is_vague and reading.sureness >= _LIKELY
    return action if is_sure and action is not Action.OTHER else by_its_verb


def _of_a_look(want: Want, reading: Reading, *, is_last: bool) -> Action:
    """The rules take it for a question, or for something to be found or shown."""
    action, is_sure = reading.action, reading.sureness >= _SURE
    if is_sure and action not in (Action.ASK, Action.OTHER) and want.aim is not Aim.SUM_UP:
        gives_a_value = reading.texts(Role.VALUE, Role.TITLE, Role.TEXT) and not holds(want.said, "should i")
        is_only_asked = want.aim is Aim.ANSWER and not want.verb and not gives_a_value
        return Action.ASK if is_only_asked else action
    is_a_trip = want.wants_a_record and any(not phrase.isalpha() for phrase, _ in days_in(want.said))
    if want.extreme or want.compares or is_a_trip:  # Its words are for filters.
        return Action.OTHER
    if want.aim is Aim.ANSWER and not want.verb:
        return Action.OTHER if action is Action.OTHER and is_sure else Action.ASK
    has_a_fact_in_mind = reading.texts(Role.FIELD) or WORDS.mentions(want.said, "forgotten", "asking_within")
    asks_for_a_fact = action is Action.ASK and has_a_fact_in_mind and is_last and not holds(want.said, "only")
    return action if asks_for_a_fact and want.aim is not Aim.SUM_UP else Action.OTHER


def _is_about_a_record(deed: Deed, reading: Reading) -> bool:
    """And not about the user's own details, or a gesture, as the verbs "register", "book" and "tick" may be."""
    if deed.gesture or not deed.is_personal:
        return reading.action is Action.FINISH
    gives_a_value = reading.action is Action.SET and reading.texts(Role.FIELD) and reading.texts(Role.VALUE)
    makes_one = reading.action is Action.CREATE and reading.texts(Role.TITLE) and not deed.is_any
    joins_one = reading.click is Click.JOIN and reading.texts(Role.THING) and not deed.pays
    return bool(gives_a_value or makes_one or joins_one)


def only_forbids(said: str) -> bool:
    """As "don't delete the rota" does. Its verb would be found on a button like any other."""
    forbidding = _NOT_TO_BE_DONE.fullmatch(folded(said))
    deed = deed_in(forbidding[1]) if forbidding and not re.search(r"[,;.!?] ", said) else None
    return deed is not None and (deed.pays or deed.action in (Action.DELETE, Action.PRESS))


def keeps_its_deed(want: Want, action: Action) -> bool:
    return want.deed is not None and (want.deed.action == action or (action is Action.PRESS and want.deed.picks_item))


def kept_unsent(want: Want) -> Want:
    """A message that is to be a draft is saved, whatever the verb. A record may be called a draft too."""
    deed, said = want.deed, want.beside_its_values
    is_a_draft = WORDS.mentions(said, "drafts") and not WORDS.mentions(" ".join(want.sought), "drafts")
    if not deed or deed.action not in (Action.SEND, Action.FORWARD, Action.COMMENT, Action.CREATE):
        return want
    is_held = is_a_draft or (deed.enters and WORDS.mentions(said, "unsent"))
    return replace(want, deed=replace(deed, ends=deed_called("draft").ends, keeps_unsent=True)) if is_held else want


def deed_of(want: Want, verb: str, click: Click | None) -> Deed | None:
    if click and want.action is Action.PRESS and not (want.deed and want.deed.picks_item):
        return _for_the_click(verb, click)
    if keeps_its_deed(want, want.action):
        return want.deed
    is_a_move = want.action is Action.SET and _INTO_A_FOLDER.search(want.said)
    name = "move" if is_a_move else _DEEDS.get(want.action, want.action)
    deed = replace(deed_called(name), verb=verb, is_plain=False)
    if want.action is Action.FINISH and want.deed and want.deed.is_plain:
        return replace(deed, ends=(verb, *deed.ends))
    if want.action is Action.PRESS:
        nouns = re.findall(rf"\b{verb} .+ an? (\w+)", folded(want.said))  # "Give it a like".
        named = map(deed_in, [verb, *nouns])
        if known := next((one for one in named if one and one.action == Action.PRESS), None):
            return known
        return replace(deed, ends=(verb,)) if verb else None
    if want.action is Action.COMMENT and (noun := _A_NEW_ONE.search(folded(want.beside_its_values))):
        return replace(deed, begins=(*deed.begins, *(f"{making} {noun[1]}" for making in ("new", "add", "add a"))))
    if want.action is Action.CREATE and want.deed and verb == "publish":  # To save a draft is not to publish it.
        return replace(deed, ends=(verb,), keeps_unsent=True)
    return deed


def _for_the_click(verb: str, click: Click) -> Deed:
    """A verb that names a control itself comes first. Where that is of another deed, the tagger's is not tried."""
    deed, named = deed_called(click), deed_in(verb)
    if named and named.action == Action.PRESS and verb not in deed.ends:
        return named
    if click is Click.STAR and _AGAINST.search(verb):
        return replace(deed_called("plain"), verb=verb, ends=(verb,))
    return replace(deed, verb=verb if verb in deed.ends else deed.ends[0])
