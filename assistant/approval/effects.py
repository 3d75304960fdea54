"""Whether a request can change something. It is judged by what it is; the control that caused it is only a witness."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from assistant.approval.driving import Driving
from assistant.approval.intent import Intent
from assistant.approval.outgoing import MESSAGE, Outgoing, as_words
from assistant.approval.posted import is_random
from assistant.events import Stakes
from assistant.text import holds
from assistant.word_lists import WordLists

_WORDS = WordLists(Path(__file__).with_name("request_words.toml"))
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_CREDENTIAL_HEADERS = ("authorization", "csrf", "xsrf")
_SHORTEST_TOKEN = 8


def can_change(request: Outgoing, page: Driving) -> bool:
    """Does this request, from a page that the assistant drives, need a yes for what it may do?"""
    intent = page.intent
    if request.method in SAFE_METHODS:
        return _is_changing_link(request, page)
    if page.has_habit(request) or (is_read(request) and not _may_be_an_entry(request, page)):
        return False
    if not intent:  # Nobody has touched this page, so it does what it would do for any visitor.
        return request.kind == "page" or request.method == "DELETE" or _names_a_change_outright(request)
    if page.is_answering and intent.adds_to_cart and _may_fill_cart(request):
        return False
    if _plainly_changes(request):
        return True
    if request.site not in page.sites and request.kind != "page":
        return request.source in page.sites and (_calls_an_api(request) or _hands_over_the_action(request, page))
    if is_counter(request, page) and not _is_named_after(request, intent):
        return False
    if request.method == MESSAGE and (len(request.body) <= 4 or not page.is_answering):
        return False
    return not (page.is_answering and intent.reads)


def may_act(address: str) -> bool:
    """Does an address have a token, or a word that could make opening it a change? Then it is not opened on a guess."""
    parts = urlsplit(address)
    has_a_token = any(_names_a_token(name) for name, _ in parse_qsl(parts.query))
    has_a_verb = _WORDS.mentions(f"{parts.path} {parts.query}", "changing_by_get", "changing_operations")
    return has_a_token or has_a_verb or _has_a_verb_before_a_record(address)


def is_read(request: Outgoing) -> bool:
    """Does the request itself show that it only reads?"""
    if request.mutations is not None:
        return not request.mutations
    if request.method in SAFE_METHODS:
        return True
    if _plainly_changes(request):
        return False
    if request.operations:
        return all(_names_a_read(name) or _WORDS.is_exactly(name, "reading_verbs") for name in request.operations)
    return any(map(_names_a_read, request.segments[-1:])) or _asks_for_a_list(request)


def is_counter(request: Outgoing, page: Driving) -> bool:
    """A heartbeat, or a count of visits."""
    names = request.operations or request.segments[-1:]
    if request.site in page.sites and request.kind != "passive":
        return bool(names) and all(_WORDS.is_exactly(name, "upkeep") for name in names)
    return any(_WORDS.mentions(name, "upkeep", "counting") for name in (*names, *request.segments))


def stakes_of_request(request: Outgoing) -> Stakes:
    """What is taken out of a cart is not lost."""
    if _deletes(request) and not names_a_cart(request):
        return "deletion"
    return "payment" if any(_WORDS.mentions(name, "paying") for name in _names(request)) else "send"


def names_a_cart(request: Outgoing) -> bool:
    return any(_WORDS.mentions(name, "carts") for name in _names(request))


def tokens_in(request: Outgoing) -> set[str]:
    return {value for name, value in request.fields if len(value) >= _SHORTEST_TOKEN and _names_a_token(name)}


def _names_a_token(field: str) -> bool:
    name = as_words(field)
    return _WORDS.mentions(name, "tokens") and not _WORDS.mentions(name, "reusable")


def _names(request: Outgoing) -> list[str]:
    """The start of a path says whose something is. Its end says what is done."""
    return [*request.segments[-2:], *request.operations]


def _deletes(request: Outgoing) -> bool:
    return request.method == "DELETE" or any(_WORDS.mentions(name, "deleting") for name in _names(request))


def _plainly_changes(request: Outgoing) -> bool:
    if request.method not in ("POST", MESSAGE) or request.mutations:
        return True
    names = _names(request)
    if len(request.segments) > 1 and _WORDS.is_exactly(names[0], "collections") and _names_a_read(names[1]):
        del names[0]  # "/payments/search" pays nothing.
    return any(_WORDS.mentions(name, "changing", "deleting", "paying") for name in names)


def _may_be_an_entry(request: Outgoing, page: Driving) -> bool:
    """When a page posts to "/poll" by itself, it asks for news. When a click does, it may well vote."""
    is_answer = page.intent and page.intent.sends and (request.prompted or request.kind == "page")
    names = request.operations or request.segments[-1:]
    return bool(is_answer) and any(_WORDS.is_exactly(name, "reading_or_records") for name in names)


def _is_named_after(request: Outgoing, intent: Intent) -> bool:
    """A button called "Collect" that posts to "/collect" is not counting visits."""
    if _WORDS.is_exactly(intent.button, "upkeep_buttons"):
        return False
    return any(holds(intent.button, name) for name in request.operations or request.segments[-1:])


def _names_a_read(name: str) -> bool:
    has_more_words = " " in name
    if has_more_words and (_WORDS.starts_with(name, "reading_verbs") or name.endswith((" query", " search"))):
        return True
    return _WORDS.is_exactly(name, "reading")


def _asks_for_a_list(request: Outgoing) -> bool:
    fields = {as_words(name.split(".")[0].split("[")[0]): value for name, value in request.fields}
    asking = {name for name in fields if _WORDS.is_exactly(name, "asking_fields")}
    if fields.get("page", "").isdigit():
        asking.add("page")
    others = [name for name in fields.keys() - asking if not _WORDS.is_exactly(name, "listing_fields")]
    # Among several fields of a list, others are its filters, unless they point at one record or name a change.
    are_filters = len(asking) > 1 and not any(
        _WORDS.mentions(name, "records", "changing", "deleting") for name in others
    )
    return bool(asking) and (are_filters or not others)


def _may_fill_cart(request: Outgoing) -> bool:
    if _deletes(request) or stakes_of_request(request) != "send":
        return False
    adds = any(_WORDS.mentions(name, "carts") or "add" in name.split() for name in _names(request))
    return adds or not _plainly_changes(request)


def _calls_an_api(request: Outgoing) -> bool:
    """An application may keep its data on another site. Counters send neither credentials nor, mostly, JSON."""
    if any(sign in name for name in request.headers for sign in _CREDENTIAL_HEADERS):
        return True
    counts = any(_WORDS.mentions(name, "upkeep", "counting") for name in request.segments)
    return "json" in request.headers.get("content-type", "") and not counts


def _hands_over_the_action(request: Outgoing, page: Driving) -> bool:
    """A counter has heard from the page before, or says what it is. Any other site may be where the change is made."""
    if not (request.prompted and request.kind == "data" and page.intent and page.intent.sends) or page.intent.reads:
        return False
    names = [*request.segments, *(as_words(name) for name, _ in request.fields)]
    return request.site not in page.usual_sites and not any(_WORDS.mentions(one, "upkeep", "counting") for one in names)


def _is_changing_link(request: Outgoing, page: Driving) -> bool:
    intent = page.opening or page.intent
    if not intent or request.method != "GET" or request.redirected_from:
        return False
    if request.kind == "passive":  # An icon may be called "delete", but has no such query.
        return request.site in page.sites and not page.opening and _has_changing_query(request)
    if request.kind == "page" and page.opening and page.opening.by_user:
        return False  # The user gave this very address.
    if request.kind == "page" and _is_sent_form(request, intent):
        return not intent.browses
    is_target = bool(intent.target and intent.target.href.partition("#")[0] == request.url)
    if request.kind == "page" and not (request.tab or request.site in page.sites or is_target):
        return False
    if request.kind == "data" and (page.opening or request.site not in page.sites):
        return False
    if request.mutations or _names_a_change_outright(request) or _has_changing_query(request):
        return True
    if page.has_habit(request) or is_counter(request, page):
        return False
    if page.is_answering and intent.names_a_change and (request.prompted or is_target):
        return True
    if request.prompted and (_acts_on_a_record(request) or _saves_a_tick(request, intent)):
        return True
    if (is_target or page.opening) and _acts_at_once(request, intent):
        return True
    return _has_one_time_token(request, page) and (request.kind == "data" or bool(request.tab) or is_target)


def _is_sent_form(request: Outgoing, intent: Intent) -> bool:
    target = intent.target
    return bool(target and not target.href and target.form and target.form.real and target.form.sent_as(request.url))


def _names_a_change_outright(request: Outgoing) -> bool:
    # A longer name is the title of an article, such as "delete-your-account-in-five-steps".
    short = [name for name in request.segments[-1:] if len(name.split()) <= 2]
    return any(_WORDS.starts_with(name, "changing_by_get") for name in (*short, *request.operations))


def _has_changing_query(request: Outgoing) -> bool:
    if any(_WORDS.is_exactly(as_words(name), "changing_by_get") for name, _ in request.fields):
        return True
    return any(_WORDS.mentions(name, "changing_by_get", "changing_operations") for name in request.operations)


def _saves_a_tick(request: Outgoing, intent: Intent) -> bool:
    """A box that narrows a list sends a query. One that fetches a record's own address may well change the record."""
    address = urlsplit(request.url)
    is_of_a_record = not address.query and any(map(str.isdigit, address.path.split("/")))
    only_shows = intent.reads or bool(intent.target and _WORDS.starts_with(intent.target.name, "showing_boxes"))
    return intent.ticks and request.kind == "data" and is_of_a_record and not only_shows


