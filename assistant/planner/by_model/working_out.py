"""What a want leaves unsaid, which the model is asked before any move is made."""

from dataclasses import replace

from assistant.language.requests.deeds import deed_called
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import Aim, with_deed
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.asking import ask_fields
from assistant.planner.by_model.questions import Asking
from assistant.text import clipped, holds, words

_DEEDS = {"create": "Create something new", "change": "Change or correct something"}
_OTHERS = ("Delete something", "Find, book or buy something", "Something else")
"""These are offered so that they are not taken for the first two. Only the user's own verb leads to a deletion."""
_LEAST_ODDS = 0.6


async def name_the_deed(errand: Errand, goal: Goal) -> bool:
    """ "We need a milestone for May" has no verb that a control could be called. False if it stays unnamed."""
    want, tab = goal.want, errand.task.browser.current
    if want.aim is not Aim.DO or want.deed or want.addresses or not tab:
        return False
    odds = await errand.odds(Asking.DEED, [*_DEEDS.values(), *_OTHERS])
    for name, likelihood in zip(_DEEDS, odds, strict=False):
        deed = deed_called(name)
        if likelihood > _LEAST_ODDS and (want.may_make or not deed.makes):
            goal.want = with_deed(want, deed)
    return goal.want.deed is not None


async def name_the_owner(errand: Errand, goal: Goal) -> bool:
    """For "this author's other book", the author becomes a name to look for, and this book one to pass over."""
    owner = goal.want.owner
    if not (page := await errand.look()):
        return False
    prose = [line for line in page.snapshot.lines if not line.controls]
    shown = clipped(" ".join(line.text for line in prose), 240)
    name = (await ask_fields(errand, {owner: []}, f"{shown}\n", "Who or what is it on this page?", {})).get(owner, "")
    if not holds(shown, name):
        return False
    value = Stated(name, Sort.NAME)
    goal.want = replace(goal.want, terms=(*goal.want.terms, *words(name)), values=(*goal.want.values, value))
    goal.unused.append(value)
    goal.open_terms = (goal.open_terms - set(stems(owner))) | set(stems(name))
    goal.passed_over |= {line.text for line in prose if line.kind == "#"}
    return True
