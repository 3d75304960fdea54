"""Which action and deed a want has, where the tagger and the rules may differ."""

import re
from dataclasses import replace

from assistant.language.requests.deeds import Deed, deed_called, deed_in
from assistant.language.requests.roles import Action, Reading, Role
from assistant.language.requests.wants import WORDS, Aim, Want
from assistant.language.values.days import days_in
from assistant.text import folded, holds

_OF_A_CART = re.compile(r"\b(?:to|in|from|out of) (?:my|the) (?:shopping )?(?:cart|basket|bag|trolley)\b", re.I)
_INTO_A_FOLDER = re.compile(r"\b(?:in|into|to) (?:the|my) \w+ folder\b", re.I)
_SURE, _LIKELY, _POSSIBLE = 0.9, 0.6, 0.35
_DEEDS = {Action.SET: "change", Action.CUT: "change", Action.PRESS: "plain", Action.COPY: "duplicate"}
"""Any other action is the name of its deed."""


def action_of(want: Want, reading: Reading, *, is_last: bool) -> Action:
    """Where the rules know the verb, the tagger has to be sure to overrule them. Nothing is deleted on less."""
    action, is_sure = reading.action, reading.sureness >= _SURE
    if not (reading.phrases or want.deed or want.aim is Aim.ANSWER):
        return Action.OTHER
    is_a_trip = want.wants_a_record and any(not phrase.isalpha() for phrase, _ in days_in(want.said))
    if want.aim is not Aim.DO and (want.extreme or want.compares or is_a_trip):  # Its words are for filters.
        return Action.OTHER
    if want.aim is Aim.ANSWER and not want.verb:
        if is_sure and action is Action.SET and reading.texts(Role.VALUE) and holds(want.said, "i want"):
            return action  # "When people answer, I want it to go to…"
        return Action.OTHER if action is Action.OTHER and is_sure else Action.ASK
    if want.aim is not Aim.DO:
        has_a_fact_in_mind = reading.texts(Role.FIELD) or WORDS.mentions(want.said, "forgotten")
        asks_for_a_fact = action is Action.ASK and has_a_fact_in_mind and is_last and not holds(want.said, "only")
        is_a_change = is_sure and action in (Action.CREATE, Action.FINISH, Action.SET) and want.aim is not Aim.NARROW
        return action if want.aim is not Aim.SUM_UP and (asks_for_a_fact or is_a_change) else Action.OTHER
    is_a_question = reading.texts(Role.FIELD) or "?" in want.said or WORDS.mentions(want.said, "wondering")
    if action is Action.ASK and not is_a_question:  # "Get me the toaster" may want it bought.
        action = Action.OTHER
    if not want.deed:
        return action if reading.sureness >= (_SURE if action is Action.DELETE else _POSSIBLE) else Action.OTHER
    gives_a_field_its_value = action is Action.SET and reading.texts(Role.FIELD) and reading.texts(Role.VALUE)
    if want.deed.is_any and is_sure and gives_a_field_its_value:
        return action
    if not want.deed.action or _OF_A_CART.search(want.beside_its_values):
        return Action.OTHER
    by_its_verb = Action(want.deed.action)
    if want.deed.is_an_idiom:
        return by_its_verb
    if action is Action.CUT and by_its_verb in (Action.DELETE, Action.PRESS):  # The smaller change is the safer.
        return action
    if want.deed.name == "send" and action is Action.CREATE:  # A request that is sent is a message.
        return by_its_verb
    if by_its_verb in (Action.SEND, Action.FORWARD) and action is not by_its_verb and not is_sure:
        return Action.OTHER
    has_a_value = reading.texts(Role.VALUE, Role.TITLE, Role.OLD)
    if by_its_verb is Action.PRESS and action not in (Action.FINISH, Action.CREATE) and not has_a_value:
        return by_its_verb  # To cancel or to archive is not to delete.
    is_vague = by_its_verb in (Action.OTHER, Action.PRESS) and action is not Action.DELETE
    is_sure |= is_vague and reading.sureness >= _LIKELY
    return action if is_sure and action is not Action.OTHER else by_its_verb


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


def deed_of(want: Want, verb: str) -> Deed | None:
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
    if want.action is Action.CREATE and want.deed and verb == "publish":  # To save a draft is not to publish it.
        return replace(deed, ends=(verb,), keeps_unsent=True)
    return deed