def _acts_on_a_record(request: Outgoing) -> bool:
    """As "/projects/7/archive" does, where a script fetches it."""
    *_, record, verb = ["", *urlsplit(request.url).path.rstrip("/").split("/")]
    return record.isdigit() and _WORDS.is_exactly(as_words(verb), "changing_operations")


def _acts_at_once(request: Outgoing, intent: Intent) -> bool:
    """As the links "/lists/3/add/7" and "/subscribe/Holidays" do. A page with a form has no record after its verb."""
    if _has_a_verb_before_a_record(request.url):
        return not (intent.adds_to_cart or names_a_cart(request))
    *_, verb, record = ["", *urlsplit(request.url).path.rstrip("/").split("/")]
    names = [as_words(name) for name in (verb, record)] if verb else []
    return any(_WORDS.is_exactly(name, "one_click") and as_words(intent.button) == name for name in names)


def _has_a_verb_before_a_record(address: str) -> bool:
    *_, segment, record = ["", *urlsplit(address).path.rstrip("/").split("/")]
    verb, _, rest = as_words(segment).partition(" ")
    has_an_object = bool(rest) and " " not in rest and not _WORDS.is_exactly(rest, "of_a_page")
    return record.isdigit() and (segment == "add" or (has_an_object and _WORDS.is_exactly(verb, "recording")))


def _has_one_time_token(request: Outgoing, page: Driving) -> bool:
    """One that is not called a token is known by its look, and by the change that the address names beside it."""
    parts = [*urlsplit(request.url).path.split("/"), *(value for _, value in request.fields)]
    names_a_change = any(_WORDS.starts_with(name, "changing_with_a_token") for name in _names(request))
    if names_a_change and any(is_random(part) and part not in page.usual_tokens for part in parts):
        return True
    if not tokens_in(request) - page.usual_tokens:
        return False
    names = [*_names(request), *(as_words(name) for name, _ in request.fields)]
    fetches = any(_WORDS.mentions(name, "downloads") for name in names)
    return not (fetches or any(_WORDS.starts_with(name, "reading_verbs") for name in _names(request)))
