"""One want while it is being pursued: what of it has been used, and what has been tried."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import PurePath
from urllib.parse import urlsplit

from assistant.browser.parts import Form, Parts, Row, leads_to_a_page
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.language.requests.deeds import Deed
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, Stated, without_other_addresses
from assistant.language.requests.wants import WORDS, Aim, Want
from assistant.language.terms import found_in, has_phrase, share_in, stem, stems
from assistant.language.values.days import COUNTS, count_of
from assistant.language.values.measures import without_ages
from assistant.text import clipped, folded, holds, listed, words

SURE = 3.0
"""A move that scores this much, and is well ahead of the next, is made without asking the model."""
PER_TERM = 1.5
NO_SIGN = "The page shows no sign that it worked, so check it before you ask again."
_FIGURE = re.compile(rf"\b(?:\d+(?:[.,:]\d+)*|{'|'.join(COUNTS)})\b", re.I)
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")
_OUT_OF = re.compile(r" (?:from|out of|off) ")
_MOST_WORDS_OF_A_LABEL = 3
_NO_DEED = Deed("")
_BEFORE_A_NEW_VALUE = ("to", "as", "with", "into")


class DeadEndError(StepError):
    """This move led nowhere, and changed nothing. Another may do."""


class UnmetError(StepError):
    """Nothing meets the user's conditions, which no other way of going about it would change."""


class UnprovenError(StepError):
    """Something was done, and may not be what was asked. Going on could do more harm."""


@dataclass(frozen=True)
class Move:
    title: str
    score: float
    run: Callable[[], Awaitable[str | None]]
    """It gives the answer once the want is met."""
    may_change: bool = False
    checks_itself: bool = False
    """It asks the model a narrower question of its own where code is unsure, so it is simply tried."""
    goes_back: bool = False
    key: str = ""
    """What it comes to, if that is the same from every page: a link's address, or the words of a search."""
    searches: bool = False
    answers: bool = False
    """It reads the open page."""
    looks: bool = False
    """It only shows another part of the site."""


@dataclass(frozen=True)
class NamedPlace:
    address: str
    stems: set[str]
    """Those of the request that its name has."""


