"""A request as a checklist: each thing that the user wants found, shown or done."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from assistant.language.requests.conditions import avoidance_phrase
from assistant.language.requests.constraints import without_limits
from assistant.language.requests.deeds import Deed, Gesture, deed_called, deed_in
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, Stated, values_in
from assistant.language.requests.steps import Step
from assistant.language.terms import stem, stems
from assistant.language.values.days import COUNT, COUNTS, count_of
from assistant.language.values.quotations import QUOTED
from assistant.text import ORDINALS, folded, holds, words
from assistant.word_lists import WordLists

WORDS = WordLists(Path(__file__).with_suffix(".toml"))
_LONGEST_PLEASANTRY = 12
_FEWEST_WORDS_ALONE = 5
_SENTENCE_END = re.compile(
    r"(?<=[.?!])\s+(?=[A-Z])|(?<=\w\w\w[.?!])\s+|(?<= (?:on|in|it|up|me|us|to|do|go)[.?!])\s+|\n+"
)
_JOINT = re.compile(r",? (?:and then|and|then) |[,;] | so (?=you |can |could |please |just )")
_COPIES = re.compile(rf"\b({COUNT}) (?:copies\b|of them\b|times\b|of (?=(?-i:[A-Z])))", re.I)
_RULED_OUT = re.compile(
    r"\b(?:non-|no |without |(?:apart from|other than|except(?: for)?) (?:the |an? |my |our )?)(\w+)", re.I
)
_ASKED_NOUN = re.compile(
    r"\b(?:which|what) (?:(?:is|was|are|were) )?(?:the )?(?:(?:best|most|least|\w{3,}est) )?(?!does\b|do\b|did\b)(\w+)",
    re.I,
)
_VERB_AND_OBJECT = re.compile(r"[a-z]+(?<![^e]ed) (?:it|them|the|my|an?|this|that)\b")
_CLICKED = re.compile(
    r"\b(?:click|press|tap|hit) (?:on )?(?:the )?(?P<name>.+?)(?P<kind> (?:button|icon|link|tab)(?: to \w.*)?)?"
    r"(?= for | on | in | beside | next to | unless | if |,|\.?$)",
    re.I,
)
_QUESTION_WORD = re.compile(r"(?:what|who|when|where|which|how)s?\b")
_RELATIVE_CLAUSE = re.compile(r"wh\w+ (?:i|you|it|we|(?:is|was|has)(?! (?:the|my|his|her|their)\b))\b")
_UNDOING = re.compile(r"stop (\w+ing)\b")
_NOT_TO_BE_DONE = re.compile(r"(?<=[.!] )(?:Don['’]t|Do not|No need to) [^.]*\.?$")
_LEFT_ALONE = re.compile(rf",? (?:and|but) (?:{WORDS.pattern('leaving_alone').pattern})[^.\"“]*")
_LAST_IN_TIME = re.compile(r"\bthe last(?= \w+ (?:that )?(?:i|we) \w)")
_NUMBERED = re.compile(r"\bthe (\d+)(?:st|nd|rd|th)\b")
_SO_MANY = re.compile(rf"\b({COUNT}) [a-z]{{3,}}s\b(?= (?:by|from|of|about)\b)")
_GESTURES: dict[str, Gesture] = {
    "click": "click",
    "check": "choose",
    "select_option": "choose",
    "type_text": "type",
    "set_field": "type",
}
IS_THERE = re.compile(r"\b(?:is there|are there|do (?:they|you|we|i) (?:have|sell|stock) (?:an?|any\w*))\b", re.I)
_PICKS_A_RECORD = re.compile(rf"(?:which|where (?:can|could|should|to))\b|{IS_THERE.pattern}")


class Aim(Enum):
    ANSWER = auto()
    SUM_UP = auto()
    OPEN = auto()
    NARROW = auto()
    """A list is to be searched, filtered or sorted."""
    DO = auto()


@dataclass(frozen=True)
class Extreme:
    is_high: bool
    by: tuple[str, ...]
    """The dimensions, or the words of the figure, that may decide."""


@dataclass(frozen=True)
class Want:
    said: str
    aim: Aim
    deed: Deed | None = None
    """None for a request to do something whose verb is not known."""
    verb: str = ""
    wording: str = ""
    """What it says of its object: without its verb, and without the values that are to be entered."""
    terms: tuple[str, ...] = ()
    """The words of that which may tell one record or control from another."""
    remarks: frozenset[str] = frozenset()
    """The terms that stand only in what was said beside the request. They may help, and need not be accounted for."""
    values: tuple[Stated, ...] = ()
    ruled_out: tuple[str, ...] = ()
    extreme: Extreme | None = None
    position: int | None = None
    """From zero, or -1 for the last."""
    is_plural: bool = False
    count: int | None = None
    """How many of the records that fit, as in "two posts by Sam"."""
    times: int = 1
    asks_for: str = ""
    """The kind of value that would answer it."""
    noun: str = ""
    """As in "which airline"."""
    wants_a_record: bool = False
    """A whole record answers it, and not a fact about one."""
    is_a_step: bool = False
    """It was said as one of several plain steps."""
    action: Action = Action.OTHER
    """With any but that, the tagger has told its words apart as below."""
    sought: tuple[str, ...] = ()
    """The terms that say which record it is about."""
    kind: tuple[str, ...] = ()
    """Those that say what such records are called, as "folder" does in "a new folder"."""
    places: tuple[str, ...] = ()
    """Those that say where it is, as "garden" does in "file an issue in the garden project"."""
    fields: tuple[str, ...] = ()
    """What it calls the fields that it asks about, or gives values for."""
    old: str = ""
    """What a value is to replace."""
    cuts: bool = False
    """Nothing is to take the place of the old words."""
    overwrites: bool = False
    """Its text takes the place of all that a document has."""
    starts_anew: bool = False
    """It repeats the want before it for another record, so it starts from the same page."""
    takes_an_email: bool = False
    """The one that the want before it finds."""
    sureness: float | None = field(default=None, compare=False)
    """How likely it is to have been read right. None for one that code has written."""

    @property
    def stems(self) -> set[str]:
        return set(map(stem, self.terms))

    @property
    def head_of_its_kind(self) -> list[str]:
        """The stem of the word that says what the thing is: "group", of "contact group"."""
        return stems(" ".join(self.kind[-1:]))

    @property
    def is_tagged(self) -> bool:
        return self.action is not Action.OTHER

    @property
    def keywords(self) -> list[str]:
        """Its terms, with those first that are likeliest to name the thing that it is about."""
        if self.sought and self.aim is Aim.DO:
            return list(self.sought)
        entered = words(" ".join(value.text for value in self.values if value.is_entered))
        telling = [term for term in self.terms if not (term.isdigit() or term in (*COUNTS, *self.kind, *entered))]
        return sorted(telling, key=lambda term: (term in self.remarks, term not in self.sought))

    @property
    def beside_its_values(self) -> str:
        said = self.said
        for value in self.values:
            said = said.replace(value.text, " ")
        return said

    @property
    def addresses(self) -> list[Stated]:
        return [value for value in self.values if value.sort is Sort.ADDRESS]

    @property
    def purpose(self) -> str:
        """What another errand of this kind would have in common with it: its verb."""
        if self.aim is not Aim.DO:
            return ""
        return self.verb or next(iter(self.terms), "")

    @property
    def compares(self) -> bool:
        return self.verb == "compare"

    @property
    def leaves_the_choice(self) -> bool:
        """The assistant is to find or get something, so the user's tastes bear on it."""
        is_shopping = self.deed is not None and self.deed.chooses
        return is_shopping or (self.wants_a_record and bool(self.verb) and not self.compares)

    @property
    def takes_any(self) -> bool:
        """ "A hotel", and not "the hotel"."""
        return self.wording.removeprefix("me ").startswith(("a ", "an ", "any ", "some"))

    @property
    def is_for_the_user(self) -> bool:
        """The user is the new value, as in "make it mine", and not in "that ticket of mine"."""
        return WORDS.mentions(WORDS.without(self.wording, "the_users_own"), "to_the_user")

    @property
    def counted(self) -> str:
        """What "how many" is asked of."""
        following = self.wording.partition("how many ")[2].split()[:3]
        plurals = [word for word in following if word in self.terms and word.endswith("s")]
        return next(iter([*plurals, *following]), "")

    @cached_property
    def to_be_kept(self) -> set[str]:
        """The words for what a deletion is to spare, as in "keep the second"."""
        kept = re.findall(r"\b(?:keep|leave|not) ([^.,;!?]+)", self.said, re.I) if self.action is Action.DELETE else []
        return set(stems(WORDS.without(" ".join(kept), "empty"))) - set(stems(" ".join([*self.sought, *self.kind])))

    @property
    def owner(self) -> str:
        """The author of "this author's other book": something that the open page has to name."""
        found = re.search(r"\bthis (\w+) s\b", self.wording)
        return found[1] if found and self.says("unlike_this") else ""

    def says(self, kind: str) -> bool:
        return WORDS.mentions(self.wording, kind)


