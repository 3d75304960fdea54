"""Direct steps: requests plain enough to need no model. A request is understood whole, or not at all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice

from assistant.language.requests.wordings import DESCRIPTION, FIRST_STAND_IN, pattern, wordings
from assistant.language.values.quotations import QUOTED, unquoted

MOST_STEPS_IN_A_LINE = 41
# Wordings are tried at every word, so the work grows faster than the line. Quoted text counts as one word.
MOST_WORDS_IN_A_LINE = 1000
_JOINT = re.compile(r"(?:[.,;]?\s+(?:and then|and|then|followed by)|[.,;])\s+", re.I)
_CONDITION = re.compile(r"\b(?:if|unless|until|except|provided|otherwise|whichever|only when|as long as|but)\b", re.I)
_TEXT_INTO = rf"(?:{QUOTED.pattern})(?= in )|(?:{QUOTED.pattern}|.+?)(?= into )"
_PAIR = re.compile(rf"({_TEXT_INTO}) in(?:to)? ({QUOTED.pattern}|.+?)(?:(?:,? and|,) (?={_TEXT_INTO})|$)", re.I | re.S)
_PLACE_FIRST = (
    r"((?:for|in|inside|on|under|from|next to|beside|using) [^,]+?),? "
    r"((?:<click>|<type>|<select>|<tick>|<untick>|hover) .+)"
)
_FIELD_TO_COME = re.compile(r" (?:into|in|as) ", re.I)
_ONGOING = re.compile(r"^keep (?:on )?(click|press|scroll|reload|refresh)ing\b(?=.* (?:until|till) )", re.I)
_INQUIRY = re.compile(r"check (?!.*box)(?:the|my|our|for|on|out|whether|that|how|wh\w+)\b.*", re.I)
_FREE_TEXTS = ("text", "texts", "question", "following")
_ARRIVALS = ("open_page", "open_site", "open_bookmark", "open")


@dataclass(frozen=True)
class Step:
    said: str
    skill: str
    arguments: Mapping[str, str]
    """As they were said. Quotes are kept, since quoted words are meant to the letter."""
    joint: str = ""
    """The words between this step and the next, which may turn out to be part of a name."""
    body: tuple["Step", ...] = ()
    """The steps that a "repeat" repeats."""
    must_change: bool = False
    """The user asked for what the step brings about, so it has failed if it comes to nothing."""

    @property
    def types_anywhere(self) -> bool:
        """It gives a text, and names no field for it."""
        return self.skill == "type_text" and self.arguments["field"] == "the text field" and not _has_own_field(self)

    @property
    def key_instead(self) -> str | None:
        """ "Press e" means the key, unless a control has just that name."""
        target = unquoted(self.arguments.get("target", ""))
        is_pressed = self.skill == "click" and self.said.lower().startswith(("press ", "hit "))
        return target if is_pressed and len(target) == 1 else None

    @property
    def may_be_an_inquiry(self) -> bool:
        """ "Check the weather in Paris" is worded like "check the box", which is all that it has in common with one."""
        return self.skill == "check" and bool(_INQUIRY.fullmatch(self.said))


def parse(request: str) -> list[Step] | None:
    """The steps of a request, or None if any part of it is not a direct step."""
    steps: list[Step] = []
    for line in filter(str.strip, request.splitlines()):
        quotes: list[str] = []
        found = _read(" ".join(QUOTED.sub(partial(_stand_in, quotes), line).split()))
        if found is None:
            return None
        table = {FIRST_STAND_IN + index: quote for index, quote in enumerate(quotes)}
        line_start = len(steps)
        for step in (_with_quotes(step, table) for step in found):
            if step.skill == "repeat" and not step.body:
                start = _start_of_round(steps, line_start if len(steps) > line_start else 0)
                if start == len(steps):
                    return None
                steps[start:] = [replace(step, body=(*steps[start:-1], replace(steps[-1], joint="")))]
            else:
                steps.append(step)
    return steps or None


def pairs(text: str) -> list[tuple[str, str]]:
    """The texts and fields of "a into b, c into d and e into f"."""
    return [(found[1], found[2]) for found in _PAIR.finditer(text)]


def items(text: str) -> list[str]:
    """The parts of "a, b and c". Quoted text stays whole."""
    return re.findall(rf"({QUOTED.pattern}|.+?)(?:,? and |, |$)", text)


def _stand_in(quotes: list[str], quote: re.Match[str]) -> str:
    quotes.append(quote[0])
    return chr(FIRST_STAND_IN + len(quotes) - 1)


def _with_quotes(step: Step, table: Mapping[int, str]) -> Step:
    return replace(
        step,
        said=step.said.translate(table),
        arguments={name: text.translate(table) for name, text in step.arguments.items()},
        body=tuple(_with_quotes(inner, table) for inner in step.body),
    )


def _start_of_round(steps: Sequence[Step], earliest: int) -> int:
    """A "repeat" reaches back to the last one, and leaves out going to the page."""
    start = max([earliest, *(index + 1 for index, step in enumerate(steps) if step.skill == "repeat")])
    while start < len(steps) - 1 and steps[start].skill in _ARRIVALS:
        start += 1
    return start


def _read(line: str, *, in_repeat: bool = False) -> list[Step] | None:
    """Cut at the earliest joint that leaves whole steps on both sides: "Terms and Conditions" stays one name."""
    if line.count(" ") >= MOST_WORDS_IN_A_LINE:
        return None
    step_in = cache(partial(_step, in_repeat=in_repeat))
    line = pattern(r"^(?:<before>,? )*<looking>[.,;]? (?:to |and |then |until you )*(?=<find>|<click>)").sub("", line)
    if (whole := step_in(line, "")) and "following" in whole.arguments:
        return [whole]
    joints = list(islice(_JOINT.finditer(line), MOST_STEPS_IN_A_LINE - 1))
    further = _JOINT.split(line)[MOST_STEPS_IN_A_LINE:]
    if any(step_in(piece, "") for piece in further):
        return None  # They would pass for part of the last step's name, and be left undone.

    @cache
    def steps_from(start: int, verb: str = "") -> tuple[Step, ...] | None:
        for joint in joints:
            if joint.start() > start and (first := step_in(line[start : joint.start()], verb)):
                if first.types_anywhere and _is_bare(first) and _FIELD_TO_COME.search(line, joint.start()):
                    continue  # "Type Hello, check your inbox into Message" is one text.
                shared = _verb_to_share(first, joint[0])
                if rest := steps_from(joint.end()) or (shared and steps_from(joint.end(), shared)):
                    return replace(first, joint=joint[0]), *rest
        last = step_in(line[start:], verb)
        return (last,) if last else None

    found = steps_from(0)
    return list(found) if found else None


def _verb_to_share(step: Step, joint: str) -> str:
    """In "set Size to M and Colour to red", the second step borrows the verb of the first."""
    if step.skill == "click" and "how" not in step.arguments and re.search("then|followed by", joint, re.I):
        return "click"
    verb = pattern(r"(<type>|<select>|use|set|change|fill) (?!.* into |(?<=type ).* in )").match(step.said)
    return verb[1] if verb and _has_own_field(step) else ""


def _is_bare(step: Step) -> bool:
    return ord(step.arguments["text"][0]) < FIRST_STAND_IN


def _has_own_field(step: Step) -> bool:
    return step.arguments.get("field", "\n").lower() in step.said.lower()


def _step(text: str, verb: str, *, in_repeat: bool) -> Step | None:
    said = re.sub(r"(?<=[^.])[.?]$|(?<=\w)!$", "", text.strip())
    said = _ONGOING.sub(r"\1", pattern(r"^(?:<before>,?\s+)+|,?\s+<after>$").sub("", said))
    if verb:
        step = _worded(f"{verb} {said}", in_repeat=in_repeat)
        # "Then buy the cheapest" is no name. A quoted or capitalised word, or a kind of control, shows one.
        is_name = verb == "click" and re.match(
            r"(?:the )?(?:(?:button|link|tab) )?[^\sa-z]+\w*(?: button| link| tab)?$", said
        )
        return step if step and (is_name or _has_own_field(step)) else None
    return _worded(said, in_repeat=in_repeat) or _placed_first(said)


def _placed_first(said: str) -> Step | None:
    """ "In the dialog, click OK" is "click OK in the dialog"."""
    if not (match := pattern(_PLACE_FIRST).fullmatch(said)) or not (alone := _worded(match[2])):
        return None
    if alone.skill not in ("click", "check", "type_text", "select_option", "set_date", "hover"):
        return None
    return _worded(f"{alone.said} {match[1][0].lower()}{match[1][1:]}")


def _worded(said: str, *, in_repeat: bool = False) -> Step | None:
    for wording in wordings():
        if match := wording.pattern.fullmatch(said):
            arguments = {name: value.strip() for name, value in match.groupdict().items() if value and name != "_"}
            if not _is_plain(arguments):
                return None
            step = Step(said[0].upper() + said[1:], wording.skill, {**wording.fixed, **arguments})
            # A repeat inside another is refused, so what it repeats need not be read.
            if (repeated := arguments.get("step") or arguments.get("following")) and not in_repeat:
                body = _read(repeated, in_repeat=True) or ()
                is_flat = body and all(inner.skill != "repeat" for inner in body)
                return replace(step, body=tuple(body)) if is_flat else None
            return step
    return None


def _is_plain(arguments: Mapping[str, str]) -> bool:
    """ "Click Buy unless it is over $20" is not "click Buy"."""
    if any(pattern(DESCRIPTION).match(text) for text, _ in pairs(arguments.get("texts", ""))):
        return False
    return not any(_CONDITION.search(value) for name, value in arguments.items() if name not in _FREE_TEXTS)
