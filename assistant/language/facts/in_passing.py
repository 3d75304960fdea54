"""Finding the lasting statements in a message, with no model. A doubtful one is left where it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from assistant.errors import InputError
from assistant.language.facts.about_others import statements_in
from assistant.language.facts.details import plainly
from assistant.language.facts.endings import ending_in
from assistant.language.facts.house_moves import move_in
from assistant.language.facts.household import NAMED_RELATIVE, introduced, is_name
from assistant.language.facts.own_words import Clause, is_first_person, own_clauses, without_opening
from assistant.language.facts.patterns import pattern
from assistant.language.facts.statements import SITE_NOTE, Statement, denied_by, keyed, understand
from assistant.language.facts.tidying import tidied
from assistant.language.keys import labels_in, meaning_of, relation_named
from assistant.language.values.towns import is_place
from assistant.text import words

_MOST_WORDS = 25
_FEWEST_WORDS = 2
_PLACES = ("address-level2", "address-level1", "country")
_PROPER_NOUNS = ("name", "given-name", "additional-name", "family-name", "nickname", "organization", *_PLACES)
_POINTING = r"(?<![\w@.-])<pointing>(?![\w@.-])"
_ADVERBS = r"(?:(?:not|no longer|now|also|really|still|actually|don't|do not|can't|cannot) )*"
_LASTING = (
    rf"(?:i'm|i am|my \w+ is) {_ADVERBS}<traits>(?: and <traits>)?(?: any ?more| now| after all)?|i {_ADVERBS}<habits>"
)
_NO_VALUE = r"^(?:<remarks>|\w{3,}ing$|sensitive|confidential|the (?-i:[a-z])\w*)\b|\band (?-i:[a-z])\w*"
_RUNS_ON = r",(?!.* (?:and|or) )"  # A comma that is not part of a list.
_WHICH_ONE = r"an? (?!(?:real |total )?(?:mess|pain|nightmare|joke|wreck|disaster|piece|write-off))|(?-i:[A-Z])"
_PRONOUN = (
    r"(?:(?P<owner>his|her|(?:its|their)(?= name))|(?:s?he|it(?=(?:['’]s| is) (?:called|named)))(?P<short>['’]s)?) "
)
_OF_ME = r"(?!<requests>\b|<asking>\b)(?:[\w'-]+ ){1,4}(?:(?:is|are) my |(?:\w+s|with|for) me\b)"
_ASIDE = r"(?:i|we)\b(?!.*\b(?:want|need|like|would|can't|cannot)\b).* it(?: \w+){0,2}"

Settled = Mapping[str, Sequence[Statement]]
"""Clauses whose meaning has been judged, each with the statements that it comes to."""


@dataclass
class Heard:
    rest: str
    """The message without its lasting statements."""
    statements: list[Statement] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    """What else the user said of themselves, which may or may not last. It is still in `rest`."""
    loose: list[str] = field(default_factory=list)
    """Every clause of the user's own that is no request and gives no key its value."""
    is_mending: bool = False
    """The statements put right something that was said before."""

    @property
    def is_all_read(self) -> bool:
        return bool(self.statements) and not self.rest

    @property
    def unclear(self) -> list[str]:
        """The claims that are worth a chat model's time."""
        return [claim for claim in self.claims if not pattern(r"<fleeting>\b").match(claim.replace("’", "'"))]


def facts_in_request(
    request: str,
    *,
    settled: Settled | None = None,
    person: str | None = None,
    key: str | None = None,
    beside_a_page: bool = True,
) -> Heard:
    """ "Her" would mean `person`, and "my new one" the `key`. Beside a page, "email is …" may be meant for its form."""
    if listed := _under_a_heading(request) or _in_a_row(request if beside_a_page else _with_colons(request)):
        return Heard("", listed)
    heard, settled, kept_from, kept = Heard(request), settled or {}, 0, []
    clauses = own_clauses(request)
    is_a_list = len(clauses) > 1 and all(plainly(one.text, is_own=True, is_listed=True) != one.text for one in clauses)
    for clause in clauses:
        is_listed = bool(heard.statements) or (is_a_list and not beside_a_page)
        said = _spelled_out(tidied(clause.text), person, key)
        said = plainly(
            said, is_own=is_listed or not beside_a_page, is_listed=is_listed and _follows_a_list(clause, request)
        )
        person = person_in(said) or person
        statements = settled.get(said, [] if clause.is_dated else _sure(said))
        if said and not any(one.key for one in statements) and not pattern(r"<requests>\b").match(said):
            heard.loose.append(said)
        is_aside = heard.statements and request[: clause.start].endswith("but ") and pattern(_ASIDE).fullmatch(said)
        if statements or is_aside or said in settled:
            heard.statements += [_marked(statement, clause) for statement in statements]
            key = statements[-1].key if statements else key
            heard.is_mending |= clause.is_mending
            kept.append(without_opening(request[kept_from : clause.start]))
            kept_from = clause.following
        elif _is_claim(said) and not clause.is_dated:
            heard.claims.append(said)
    if kept:
        rest = "".join([*kept, request[kept_from:]])
        rest = re.sub(r"(?:[,;]|,? (?:and|so|but)| [-–—])\s*$", "", rest).strip()
        heard.rest = rest if words(without_opening(rest)) and not pattern(r"<asides>\W*").fullmatch(rest) else ""
    return heard