def wants_in(request: str, *, is_last: bool = True) -> list[Want]:
    """By the verbs that the rules know. A clause that asks for nothing belongs to the nearest one that does."""
    groups = _groups_in(request)
    return [_want(clause, said.strip(), is_last=is_last and said is groups[-1][1]) for clause, said in groups]


def one_want(request: str, *, is_a_question: bool = False, verb: str = "", is_last: bool = True) -> Want:
    """All of it. The clause that asks is the first that is of this kind, or else has this verb."""

    def fit(clause: str) -> tuple[bool, bool]:
        return (_aim_of(_bare(clause))[0] is Aim.ANSWER) == is_a_question, bool(verb) and holds(clause, verb)

    return _want(max((clause for clause, _ in _groups_in(request)), key=fit), request.strip(), is_last=is_last)


def _groups_in(request: str) -> list[tuple[str, str]]:
    """Each clause that asks for something, and all that is said with it."""
    groups: list[tuple[str, str]] = []
    lead = ""
    is_asked = "?" in request or WORDS.starts_with(_bare(request), "asking")
    for joint, clause in _clauses(request):
        is_next = holds(joint, "then")
        if lead and is_next:  # Whatever came before it was something to do, though its verb is not known.
            groups.append((lead, lead))
            lead = ""
        is_new = _starts_a_want(clause, joint, is_first=not groups, is_asked=is_asked)
        is_new &= is_next or not ((groups or lead) and _goes_on_with(groups[-1][0] if groups else lead, clause))
        if groups and _only_leads_to(groups[-1][1], clause):
            groups[-1] = (clause, f"{groups[-1][1]}{joint}{clause}")
        elif is_new or _follows_a_gesture(groups, clause):
            groups.append((clause, f"{lead}{joint}{clause}" if lead else clause))
            lead = ""
        elif groups:
            groups[-1] = (groups[-1][0], f"{groups[-1][1]}{joint}{clause}")
        else:
            lead += f"{joint}{clause}"
    return groups or [(_likely_asking(request), request)]


