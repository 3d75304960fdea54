"""Saying what an approved action has achieved: "Sent to sam@example.org", and never "Clicked Send"."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.approval.intent import Intent, stakes_of
from assistant.approval.outcome_words import OUTCOME_WORDS
from assistant.approval.wording import mentions
from assistant.events import DetailKind, Review, ReviewedValue
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.guard.details import kind_of
from assistant.memory.submissions import Errand
from assistant.text import clipped, counted, listed

_MOST_NAMED = 4
_MOST_ITEMS = 8
_MOST_FIELDS_OF_A_LOGIN = 2


def errand_of(intent: Intent, review: Review, edits: Mapping[int, str], *, is_confirmed: bool = False) -> Errand:
    """`is_confirmed` means that the site answered with a confirmation number."""
    values = [replace(value, value=edits.get(place, value.value)) for place, value in enumerate(review.values)]
    if is_login(intent, review):
        return Errand("", review.site, is_notable=False)
    review = replace(review, values=tuple(value for value in values if not value.secret))
    button = clipped(intent.button, 50)
    goes_on = review.stakes == "send" and mentions(button, "onward")
    if review.stakes == "deletion":
        return Errand(_deletion(button, review), review.site)
    outcome = _payment(button, review, is_confirmed=is_confirmed) or _message(button, review)
    if outcome:
        return Errand(outcome, review.site, is_interim=goes_on)
    entered = [value for value in review.values if value.written_by != "page"]
    outcome = _submission(intent, review, entered)
    # A switch, a star or a cart is in the history. The memory is for what the user may ask about later.
    is_notable = is_confirmed or (intent.gesture != "choose" and (review.stakes == "payment" or bool(entered)))
    if review.stakes == "send" and any(mentions(text, "cart") for text in (*review.requests, *_texts(review, "page"))):
        is_notable = is_confirmed
    return Errand(outcome, review.site, is_notable=is_notable and bool(outcome), is_interim=goes_on)


def is_login(intent: Intent, review: Review) -> bool:
    """Also one whose button is called "Continue", and its first page where the password is asked for on a second."""
    entered = [value for value in review.values if value.written_by != "page"]
    secrets = sum(value.secret for value in entered)
    if LOGIN_WORDS.mentions(intent.button, "log_in"):
        return bool(secrets) or len(entered) <= _MOST_FIELDS_OF_A_LOGIN
    if review.stakes != "send" or mentions(intent.button, "closing") or len(entered) > _MOST_FIELDS_OF_A_LOGIN:
        return False
    return secrets == 1 or any(LOGIN_WORDS.starts_with(line, "log_in") for line in intent.scene.prompt[:1])


def _texts(review: Review, kind: DetailKind) -> list[str]:
    """A detail has the page's own wording, so it stands for a value under the same name."""
    named = {value.field: [value.value] for value in review.values if value.value and kind_of(value.field) == kind}
    stated = [detail for detail in review.details if detail.kind == kind]
    named |= {detail.name: [one.text for one in stated if one.name == detail.name] for detail in stated}
    return [clipped(text, 100) for texts in named.values() for text in texts]


def _some(texts: list[str], noun: str) -> str:
    if len(texts) <= _MOST_NAMED:
        return listed(texts)
    return listed([*texts[:_MOST_NAMED], counted(len(texts) - _MOST_NAMED, f"more {noun}")])


def _about(review: Review) -> str:
    return _some([f"“{text}”" for text in _texts(review, "record")], "row")


def _confirmed(what: str, about: str) -> str:
    return f"Confirmed “{what}” for {about}" if about else f"Confirmed “{what}”"


def _deletion(button: str, review: Review) -> str:
    about, question = _about(review), _texts(review, "question")
    if about and OUTCOME_WORDS.starts_with(button, "erasing"):
        return f"Deleted {about}"
    if question:
        return _confirmed(question[0], about)
    about = about or _some([f"“{text}”" for text in _texts(review, "page")], "page")
    return _confirmed(button or review.action, about)


def _payment(button: str, review: Review, *, is_confirmed: bool) -> str:
    """A total on the page does not show that this was the step which pays."""
    items, payees = _texts(review, "item"), _texts(review, "payee")
    amount = review.total or "".join(_texts(review, "amount")[-1:])
    pays = stakes_of(button) == "payment" or (review.stakes == "payment" and (is_confirmed or stakes_of(button)))
    if not pays:
        return ""
    verb = "Booked" if OUTCOME_WORDS.mentions(button, "booking") else "Ordered"
    if items:
        said = items[:_MOST_ITEMS]
        if len(items) > _MOST_ITEMS:
            said.append(counted(len(items) - _MOST_ITEMS, "more item"))
        is_total_said = len(items) == 1 and items[0].endswith(amount)
        if amount and not is_total_said:
            said.append(f"total {amount}")
        return f"{verb} {'; '.join(said)}"
    payees = payees or _texts(review, "recipient")
    if payees:
        return f"Paid {amount} to {payees[-1]}" if amount else f"Paid {payees[-1]}"
    confirmed = _confirmed(button, _about(review))
    return f"{confirmed}, total {amount}" if amount else confirmed


def _message(button: str, review: Review) -> str:
    """Saving a draft has recipients too, and a journey has a "To"."""
    recipients = _texts(review, "recipient")
    has_text = any(OUTCOME_WORDS.mentions(value.field, "message", "subject") for value in review.values)
    is_addressed = any("@" in text for text in recipients) or (recipients and has_text)
    if not is_addressed or not (mentions(button, "sending") or OUTCOME_WORDS.starts_with(button, "addressing")):
        return ""
    subject = _subject(review)
    return f"Sent to {_some(recipients, 'recipient')}" + (f" ({subject})" if subject else "")


def _subject(review: Review) -> str:
    for value in review.values:
        is_honorific = len(value.value) <= len("Prof.") and OUTCOME_WORDS.is_exactly(value.field, "title")
        if value.value and OUTCOME_WORDS.is_exactly(value.field, "subject") and not is_honorific:
            return f"“{clipped(value.value, 80)}”"
    return ""


def _submission(intent: Intent, review: Review, entered: list[ReviewedValue]) -> str:
    """Fields are named, and their values are not repeated. Empty where the page does not show what was achieved."""
    button, about, question = clipped(intent.button, 50), _about(review), _texts(review, "question")
    names = _some(list(dict.fromkeys(clipped(value.field, 40) for value in entered if value.field)), "field")
    if names and not button:
        outcome = f"Saved {names}"
    elif names and all(value.replaces for value in entered):
        outcome = f"Changed {names} with “{button}”"
    elif names:
        outcome = f"Submitted {_subject(review) or names} with “{button}”"
    elif question:
        outcome = f"Confirmed “{question[0]}”"
    elif not button:
        outcome = "Saved the change" if about else ""
    elif any(text.startswith(button) for text in _texts(review, "record")[:1]):  # The row itself was opened.
        outcome = ""
    elif about or stakes_of(button) or mentions(button, "closing") or review.stakes == "payment":
        outcome = f"Confirmed “{button}”"
    else:
        outcome = ""
    if outcome and about:
        outcome += f" for {about}"
    if outcome and review.total and _texts(review, "item"):
        outcome += f", total {review.total}"
    return outcome