def _follows_a_list(clause: Clause, request: str) -> bool:
    """ "…, email a@b.org" gives an address. "…, so email a@b.org" asks for a letter."""
    return not re.search(r"(?i)\b(?:so|then|and) $", request[: clause.start])


def as_statements(claim: str) -> list[Statement]:
    """A claim was too doubtful to give a name or an address, so it is kept as words beside them."""
    try:
        statements = understand(claim)
    except InputError:
        return []
    return [Statement(claim)] if any(one.kind for one in statements) else statements


def told_outright(request: str) -> str | None:
    """What follows "don't forget" or "for future reference"."""
    told = pattern(r"(?:<fillers>,? )*<telling>(?: that|[:,])? (?!to |me\b|what|when|where|who|how)(?P<text>[^?]+)")
    said = told.fullmatch(request.strip().replace("’", "'"))
    if not said:
        return None
    only_names_a_detail = re.fullmatch(r"my \w+(?: \w+)?\W*", said["text"]) and meaning_of(said["text"]).kind
    return None if only_names_a_detail else said["text"]


def is_off_the_record(request: str) -> bool:
    return bool(pattern(r"(?:<fillers>,? |please )*<not_to_keep>\W+\w|.+\W<not_to_keep>\W*$").match(request))


def _under_a_heading(request: str) -> list[Statement]:
    heading, _, lines = request.strip().partition("\n")
    if not pattern(r"<headings>[:.]?\s*").fullmatch(heading):
        return []
    try:
        statements = [one for line in lines.splitlines() if words(line) for one in understand(line.lstrip("-*• "))]
    except InputError:
        return []
    return statements if all(one.key or is_first_person(one.text) for one in statements) else []


def _with_colons(request: str) -> str:
    """ "first name Ada, city Leeds", where each value shows by a capital or a digit."""
    pairs = [re.fullmatch(r"([A-Za-z][a-z]*(?: [a-z]+)??):? ([A-Z\d+].*|\S+@\S+)", one) for one in request.split(", ")]
    known = [f"{pair[1]}: {pair[2]}" for pair in pairs if pair and not re.search(r"(?i)\b(?:my|is)\b", pair[0])]
    return ", ".join(known) if len(known) == len(pairs) and "@" not in known[0] else request


def _in_a_row(request: str) -> list[Statement]:
    """ "name: Ada, email: ada@example.org". On lines of their own, these might be anybody's card."""
    pairs = [piece.partition(": ") for piece in re.split(r"[,;] (?=[\w -]{2,20}: )", request.strip())]
    facts = [keyed(key, value) for key, _, value in pairs if value]
    is_plain = "\n" not in request and "{secret" not in request and len(facts) == len(pairs) > 1
    return facts if is_plain and all(fact.kind and _gives_a_value(fact) for fact in facts) else []


def _marked(statement: Statement, clause: Clause) -> Statement:
    is_change = clause.is_change or (clause.is_mending and not statement.key)
    return replace(statement, is_change=True) if is_change else statement


def _spelled_out(clause: str, person: str | None, last_key: str | None) -> str:
    """With "her" and "my work one" replaced by what they stand for."""
    if person and (pronoun := pattern(_PRONOUN).match(clause)):
        who = f"my {person}" if relation_named(person.split()[0]) else person.title()
        if pronoun["owner"]:
            who += "'s"
        elif pronoun["short"]:
            who += " is"
        return f"{who} {clause[pronoun.end() :]}"
    other = pattern(r"(?:mine|my (?P<whose>\w+(?:['’]s)?)(?: one)?) is (?P<value>.+)").fullmatch(clause)
    if not other or not last_key or not (kind := meaning_of(last_key).kind):
        return clause
    key = f"{other['whose'] or ''} {words(last_key)[-1]}".strip()
    is_the_same_kind = meaning_of(key, other["value"]).kind == kind
    # "My sister is a vet" and "my work is dull" are whole as they are.
    is_a_label = other["whose"] and labels_in(words(other["whose"])) and meaning_of(other["whose"]).kind != "tel"
    is_short = not other["whose"] or re.search(r" one is |['’]s is ", clause)
    is_whole = not is_short and not (is_a_label and re.search(r"[\d@]", clause))
    return f"my {key} is {other['value']}" if is_the_same_kind and not is_whole else clause


def person_in(clause: str) -> str | None:
    """The first relative or pet that is mentioned."""
    mentioned = pattern(r"\b(?:my|our|an?|another|one|two|three) (?:<which_relative> )*(\w+)").findall(clause)
    return next(filter(None, map(relation_named, mentioned)), None)