def _goes_on_with(earlier: str, clause: str) -> bool:
    """It asks for nothing new ("and save", "can you check?"), or says where a purchase is to go."""
    bare, first = _bare(QUOTED.sub(" it ", clause)), deed_in(_bare(earlier))
    if first and first.gesture:
        return False
    goes_without_saying = WORDS.is_exactly(bare, "going_without_saying") or WORDS.is_exactly(bare, "asking_again")
    is_a_delivery = first and first.pays and WORDS.starts_with(bare, "delivering")
    return bool(goes_without_saying or is_a_delivery or WORDS.starts_with(bare, "leaving_alone"))


def _likely_asking(request: str) -> str:
    """The clause that asks, where no verb is known: the last that starts anew, or with "so" or "could you"."""
    for joint, clause in reversed(_clauses(request)):
        is_led_into = WORDS.starts_with(clause, "polite") or not joint.strip()
        is_led_into = is_led_into and not WORDS.is_exactly(_bare(clause), "asking_again")
        if is_led_into and WORDS.without(clause, "remarks", "polite") and not WORDS.starts_with(_bare(clause), "empty"):
            return clause
    return request


def want_of(step: Step) -> Want:
    """A plain step asks for its own gesture and no more: "set Size to M" does not go on to save."""
    want = _want(step.said, step.said, is_last=True)
    gesture = _GESTURES.get(step.skill)
    if gesture and not (want.deed and want.deed.gesture):
        want = replace(want, aim=Aim.DO, deed=Deed(gesture, want.verb, gesture=gesture))
    return replace(want, is_a_step=True)


