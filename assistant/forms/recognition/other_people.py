"""The parts of a form that are about somebody other than the user, or may be.

The closest evidence decides: a field's label, then the titles above it. What those leave open is settled by the shape
of the form, which seldom asks one person for their name twice.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.recognition.one_field import ASIDE, meaning
from assistant.forms.recognition.roles import FORMER, NEW_CONTACT, WORDS, Role, is_listed, role_in, without_role
from assistant.forms.recognition.whole_form import recognise
from assistant.language.field_words import UNKNOWN, ideas, split
from assistant.text import folded, holds

UNSURE = Role("other person", "Other person")
_USER = Role("", "")
_NAMES = kinds.NAME | {"full-name"}
_WAYS_TO_REACH = kinds.ADDRESS | kinds.PHONE | {"address", "email", "url"}
_DETAILS = kinds.PERSONAL | _NAMES | _WAYS_TO_REACH
_CHANGEABLE = _NAMES | {"email", "tel", "username", "organization", "organization-title"}
_OWN_IDEAS = {"billing", "shipping", "address", "street-address", "card", "cc-name", "account", "sign-up", "home"}
_POSSESSIVE = re.compile(r"(.+?)(?:['’]s|(?<=s)['’]) (.+)")
_LONGEST_TITLE = 25


@dataclass(frozen=True)
class Person:
    role: Role
    number: int
    """Which of the form's people in that role, from 1."""
    fields: list[Field]
    """Without the words that only say whose they are."""


def other_people(fields: Sequence[Field], known: Collection[str] = (), seated: Collection[str] = ()) -> list[Person]:
    """`known` are the people whom the user has told of. The fields in `seated` are some traveller's."""
    kind_of = recognise(fields)
    members: defaultdict[tuple[Role, int], list[Field]] = defaultdict(list)
    first_met: dict[str, Role] = {}
    asked: Counter[tuple[str, str, str]] = Counter()
    for _, form in groupby(fields, key=lambda field: field.form):
        for field, role in _Form(list(form), kind_of, known, seated).owners():
            role = first_met.setdefault(role.key, role)
            own = _without(field, role)
            # The second box that asks the same of a role is the second person's.
            question = (role.key, re.sub(r"\d", "", folded(own.label)).strip(), kind_of[field.id])
            asked[question] += 1
            members[role, asked[question]].append(own)
    return [Person(role, number, own) for (role, number), own in members.items()]


