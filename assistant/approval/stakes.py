"""What is at stake in a review. The button, the words around it and the request may each raise it; none lowers it."""

from collections.abc import Sequence

from assistant.approval.effects import names_a_cart, stakes_of_request
from assistant.approval.intent import Intent
from assistant.approval.outgoing import Outgoing
from assistant.approval.prices import AMOUNT, find_total
from assistant.approval.wording import is_exactly, mentions, starts_with
from assistant.events import Stakes


def stakes_for(intent: Intent, requests: Sequence[Outgoing] = (), *, takes_card: bool = False) -> Stakes:
    """`requests` are those that the action has caused, where it has been done already."""
    by_request = set(map(stakes_of_request, requests or _foreseen(intent)))
    if intent.stakes == "deletion" and by_request == {"send"} and requests and all(map(names_a_cart, requests)):
        return "send"
    if intent.stakes != "send":
        return intent.stakes
    if takes_card or "payment" in by_request:
        return "payment"
    adjusts_cart = _adjusts_cart(intent, requests)
    if not adjusts_cart and _names_a_price(intent):
        return "payment"
    if "deletion" in by_request or _warns_of_loss(intent):
        return "deletion"
    return "payment" if not adjusts_cart and _shows_a_bill(intent) else "send"


def goes_on_to_pay(intent: Intent) -> bool:
    """Does this go on from a page that has both a total and the means to pay it?"""
    if not intent.target or intent.target.href or intent.browses or not mentions(intent.button, "onward", "closing"):
        return False
    return bool(find_total(intent.scene.page)) and _offers_to_charge(intent.scene.page)


def _foreseen(intent: Intent) -> list[Outgoing]:
    """Before a form is sent, its address already says something of what it does."""
    form = intent.target.form if intent.target and intent.target.submits else None
    return [Outgoing(form.action, "POST", "page")] if form and form.method == "POST" else []


def _shows_a_bill(intent: Intent) -> bool:
    """Shops show the cart's total on every page. It is the bill only for a button that may place the order."""
    may_order = mentions(intent.button, "onward", "buying", "sending", "finishing")
    lines = [line for line in intent.scene.page if may_order or not mentions(line, "cart")]
    return bool(find_total(lines)) or (_offers_to_charge(lines) and any(map(AMOUNT.search, lines)))


def _offers_to_charge(lines: Sequence[str]) -> bool:
    return any(mentions(line, "charging") for line in lines)


def _adjusts_cart(intent: Intent, requests: Sequence[Outgoing]) -> bool:
    name = intent.target.name if intent.target else ""
    if mentions(name, "quantity") or name.strip() in ("+", "-", "−", "–"):
        return True
    if mentions(intent.button, "onward", "buying") or AMOUNT.search(intent.button):
        return False
    if requests and all(map(names_a_cart, requests)):
        return True
    form = intent.target.form if intent.target else None
    counts = form is not None and any(mentions(f"{one.label} {one.name}", "quantity") for one in form.fields)
    return mentions(intent.button, "adjusting") and (counts or any(mentions(line, "cart") for line in _said(intent)))


def _names_a_price(intent: Intent) -> bool:
    if (intent.target and AMOUNT.search(intent.target.name)) or AMOUNT.search(intent.question):
        return True
    if not intent.button or is_exactly(intent.button, "abandoning"):
        return False
    if any(mentions(line, "payment", "paying") or AMOUNT.search(line) for line in intent.scene.prompt):
        return True
    return mentions(intent.button, "buying") and any(map(AMOUNT.search, intent.scene.section))


def _warns_of_loss(intent: Intent) -> bool:
    if not intent.sends or is_exactly(intent.button, "abandoning"):
        return False
    if starts_with(intent.button, "agreeing") and any(mentions(line, "loss") for line in intent.scene.section[-3:]):
        return True
    return mentions(intent.button, "emptying") or any(mentions(line, "deletion", "loss") for line in _said(intent))


def _said(intent: Intent) -> tuple[str, ...]:
    return intent.question, *intent.scene.prompt