def _gesture_of(clause: str) -> Gesture | None:
    deed = deed_in(_bare(clause))
    return deed.gesture if deed else None


def _only_leads_to(earlier: str, clause: str) -> bool:
    """As "find" does in "find and pick a card", and in "find the total and type it into the box"."""
    bare, gesture = _bare(earlier), _gesture_of(clause)
    if not (gesture and WORDS.starts_with(bare, "seeking")):
        return False
    return gesture == "type" or WORDS.is_exactly(bare, "seeking")


def _follows_a_gesture(groups: list[tuple[str, str]], clause: str) -> bool:
    """ "And click Submit" goes without saying after "file an issue", but not after "tick the box"."""
    deed = deed_in(_bare(clause))
    return bool(groups and _gesture_of(groups[-1][0]) and deed and deed.is_plain)


def _clauses(request: str) -> list[tuple[str, str]]:
    """Each with what joins it to the one before."""
    unquoted = QUOTED.sub(lambda quotation: "_" * len(quotation[0]), request)
    joints = sorted(
        {*(m.span() for m in _SENTENCE_END.finditer(unquoted)), *(m.span() for m in _JOINT.finditer(unquoted))}
    )
    clauses, joint, position = [], "", 0
    for start, end in joints:
        if start >= position:
            clauses.append((joint, request[position:start]))
            joint, position = request[start:end], end
    return [*clauses, (joint, request[position:])]


def _starts_a_want(clause: str, joint: str, *, is_first: bool, is_asked: bool) -> bool:
    bare = _bare(clause)
    if not bare or not WORDS.without(f"{joint} {clause}", "remarks", "polite"):
        return False
    beside_a_quotation = folded(QUOTED.sub("", clause))
    if QUOTED.search(clause) and joint.strip() and beside_a_quotation in ("", "text", "message"):  # It is a value.
        return False
    if joint == ", " and bare.startswith("which ") and not is_asked:
        return False
    if is_first and _QUESTION_WORD.match(bare) and not _RELATIVE_CLAUSE.match(bare):
        return True
    if WORDS.starts_with(bare, "asking"):
        # "…, and at what address?" and "…, which is red" ask nothing new.
        is_question = re.match(r"wh|how", bare) and len(bare.split()) > 3 and not re.match(r"wh\w+ (is|has) an? ", bare)
        starts_a_sentence = not joint.strip()
        return starts_a_sentence or (bool(is_question) and is_asked)
    if bare.startswith("i ") and not is_first:
        return False
    has_an_unknown_verb = _VERB_AND_OBJECT.match(clause) and not WORDS.starts_with(bare, "empty")
    if holds(joint, "then") or (holds(joint, "and") and has_an_unknown_verb):
        return True
    return bool(deed_in(bare) or _UNDOING.match(bare)) or any(WORDS.starts_with(bare, kind) for kind in _VERB_AIMS)


_VERB_AIMS = {"narrowing": Aim.NARROW, "summing_up": Aim.SUM_UP, "seeking": Aim.ANSWER, "opening": Aim.OPEN}


def _bare(clause: str) -> str:
    bare = folded(clause)
    while polite := WORDS.pattern("polite").match(bare):
        bare = bare[polite.end() :].strip()
    lead_in = WORDS.pattern("before_a_question").match(bare)
    question = bare[lead_in.end() :].strip() if lead_in else ""
    return question if _QUESTION_WORD.match(question) else bare