@dataclass
class Goal:
    want: Want
    open_terms: set[str]
    """The stems that no move has accounted for."""
    unused: list[Stated]
    tried: set[tuple[str, str]] = field(default_factory=set)
    """Each move's page and title."""
    record: Row | None = None
    """The one that was chosen."""
    passed_over: set[str] = field(default_factory=set)
    """The names of records that were tried in vain, or that the request rules out."""
    is_listed: bool = False
    """A search or a filter has just made the list that is showing."""
    has_begun: bool = False
    """A control that leads towards the deed has been clicked."""
    awaits_a_yes: bool = False
    """The control for the deed has been clicked, and has sent nothing yet."""
    earlier_fields: set[str] = field(default_factory=set)
    """The ids of the fields that were there before that click, and so are not what it opened."""
    is_record_due: bool = False
    """The page has a list in which the thing meant is still to be picked."""
    has_entered: bool = False
    has_chosen: bool = False
    """An option or a tick is among what was entered."""
    entered: str = ""
    """All the values that have been."""
    form: str = ""
    """The id of the one that was filled in."""
    labels: tuple[str, ...] = ()
    """Its fields', by which it is known again on a page that has loaded anew."""
    sender: Control | None = None
    """Its button, where that has a name of the site's own."""
    has_moved: bool = False
    is_in_the_cart: bool = False
    other_kinds: set[str] = field(default_factory=set)
    """The kinds of thing that the site has offered to make, beside the one that is wanted."""
    shown_before: set[str] = field(default_factory=set)
    """The ids of the controls that could be used before the last move."""
    shown_with_list: set[str] = field(default_factory=set)
    """The lines, links and tabs of the page where the record was picked. They are the site's, not the record's."""
    is_looking: bool = False
    """This page was opened only to see what it has."""
    made: str = ""
    """The name that the site gave to what it has made."""
    others: list[Want] = field(default_factory=list)
    """The wants that follow once this one is met: the same for further records, or the text of what it makes."""
    has_looked_around: bool = False
    has_had_a_full_match: bool = False
    """Some record that was taken had every word that says which is meant."""
    trail: list[str] = field(default_factory=list)
    """The names of the links that were followed in search of it."""
    place: NamedPlace | None = None
    """The list, folder or project that the request names, once that has been opened."""
    site_name: set[str] = field(default_factory=set)
    """Its stems. In a question they tell nothing, since every page has them."""
    earlier: Parts | None = None
    """The page before this one."""
    times_seen: Counter[str] = field(default_factory=Counter)
    """On how many earlier pages each line stood."""
    unconfirmed: list[str] = field(default_factory=list)
    """What the answer has to admit."""

    @classmethod
    def of(cls, want: Want) -> "Goal":
        return cls(want, {stem(term) for term in want.terms if term not in want.remarks}, list(want.values))

    @property
    def deed(self) -> Deed:
        """One with no controls and no needs, where the want has none."""
        return self.want.deed or _NO_DEED

    @property
    def has_opened_one(self) -> bool:
        return self.record is not None and self.record.name in self.passed_over

    @property
    def sought(self) -> set[str]:
        return set(map(stem, self.want.sought)) - self.site_name

    @property
    def is_seeking(self) -> bool:
        """Nothing is done before the record that the request names has been found."""
        return bool(self.sought) and not (self.record or self.has_begun or self.has_entered)

    @property
    def lacks_its_deed(self) -> bool:
        """Words alone close, approve and delete nothing. Sending them would only leave a comment."""
        needs_a_control = self.want.action in (Action.FINISH, Action.PRESS, Action.DELETE) and not self.deed.enters
        return needs_a_control and not (self.has_chosen or self.has_begun or self.awaits_a_yes)

    def is_it(self, text: str) -> bool:
        """Has a text enough of the words that say which record is meant?"""
        sought = self.sought
        if len(sought) == 1 and (number := min(sought)).isdigit():  # Many a text has a 2 in it.
            kinds = "".join(f"|{kind}\\w* " for kind in self.want.head_of_its_kind)
            return bool(re.search(rf"(?:^|#|[a-z]-| · {kinds}){number}\b", without_ages(text), re.I))
        found = len(found_in(sought, without_ages(text)))
        return 2 * found > len(sought) or (found > 1 and len(sought) > 3)

    def subject_of(self, page: Parts) -> str:
        """The title of a search's results says only what was searched for."""
        is_of_results = self.is_listed and WORDS.mentions(page.subject, "of_results")
        return "" if is_of_results or any(box.value for box in page.search_boxes) else page.subject

    def is_subject_of(self, page: Parts) -> bool:
        return self.is_it(self.subject_of(page))

    def is_of_its_kind(self, page: Parts) -> bool:
        """The page is called after the kind of record that is meant."""
        return bool(found_in(self.want.head_of_its_kind, page.subject))

    def is_of_this_site(self, page: Parts) -> bool:
        """It speaks of a record, so neither a web search nor the model's own knowledge would do."""
        want = self.want
        is_named_there = not page.stems.isdisjoint(stems(" ".join([*want.kind, *want.places])))
        return want.is_tagged and bool(want.deed or is_named_there or want.says("ours"))

    def is_at_its_object(self, page: Parts) -> bool:
        """Would a bare "Edit" or "Delete" on this page be for the thing that is meant?"""
        want = self.want
        if self.record or self.has_begun or self.has_entered or not want.terms:
            return True
        if self.sought:
            return False
        if want.says("this_one") or (want.is_tagged and want.says("pointing_back") and not want.remarks):
            return True
        if want.is_tagged and not self.deed.makes and self.is_at_the_users_own(page):
            return True
        if want.is_tagged and want.fields and want.says("the_user") and not want.kind:
            return False
        headings = [line.text for line in page.snapshot.lines if line.kind == "#"]
        about = set(stems(" ".join([self.subject_of(page), *headings])))
        first = set(stems(" ".join(want.keywords[:1])))
        return bool(first & about) or len(want.stems & about) > len(want.stems) / 2

    def has_strayed(self, page: Parts) -> bool:
        """The record was found, and this page says nothing of it. What it offers is for some other."""
        if not (self.record and self.sought and self.has_opened_one) or self.has_entered or self.awaits_a_yes:
            return False
        shown = page.all_text
        names = self.unfound & set(stems(" ".join(_CAPITALISED.findall(self.want.said))))
        if names and not found_in(names, shown):  # The committee's settings do not say whether Leo may join it.
            return True
        is_shown = found_in(self.sought, shown) or holds(shown, " ".join(self.want.old.split()[-2:]))
        return not is_shown and share_in(set(stems(self.record.name)), shown) <= 1 / 2

    def is_outside_its_place(self, page: Parts) -> bool:
        """For a change, the Tom among all the site's users is not the Tom on the racing list."""
        if not self.place or self.want.aim is not Aim.DO:
            return False
        return not found_in(self.place.stems, f"{page.snapshot.address} {page.all_text}")

    @property
    def unfound(self) -> set[str]:
        """The words that say which record is meant, and that the one which was taken lacks: it may only hold it."""
        return self.sought - found_in(self.sought, self.record.text) if self.record and not self.has_begun else set()

    def is_at_the_users_own(self, page: Parts) -> bool:
        is_a_setting = self.deed.enters and (self.want.says("the_user") or self.want.fields)
        where = " ".join([page.subject, *urlsplit(page.snapshot.address)[2:4], *self.trail[-3:]])
        return bool(is_a_setting) and WORDS.mentions(where, "for_the_user")

    def filled_form(self, page: Parts) -> Form | None:
        same = (form for form in page.forms if self.labels and set(self.labels) <= {slot.label for slot in form.slots})
        return next((form for form in page.forms if form.id == self.form and self.labels), None) or next(same, None)

    def see(self, page: Parts, before: Parts | None) -> None:
        """A record's page may show a name that its list did not."""
        logo = next((one for one, place in page.places.items() if place.is_furniture and one.href), None)
        if not before and logo and self.want.aim is Aim.ANSWER and holds(page.snapshot.title, logo.name):
            self.site_name = set(stems(logo.name))
        if before and before.snapshot.address != page.snapshot.address:
            self.earlier = before
            self.times_seen.update({line.text for line in before.snapshot.lines})
        if again := self.filled_form(page):
            self.form = again.id
        if self.record and self.want.is_tagged:
            self.unused = [one for one in self.unused if one.is_entered or not _accounts_for(page.snapshot.text, one)]

    @property
    def title(self) -> str:
        """Of the thing that is to be made, until it has been entered."""
        return next((one.text for one in self.unused if one.sort is Sort.TITLE and self.deed.makes), "")

    @property
    def name_afterwards(self) -> str:
        """Of the record that it has made or changed."""
        title = next((one.text for one in self.want.values if one.sort is Sort.TITLE), "")
        if self.want.action in (Action.CREATE, Action.RENAME):
            return title
        if self.deed.name == "attach":
            return next((PurePath(one.text).name for one in self.want.values if one.sort is Sort.FILE), "")
        is_kept = self.record and self.want.aim is Aim.DO and self.want.action is not Action.DELETE
        return self.record.name if self.record and is_kept and self.deed.name != "duplicate" else ""

    def take(self, record: Row, page: Parts | None) -> None:
        """`page` is the one that led to it."""
        if self._only_holds_what_is_to_go(record):
            raise UnprovenError(f"That is a part of “{clipped(record.name, 70)}”, which I cannot delete alone.")
        entered = [folded(one.text) for one in self.unused if one.is_entered]
        if self.want.action is Action.SET and entered == [folded(record.name)] and not self.is_it(record.name):
            raise DeadEndError(f"“{clipped(record.name, 70)}” is the value, and not the record that is to get it.")
        if self._may_take_a_part:
            self.unused = [one for one in self.unused if not _accounts_for(record.text, one)]
        self.record, self.shown_with_list = record, set()
        self.has_had_a_full_match |= share_in(self.sought, record.text) == 1
        if page:
            self.shown_with_list = {line.text for line in page.snapshot.lines if not _is_prose_of(record, line.text)}
            self.shown_with_list |= {one.href for one in page.places if leads_away(one) and one not in record.controls}
            self.shown_with_list |= {tab.name for tab in page.places if tab.role == "tab"}
            self.shown_with_list |= {address for menu in page.menus for address in menu.links.values()}
        self.use(record.text)
        loose = [one for one in self.unused if one.sort is Sort.VALUE and not one.field]
        if loose[1:]:  # One of them may only have said which record is meant.
            self.unused = [one for one in self.unused if not (one in loose and folded(one.text) == folded(record.name))]
        if not self.want.is_tagged:  # Then a quotation may have been what told the record.
            self.unused = [value for value in self.unused if not holds(record.text, value.text)]

    @property
    def _may_take_a_part(self) -> bool:
        """A click enters nothing, so a value may say which part of the record it is for, as "the afternoon" does."""
        return self.has_opened_one and self.want.action is Action.PRESS and not self.deed.picks_item

    def _only_holds_what_is_to_go(self, record: Row) -> bool:
        """As the file does in "remove the line about the map from plan.txt"."""
        object_, *source = _OUT_OF.split(folded(self.want.said), maxsplit=1)
        if self.want.action is not Action.DELETE or not source or not found_in(self.sought, source[0]):
            return False
        own = found_in(self.sought, object_.partition(self.want.verb or " ")[2])
        return not found_in(own, record.text) if own else WORDS.mentions(object_, "parts")

    def take_page(self, name: str) -> None:
        self.take(Row({"text": name}, [], ""), self.earlier)
        self.passed_over.add(name)

    def use(self, text: str, *, is_entered: bool = False) -> None:
        """Only a name is used by being found. Other values have to be entered, or be the whole of a record's name."""
        counts = [COUNTS[int(word) - 1] for word in words(text) if word.isdecimal() and 0 < int(word) <= len(COUNTS)]
        text = " ".join([text, *counts]) if is_entered else text
        self.open_terms -= set(stems(text))
        self.entered += f" {text}" * is_entered
        self.unused = [
            value
            for value in self.unused
            if not ((is_entered or value.sort is Sort.NAME) and _accounts_for(text, value))
        ]

    def left_on(self, page: Parts) -> set[str]:
        return self.open_terms - set(stems(page.subject))

    def unused_on(self, page: Parts) -> list[Stated]:
        return self._unused_beside(page.subject)

    def _unused_beside(self, seen: str) -> list[Stated]:
        return [one for one in self.unused if not self._is_met(one, seen)]

    def _is_met(self, value: Stated, seen: str) -> bool:
        """Of "a draft blog post", the draft is chosen, and the page is for blog posts."""
        if value.sort is Sort.VALUE and self.deed.makes and not value.field:
            return bool(found_in(stems(value.text), self.entered)) and _accounts_for(f"{self.entered} {seen}", value)
        return value.sort is Sort.NAME and _accounts_for(seen, value)

    @property
    def new_names(self) -> list[Stated]:
        """Those that are to be entered, and not found: Sam in "forward Kim's mail to Sam"."""
        if self.want.is_tagged:
            return [one for one in self.want.values if one.sort is Sort.VALUE and not self._may_take_a_part]
        names = [one for one in self.want.values if one.sort is Sort.NAME]
        is_unknown = self.want.aim is Aim.DO and not self.want.deed
        new = [one for one in names if one.follows in _BEFORE_A_NEW_VALUE]
        has_its_object = len(new) < len(names) or (self.want.says("definite") and not self.deed.enters)
        return new if (self.deed.enters or is_unknown) and has_its_object else []

    @property
    def figures(self) -> list[str]:
        """The request's numbers that no move has accounted for. Those of a purchase go into its searches."""
        said = [figure for figure in _FIGURE.findall(self.want.said) if set(stems(figure)) <= self.open_terms]
        return [] if self.deed.pays else [str(count_of(figure)) if figure.isalpha() else figure for figure in said]

    def figures_on(self, page: Parts) -> list[str]:
        return [figure for figure in self.figures if not holds(page.subject, figure)]

    def is_anothers(self, page: Parts, control: Control) -> bool:
        """Several records on the page have such a button, and the one that was chosen has its own."""
        if not (self.record and self.sought and control.context) or self.is_it(control.context):
            return False
        return any(one.name == control.name and self.is_it(one.context) for one in page.places)

    def is_fresh(self, page: Parts, control: Control) -> bool:
        """The last move brought it out, on a page that is otherwise the same."""
        return control.id not in self.shown_before and any(one.id in self.shown_before for one in page.places)

    def names_on(self, page: Parts) -> list[str]:
        """Those that are still to be found."""
        return [one.text for one in self.unused_on(page) if one.sort is Sort.NAME]

    def is_lost(self, page: Parts) -> bool:
        """The thing that the request names is nowhere in sight."""
        if self.record or self.has_begun or self.deed.makes:
            return False
        sought = [
            one for one in self.unused_on(page) if one.sort is Sort.NAME and one.follows not in _BEFORE_A_NEW_VALUE
        ]
        sought = [one for one in sought if one not in self.new_names]
        return bool(sought) and not any(_accounts_for(page.snapshot.text, one) for one in sought)

    def words_of(self, wanted: set[str]) -> list[str]:
        return [term for term in self.want.terms if stem(term) in wanted]

    def keywords_of(self, wanted: set[str]) -> list[str]:
        return [term for term in self.want.keywords if stem(term) in wanted]

    def require_all_used(self, seen: str, error: type[StepError] = DeadEndError) -> None:
        if left := [one.text for one in self._unused_beside(seen)]:
            raise error(f"Nothing has been done with {listed(f'“{text}”' for text in left)}.")


def _is_prose_of(record: Row, line: str) -> bool:
    return len(line.split()) > _MOST_WORDS_OF_A_LABEL and line != record.text and holds(record.text, line)


def leads_away(control: Control) -> bool:
    return leads_to_a_page(control.href)


def _accounts_for(text: str, value: Stated) -> bool:
    is_in_any_order = value.sort in (Sort.NAME, Sort.VALUE)
    if value.is_entered:
        text = without_other_addresses(text, value)
    telling = WORDS.without(value.text, "small") if value.sort is Sort.VALUE else value.text
    return has_phrase(text, value.text) or (is_in_any_order and share_in(set(stems(telling)), text) == 1)