def _is_claim(clause: str) -> bool:
    plain = clause.replace("’", "'")
    is_own = is_first_person(plain) or pattern(_OF_ME).match(plain) or ending_in(plain)
    if not is_own or not _FEWEST_WORDS <= len(plain.split()) <= _MOST_WORDS or "{secret" in plain:
        return False
    if pattern(r"\b(?:is|in|on|at|for|with) (?:what|which)\b|\bwhat(?: (?:one )?(?:it is|is it|was it))?\W*$").search(
        plain
    ):  # "My plan is what"
        return False
    return not pattern(r"<wishes>\b").match(plain) and not pattern("<pointing_plainly>").search(plain)


def _sure(clause: str) -> list[Statement]:
    is_move = move_in(clause) is not None
    if (len(clause.split()) > _MOST_WORDS and not is_move) or "{secret" in clause:
        return []
    if pattern(r"(?!please )<requests>[ :,]|please remember").match(clause):
        return []
    if job := pattern(r"i (?P<now>now )?work as (?P<role>an? [\w -]+?) (?:at|for) (?P<place>(?-i:[A-Z]).+)").fullmatch(
        clause
    ):
        clause = f"I {job['now'] or ''}work at {job['place']} as {job['role']}"
    if pattern(rf"(?:my|our) {NAMED_RELATIVE}").fullmatch(clause):
        return _names_in(clause)
    if (said := pattern(r"((?:i['’]m|i am) (.+?))( from (?-i:[A-Z])[\w ]+)?").fullmatch(clause)) and is_name(said[2]):
        origin = [Statement(f"I'm{said[3]}")] if said[3] else []
        return [keyed("Name", said[2], said[1]), *origin]
    try:
        statements = statements_in(clause)
    except InputError:
        return []
    if is_move or introduced(clause):
        return statements
    if not all(map(_is_lasting, statements)):
        return []
    return statements + _beside(statements[0]) if len(statements) == 1 and statements[0].kind else statements


def _beside(fact: Statement) -> list[Statement]:
    """What follows a value may be a fact too: "I work at Acme as a welder", "I live in Hull with my wife Isla"."""
    rest = fact.text.partition(fact.value or " ")[2]
    if fact.kind == "organization" and (role := pattern(r" as an? ([\w -]+)").fullmatch(rest)):
        return [keyed("job title", role[1], f"My job title is {role[1]}")]
    return _names_in(rest)


def _names_in(text: str) -> list[Statement]:
    named = pattern(r"\b(?:my|our) (\w+) ((?-i:[A-Z][a-z]+))\b(?!['’])").findall(text)
    known = [(relation, name) for who, name in named if (relation := relation_named(who))]
    return [keyed(f"{relation}'s name", name, f"My {relation}'s name is {name}") for relation, name in known]


def _is_lasting(statement: Statement) -> bool:
    text = statement.text.replace("’", "'")
    if statement.kind == SITE_NOTE:
        return bool(re.search(r"\b(?:always|never|usually|prefer)\b", text, re.IGNORECASE))
    if fact := denied_by(statement):
        return _is_lasting(fact)
    if statement.key is None:
        is_plain = not pattern(_POINTING).search(text) and not pattern(_RUNS_ON).search(text)
        return is_plain and bool(pattern(_LASTING).fullmatch(text))
    names = (statement.key, meaning_of(statement.key).topic)
    is_worth_keeping = statement.kind or any(map(pattern("<keys>").fullmatch, names))
    if pattern("<belongings>").fullmatch(statement.key) and pattern(_WHICH_ONE).match(statement.value or ""):
        is_worth_keeping = True
    is_of_a_contact = statement.person and statement.kind in ("email", "tel", "bday") and " is " in text
    is_told = is_first_person(text) or is_of_a_contact or (statement.kind == "nickname" and statement.is_sentence)
    return bool(is_worth_keeping and is_told) and _gives_a_value(statement)


def _gives_a_value(fact: Statement) -> bool:
    """Not so in "my address is different", or where the rest of the sentence has run into the value."""
    value = fact.value or ""
    said = fact.text[fact.text.rfind(value) :]
    # A capital makes a name of any word, as in "12 First Avenue".
    if any(word.islower() for word in pattern(_NO_VALUE).findall(said) + pattern(_POINTING).findall(value)):
        return False
    if fact.kind == "street-address":
        return any(map(str.isdigit, value))
    if fact.kind in _PROPER_NOUNS and not value.islower():
        return not pattern(_RUNS_ON).search(re.sub(r", [A-Z]", " ", said))
    if fact.kind in _PLACES and is_place(value):
        return not pattern(_RUNS_ON).search(said) or is_place(said.rpartition(",")[2])
    if fact.kind in _PROPER_NOUNS:  # Some people type no capitals, and then only these openings are plain enough.
        is_plain = fact.kind == "nickname" or pattern(r"i\b|my (?:[\w']+ ){0,2}(?:sur)?name ").match(fact.text)
        return bool(is_plain) and len(value.split()) <= 2 and not pattern(_RUNS_ON).search(said)
    is_cut_short = pattern(_RUNS_ON).search(said) and fact.kind != "bday"
    return not is_cut_short and not (fact.kind == "username" and value.isalpha())