def _want(clause: str, said: str, *, is_last: bool) -> Want:
    lead, asked = said[: said.find(clause.strip())], said[said.find(clause.strip()) :]
    bare = _bare(asked)
    aim, deed, verb = _aim_of(bare)
    about = said if QUOTED.search(said) else without_limits(said)
    if deed and deed.gesture == "click":
        deed, about = _with_its_control(deed, about)
    values, rest = values_in(_LEFT_ALONE.sub("", _NOT_TO_BE_DONE.sub("", about)))
    core = _without_remarks(lead, asked, aim)
    values = [value for value in values if value.sort is not Sort.NAME or holds(core, value.text)]
    if deed and deed.adds and any(value.sort in (Sort.EMAIL, Sort.POSTAL) for value in values):
        deed = replace(deed, begins=(*deed.begins, "new", "create"), makes=True, enters=True)
    if deed and deed.pays and any(value.sort is Sort.POSTAL for value in values):  # It says who is to get it.
        values = [replace(one, sort=Sort.VALUE) if _is_a_recipient(one) else one for one in values]
    wording = WORDS.without(rest.replace(avoidance_phrase(rest), ""), "remarks", "before_a_question")
    for phrase in (verb, *(deed.object if deed else ())):
        wording = re.sub(rf"\b{phrase}\b", "", wording, count=1)
    wording = _LAST_IN_TIME.sub("the latest", wording)
    is_sorting = aim is Aim.NARROW or holds(wording, "sort by")
    superlative = "" if is_sorting else _longest_in(wording, WORDS.entries["extremes"])
    ruled_out = tuple(map(folded, _RULED_OUT.findall(rest)))
    ordinal, position = _position_in(wording)
    so_many = _SO_MANY.search(wording) if deed and not _COPIES.search(said) else None
    unwanted = {*superlative.split(), *ruled_out, ordinal, so_many and so_many[1]}
    terms = [word for word in WORDS.without(wording, "empty").split() if word not in unwanted]
    is_plural = WORDS.mentions(wording, "several") or _asks_for_several(bare, verb)
    if aim is Aim.ANSWER and verb and not is_last and verb != "compare":
        aim = Aim.NARROW if is_plural else Aim.OPEN
    copies = _COPIES.search(said)
    noun = _ASKED_NOUN.search(clause)
    extreme = WORDS.entries["extremes"].get(superlative)
    return Want(
        said=said,
        aim=aim,
        deed=deed,
        verb=verb,
        wording=" ".join(wording.split()),
        terms=tuple(dict.fromkeys(term for term in terms if not (copies and term == copies[1].lower()))),
        remarks=frozenset(term for term in terms if not (holds(core, term) or term.isdigit())),
        values=tuple(value for value in values if not holds(verb, value.text)),
        ruled_out=ruled_out,
        extreme=extreme and Extreme(extreme["end"] == "high", tuple(extreme["by"].split())),
        position=position,
        is_plural=bool(is_plural or so_many) and not extreme,
        count=count_of(so_many[1]) if so_many else None,
        times=count_of(copies[1]) if copies else 1,
        asks_for=kind_asked_for(folded(rest)) if aim is Aim.ANSWER and not verb else "",
        noun=folded(noun[1]) if aim is Aim.ANSWER and noun and folded(noun[1]) in terms else "",
        wants_a_record=aim is Aim.ANSWER and bool(verb or extreme or _PICKS_A_RECORD.match(bare)),
    )


def _is_a_recipient(value: Stated) -> bool:
    return value.sort is Sort.NAME and (value.follows == "to" or "for" in value.after)


def _without_remarks(lead: str, asked: str, aim: Aim) -> str:
    """What leads up to a request belongs to it if it says where, or is pointed back at. What follows a "?" does not."""
    if aim is Aim.ANSWER:
        asked = asked.partition("? ")[0]
    belongs = points_back(asked) or WORDS.starts_with(lead, "before_a_place")
    return f"{lead} {asked}" if belongs else asked


def points_back(request: str) -> bool:
    return WORDS.mentions(QUOTED.sub("", request), "pointing_back")


