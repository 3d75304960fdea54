"""What a want leaves unsaid, which the model is asked before any move is made."""

from dataclasses import replace

from assistant.language.requests.deeds import deed_called
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import Want
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.asking import ask_fields
from assistant.planner.by_model.questions import Asking
from assistant.text import clipped, holds, words

_CLEARLY = 0.6
_DEEDS = ("Delete the whole thing", "Keep it, and change one of its details", "Keep it, and stop being told about it")


async def agrees_to_delete(errand: Errand, want: Want) -> bool:
    """Where the request has no verb for it, as in "that can go", the model may overrule the tagger."""
    if want.action is Action.DELETE and want.fields:  # A detail is to go, and not its record.
        return False
    if want.action is not Action.DELETE or want.verb in deed_called("delete").said:
        return True
    _, *others = await errand.odds(Asking.DEED, _DEEDS)
    return max(others) < _CLEARLY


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