class _Form:
    def __init__(
        self, fields: list[Field], kind_of: Mapping[str, str], known: Collection[str], seated: Collection[str]
    ) -> None:
        self._fields = [field for field in fields if kind_of[field.id] not in kinds.SECRET | kinds.LEAVE_ALONE]
        self._kind_of, self._known, self._seated = kind_of, known, seated
        self._personal = [field for field in self._fields if kind_of[field.id] in kinds.PERSONAL]
        labels = {folded(text) for field in fields for text in (field.label, field.nearby)}
        # The text before a box may be the label of the box before it.
        self._titles = {
            field.id: [
                title
                for title in dict.fromkeys((field.group, *field.outline, field.section))
                if title and (title == field.section or folded(title) not in labels)
            ]
            for field in self._fields
        }
        self._owners: dict[str, Role] = {}

    def owners(self) -> Iterator[tuple[Field, Role]]:
        for decide in (self._by_label, self._by_titles, self._by_qualifier, self._by_section, self._by_repetition):
            found = {field.id: decide(field) for field in self._fields if field.id not in self._owners}
            self._owners |= {id: role for id, role in found.items() if role}
        for field in self._fields:
            role = self._owners.get(field.id, _USER)
            if role != _USER and not (field.id in self._seated and role.key == "child"):
                yield field, role

    def _by_label(self, field: Field) -> Role | None:
        if field.type == "checkbox":
            return None
        label = ASIDE.sub(" ", field.caption or field.label)
        for aside in ASIDE.findall(field.label):  # "Phone (landlord)" and "Surname (if different)" need theirs.
            if _is_about(aside, role_in(aside)) or WORDS.is_exactly(aside, "other_name"):
                label = field.label
        role, kind = self._role_in(label), self._kind_of[field.id]
        if not role:
            if _is_former(label):
                return Role(FORMER, "Previous")
            return _USER if WORDS.mentions(label, "your") else None
        rest, is_first = without_role(label, role), role_in(" ".join(label.split()[:2]))
        if _opens_with_own_detail(label):
            return _USER
        if is_listed(role, "organisations"):
            is_its_own = is_first or holds(label, "of")
            return role if is_its_own and meaning(rest) in _WAYS_TO_REACH else None
        is_of_them = bool(rest) and (_POSSESSIVE.match(label) or is_first)
        return role if is_of_them or meaning(rest) in _DETAILS or kind in kinds.PERSONAL else None

    def _by_titles(self, field: Field) -> Role | None:
        is_nearest = True
        for title in self._titles[field.id]:
            role = self._role_in(title)
            if WORDS.mentions(without_role(title, role) if role else title, "own") and not _is_about(title, role):
                return _USER
            is_near = is_nearest or title == field.section
            if is_near and _files_a_contact(title):
                return Role(NEW_CONTACT, "Contact")
            if is_near and _is_former(title) and self._kind_of[field.id] in kinds.NAME:
                return Role(FORMER, "Previous")
            if role and self._heads(title, role, field, is_near=is_near):
                return role
            is_nearest = is_nearest and not _telling_words(title)
        button = " ".join(field.form_purpose.split()[-2:])
        if any(WORDS.starts_with(button, verbs) for verbs in ("creating", "adding")) and _files_a_contact(button):
            return Role(NEW_CONTACT, "Contact")
        return None

    def _heads(self, title: str, role: Role, field: Field, *, is_near: bool) -> bool:
        """ "Your landlord" says whose the fields below are. "Store Manager" and "Pet insurance" do not."""
        if len(split(title)) > _LONGEST_TITLE or WORDS.starts_with(title, "addressing"):
            return False
        rest = without_role(title, role)
        under = {self._family(one) for one in self._personal if title in self._titles[one.id]}
        outside = {self._family(one) for one in self._personal if title not in self._titles[one.id]}
        if is_listed(role, "organisations"):
            is_its_own = self._kind_of[field.id] in _WAYS_TO_REACH or meaning(field.label) == "name"
            return _is_about(title, role) and is_its_own and bool(outside or role.key == "employer")
        if not (outside or is_near):
            return False
        if _is_about(title, role):
            return bool(outside or rest) or is_listed(role, "never_the_user") or role.key in self._known
        is_unsure = role.key == UNSURE.key and bool(outside)
        return WORDS.mentions(title, "about") or is_unsure or not under.isdisjoint(outside)

    def _by_qualifier(self, field: Field) -> Role | None:
        """Somebody whom no list names: "Farrier's phone", or "Adjuster name" beside a plain "Name"."""
        qualifier, family = self._qualified(field)
        if not qualifier:
            return None
        role = Role(qualifier, qualifier.capitalize())
        theirs = {family for other, family in map(self._qualified, self._fields) if other == qualifier}
        if self._kind_of[field.id] not in kinds.PERSONAL and len(theirs) == 1:
            return None  # "Project name" is a question like any other.
        twins = [
            one
            for one in self._personal
            if self._owners.get(one.id, _USER) == _USER and self._family(one) in theirs
            if not self._qualified(one)[0]
        ]
        is_parcel = any(self._kind_of[one.id] in kinds.ADDRESS for one in self._personal)
        if WORDS.mentions(qualifier, "usually_the_user") or (is_parcel and WORDS.mentions(qualifier, "recipient")):
            return role if any(self._owners.get(one.id) == _USER for one in twins) else None
        is_possessive = _POSSESSIVE.match(field.label) and not WORDS.mentions(qualifier, "recipient")
        is_named = any(self._family(one) == "name" and not self._qualified(one)[0] for one in self._personal)
        is_beside_user = is_named and family == "tel" and not WORDS.mentions(qualifier, "recipient")
        return (
            role if is_possessive or is_beside_user or (twins and (family != "address" or "name" in theirs)) else None
        )

    def _qualified(self, field: Field) -> tuple[str, str]:
        """The one or two English words that stand before a detail, and what kind of detail that is."""
        label = ASIDE.sub(" ", field.label)
        said = WORDS.without(label, "neutral").split()
        before = list(takewhile(_may_name_someone, said))
        rest = " ".join(said[len(before) :]).removeprefix("s ")
        kind = meaning(rest)
        is_english = label.isascii() and bool(said) and WORDS.is_exactly(said[-1], "english_details")
        is_plain = kind in _DETAILS and UNKNOWN not in ideas(rest) and meaning(label) != "organization"
        # Some words are a detail only together, as "given name" is.
        is_apart = UNKNOWN in ideas(" ".join(said)) or WORDS.mentions(label, "usually_the_user", "recipient")
        if is_english and is_plain and is_apart and 0 < len(before) <= 2:
            return " ".join(before), kinds.family(kind or "")
        return "", ""

    def _by_section(self, field: Field) -> Role | None:
        """A section that asks for a second name, or for a relationship, under a heading that explains neither."""
        heading = field.section
        if field.id in self._seated or not _telling_words(heading) or _is_own_heading(heading):
            return None
        written = (text for one in self._fields if one.section == heading for text in (one.name, one.autocomplete))
        if any({"billing", "shipping"} & set(ideas(text)) for text in written):
            return None
        open_ = [one for one in self._fields if self._owners.get(one.id, _USER) == _USER and one.id not in self._seated]
        named = list(dict.fromkeys(one.section for one in open_ if self._kind_of[one.id] in kinds.NAME))
        others = [section for section in named if section != heading]
        is_second = heading in named and (named[0] != heading or any(WORDS.mentions(one, "own") for one in others))
        is_related = any(one.section == heading and _asks_relationship(one) for one in open_)
        if not others or not (is_second or (is_related and named[0] != heading)):
            return None
        title = " ".join(_telling_words(heading))
        return Role(title, title.capitalize()) if len(split(heading)) <= 3 else UNSURE

    def _by_repetition(self, field: Field) -> Role | None:
        """A detail that the user was asked for already is theirs whom its identifier or the box before it names."""
        earlier = self._fields[: self._fields.index(field)]
        family = self._family(field)
        is_repeat = family != kinds.OTHER and any(
            self._family(one) == family and self._owners.get(one.id, _USER) == _USER for one in earlier
        )
        named = role_in(field.name) if is_repeat else None
        if named and not is_listed(named, "organisations"):
            return named
        following = list(takewhile(lambda one: one.id not in self._owners, reversed(earlier)))
        if len(following) == len(earlier) or len(following) > 3:
            return None
        leader = earlier[-len(following) - 1]
        role = self._owners[leader.id]
        if role == _USER or role.key == FORMER or is_listed(role, "organisations") or leader.section != field.section:
            return None
        if any(self._family(one) == "name" for one in following):
            return None
        is_related = any(map(_asks_relationship, (*following, field)))
        return role if (is_repeat and family != "name") or is_related else None

    def _family(self, field: Field) -> str:
        return kinds.family(self._kind_of[field.id])

    def _role_in(self, text: str) -> Role | None:
        named = (Role(who, who.title()) for who in self._known if holds(text, who))
        return role_in(text) or next(named, None)