def _with_its_control(deed: Deed, about: str) -> tuple[Deed, str]:
    """A click with the name of its control, and the rest of what was said. A description stays in that rest."""
    if not (clicked := _CLICKED.search(about)):
        return deed, about
    name = clicked["name"]
    deed = replace(deed, ends=(folded(name),))
    is_a_description = " " in name and name[0].isalnum() and not name[0].isupper() and not clicked["kind"]
    if is_a_description:
        return deed, about
    return replace(deed, object=tuple(words(name))), about[: clicked.start("name")] + about[clicked.end() :]


def _position_in(wording: str) -> tuple[str, int | None]:
    """The word that gives it, and the position."""
    if numbered := _NUMBERED.search(wording):
        return numbered[0].removeprefix("the "), max(int(numbered[1]) - 1, 0)
    for position, word in [*enumerate(ORDINALS), (-1, "last")]:
        if holds(wording, f"the {word}"):
            return word, position
    return "", None


def _aim_of(bare: str) -> tuple[Aim, Deed | None, str]:
    """With the words that show it. A request that is neither a question nor known to be harmless is one to act."""
    deed = deed_in(bare)
    if undoing := _UNDOING.match(bare):  # What stops watching is called "Unwatch".
        names = (undoing[0], f"un{stem(undoing[1])}", f"un{stem(undoing[1])}e")
        deed = replace(deed_called("plain"), verb=undoing[0], ends=names)
    if WORDS.starts_with(bare, "asking"):
        return Aim.ANSWER, None, ""
    for kind, aim in _VERB_AIMS.items():
        verb = WORDS.pattern(kind).match(bare)
        if verb and not (deed and (deed.object or len(deed.verb) > len(verb[0]))):
            is_vague = verb[0].startswith("i ")  # "I need a room" may ask for one to be found, or booked.
            return (Aim.DO, None, verb[0]) if is_vague else (aim, None, verb[0])
    return Aim.DO, deed, deed.verb if deed else ""


def _asks_for_several(bare: str, verb: str) -> bool:
    if verb in ("compare", "list") or re.match(r"(?:which|what)(?: \w+){0,3} (?:are|were)\b", bare):
        return True
    first = next(iter(WORDS.without(bare.removeprefix(verb), "polite").split()), "")
    return WORDS.is_exactly(verb, "seeking") and first.endswith("s") and stem(first) != first


def kind_asked_for(question: str) -> str:
    kinds = WORDS.entries["asks_for"]
    if re.search(r"\b(?:the|an|my|which|this|that) (?:e ?mail|phone)\b(?! (?:address|number))", question):
        question = re.sub(r"e ?mail|phone", "", question)  # It is the thing that is asked about.
    return next((kind for kind, phrases in kinds.items() if _longest_in(question, phrases.split(", "))), "")


def _longest_in(text: str, phrases: list[str]) -> str:
    return max((phrase for phrase in phrases if holds(text, phrase)), key=len, default="")


def is_question(request: str) -> bool:
    bare = _bare(request)
    return WORDS.starts_with(bare, "asking") or bare.startswith("explain ")


def wants_an_answer(request: str) -> bool:
    """Then acting cannot be enough."""
    wants = wants_in(request)
    return wants[-1].aim in (Aim.ANSWER, Aim.SUM_UP) or any(want.compares for want in wants)


def is_small_talk(request: str) -> bool:
    return WORDS.starts_with(request, "greetings") and len(WORDS.without(request, "greetings")) <= _LONGEST_PLEASANTRY


def may_follow_up(request: str) -> bool:
    refers_back = WORDS.mentions(request, "referring", "referring_back") or WORDS.starts_with(request, "going_on")
    return refers_back or len(request.split()) < _FEWEST_WORDS_ALONE


def may_be_chat(request: str) -> bool:
    """Nothing in it calls for a website."""
    if WORDS.mentions(request, "of_the_web") or re.search(r"https?://|\w\.[a-z]{2,}\b", request, re.I):
        return False
    on_a_site = (want for want in wants_in(request) if want.deed or want.verb)
    return all(WORDS.is_exactly(want.verb, "of_talk") for want in on_a_site)
