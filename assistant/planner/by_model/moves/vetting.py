"""Whether a quotation answers its question. It is easy to quote the right record, and not the thing that was asked."""

import re
from collections.abc import Sequence

from assistant.browser.parts import Parts
from assistant.language.requests.wants import WORDS
from assistant.language.synonyms import other_words_for
from assistant.language.terms import share_in, stem, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.values import named_terms
from assistant.text import holds


def asked_about(goal: Goal) -> set[str]:
    return named_terms(WORDS.without(" ".join(goal.want.fields), "of_any_field"))


def names_the_field(goal: Goal, text: str) -> bool:
    by_another_word = (holds(text, word) for field in goal.want.fields for word in other_words_for(field))
    return share_in(asked_about(goal), text) == 1 or any(by_another_word)


def source_of(goal: Goal, page: Parts) -> str:
    """The name of what a passage of this page speaks of. A page's heading may be only "Change pet"."""
    names = [*([goal.record.name] if goal.record else []), page.heading, page.snapshot.title]
    return next(filter(goal.is_it, names), names[0])


async def answers_it(errand: Errand, goal: Goal, quoted: Sequence[str], about: str = "") -> bool:
    """The model is asked only where the words do not show it. `about` is the name of what the quotation is from."""
    shown = f"{about}: " * bool(about) + " ".join(f"{text.rstrip('.')}." for text in quoted).replace(" | ", ": ")
    is_for_a_record = goal.want.verb and not holds(goal.want.said, f"{goal.want.verb} it")  # "It" may be a fact.
    if is_for_a_record or _is_evident(goal, shown):
        return True
    if await errand.doubts(goal.want.said, shown):
        errand.doubted.append(shown)
        return False
    return True


def _is_evident(goal: Goal, shown: str) -> bool:
    want = goal.want
    is_of_its_record = not goal.sought or goal.is_it(shown) or (goal.record and goal.is_it(goal.record.text))
    labels = " · ".join(re.findall(r"([^.:·]+):", shown))  # Elsewhere, "takes place" says nothing of a place.
    has_the_field = share_in(asked_about(goal), shown) == 1 or names_the_field(goal, labels)
    telling = want.stems - set(map(stem, want.remarks))
    is_only_its_name = goal.record and telling <= set(stems(goal.record.name))
    has_every_word = want.asks_for and share_in(telling, shown) == 1 and not is_only_its_name
    return bool(is_of_its_record and (want.asks_for in ("email", "phone") or has_the_field or has_every_word))
