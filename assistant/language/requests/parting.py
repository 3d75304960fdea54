"""Where one request ends and the next begins. A reason, an afterthought or a detail stays with its request."""

import re
from collections.abc import Iterator
from itertools import pairwise

from assistant.language.requests.deeds import deed_in
from assistant.language.requests.roles import Action, Reading, Role, joints_in, read
from assistant.language.requests.wants import Aim, Want, wants_in
from assistant.models.tagger import Tagger
from assistant.text import folded, holds

_SURELY, _PERHAPS = 0.85, 0.15
_JOINT = re.compile(r"^(?:[\s,;]|(?:and|then)\b)+|(?:[\s,;]|\b(?:and|then))+$", re.I)
_AFTER_A_HEADING = re.compile(r"(?P<heading>[^:.,]+): (?P<rest>\w.*)")
"""As in "garden #2: label it and assign it to me"."""
_FOR_NO_RECORD = (Action.CREATE, Action.SEND, Action.OTHER)
"""Before any other, "open it" may only say which record is meant."""
_WITH_THEIR_OWN_BUTTON = (Action.FINISH, Action.DELETE, Action.RENAME, Action.FORWARD, Action.COPY)


def requests_in(text: str, tagger: Tagger) -> list[str]:
    joints = joints_in(text, tagger)
    if joints is None:
        return [want.said for want in wants_in(text)]
    parts: list[range] = []
    for start, end in pairwise([0, *sorted(_cuts_in(text, joints, tagger)), len(text)]):
        if parts and _are_of_one_form(text[parts[-1].start : start], text[start:end], tagger):
            start = parts.pop().start
        parts.append(range(start, end))
    saids = [_JOINT.sub("", text[part.start : part.stop]) for part in parts]
    return _with_their_objects([said for said in saids if re.search(r"\w", said)]) if parts[1:] else [text]


def _cuts_in(text: str, joints: dict[int, float], tagger: Tagger) -> set[int]:
    """Where the tagger is sure of a joint. Where the rules see a new verb too, it takes less."""
    cuts = {place for place, odds in joints.items() if odds > _SURELY}
    neighbours = list(_neighbours(text, wants_in(text)))
    if not neighbours and (led_in := _AFTER_A_HEADING.match(text)) and not deed_in(led_in["heading"]):
        neighbours = list(_neighbours(text, wants_in(led_in["rest"])))
    if not neighbours:
        return cuts
    whole = read(text, tagger)
    for earlier, later, gap in neighbours:
        first, second = (read(want.said, tagger) for want in (earlier, later))
        if earlier.aim is Aim.OPEN:
            is_a_joint = second.action in _FOR_NO_RECORD or second.action is not whole.action
        else:
            is_a_joint = sum(odds for place, odds in joints.items() if place in gap) > _PERHAPS
            is_dictated = any(holds(words, later.said) for words in whole.texts(Role.TEXT))
            is_a_joint |= bool(earlier.deed and later.deed) and not is_dictated and _are_two_deeds(first, second)
        cuts = cuts.difference(gap) | ({gap[-1]} if is_a_joint else set())
    return cuts


def _with_their_objects(saids: list[str]) -> list[str]:
    """In "star and archive the bill", both are done to the bill."""
    for place, (said, following) in enumerate(pairwise(saids)):
        own, next_one = deed_in(said), deed_in(following)
        if own and next_one and own.verb == folded(said) and not own.gesture:
            saids[place] = said + following[len(next_one.verb) :]
    return saids


def _neighbours(text: str, wants: list[Want]) -> Iterator[tuple[Want, Want, range]]:
    """With the places between them."""
    end = text.find(wants[0].said) + len(wants[0].said)
    for earlier, later in pairwise(wants):
        if (start := text.find(later.said, end)) >= 0:
            yield earlier, later, range(end, start + 1)
            end = start + len(later.said)


def _are_of_one_form(earlier: str, later: str, tagger: Tagger) -> bool:
    """A value for the thing that is being made or changed is sent with the rest."""
    first, second = (read(_JOINT.sub("", said), tagger) for said in (earlier, later))
    if second.action is not Action.SET or second.texts(Role.THING):
        return False
    are_of_fields = first.texts(Role.FIELD) and second.texts(Role.FIELD)
    lacks_a_value = not first.texts(Role.VALUE, Role.TITLE, Role.TEXT)
    is_a_change = first.action in (Action.SET, Action.CUT)
    return first.action is Action.CREATE or (is_a_change and bool(are_of_fields or lacks_a_value))


def _are_two_deeds(first: Reading, second: Reading) -> bool:
    """To miss the second would be to call a request done that is half done."""
    has_its_own_button = second.click or second.action in _WITH_THEIR_OWN_BUTTON
    is_another = (first.action, first.click) != (second.action, second.click)
    return bool(has_its_own_button) and is_another and min(first.sureness, second.sureness) > _SURELY