def _is_about(title: str, role: Role | None) -> bool:
    """Does the title name the role, and nothing else?"""
    return role is not None and not _telling_words(without_role(title, role))


def _telling_words(title: str) -> list[str]:
    """None are left of "Contact details", which could be anybody's."""
    return [word for word in WORDS.without(title, "about", "around").split() if not word.isdigit()]


def _is_own_heading(heading: str) -> bool:
    if meaning(heading) in _DETAILS:  # Some pages write each label as a heading.
        return True
    return WORDS.mentions(heading, "own", "again") or not _OWN_IDEAS.isdisjoint(ideas(heading))


def _files_a_contact(title: str) -> bool:
    rest = WORDS.without(title, "creating", "adding", "articles")
    if WORDS.mentions(title, "adding") and WORDS.is_exactly(rest, "records"):
        return True
    is_of_contacts = WORDS.is_exactly(rest, "contacts") or (not rest and holds(title, "address book"))
    return WORDS.mentions(title, "creating", "adding") and is_of_contacts


def _is_former(label: str) -> bool:
    if not WORDS.mentions(label, "former", "other_name", "maiden_name"):
        return False
    kind = meaning(without_role(label, Role(FORMER, "")).replace("names", "name"))
    if WORDS.mentions(label, "former"):
        return kind in _CHANGEABLE
    return kind in _NAMES


def _opens_with_own_detail(label: str) -> bool:
    """ "Your email, for your friend's reply" does. "Your friend's email" does not."""
    opening = " ".join(label.split()[:3])
    return WORDS.starts_with(opening, "your") and not role_in(opening) and meaning(opening) in _DETAILS


def _may_name_someone(word: str) -> bool:
    return WORDS.mentions(word, "usually_the_user", "recipient") or (len(word) > 2 and ideas(word) == (UNKNOWN,))


def _asks_relationship(field: Field) -> bool:
    return WORDS.is_exactly(field.label, "relationship")


def _without(field: Field, role: Role) -> Field:
    def rest(text: str) -> str:
        return without_role(text, role)

    return replace(
        field,
        label=rest(field.label) or field.label,
        caption=rest(field.caption),
        nearby=rest(field.nearby),
        placeholder=rest(field.placeholder),
        group=rest(field.group),
        section=rest(field.section),
    )
