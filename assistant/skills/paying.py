"""Telling a payment by the page that it is made on, since its button may say no more than "Continue"."""

from assistant.approval.intent import Intent
from assistant.approval.prices import AMOUNT, find_total
from assistant.approval.wording import mentions
from assistant.browser.tab import Tab


async def would_pay(tab: Tab, intent: Intent) -> bool:
    """Does this go on from a page that has both a total and the means to pay it?"""
    if not intent.target or intent.target.href or intent.browses or not mentions(intent.button, "onward", "closing"):
        return False
    lines = await lines_of(tab)
    return bool(total_for(intent, lines)) and offers_to_charge(lines)


async def lines_of(tab: Tab) -> list[str]:
    return [line.text for line in (await tab.snapshot()).lines]


def total_for(intent: Intent, lines: list[str]) -> str:
    """A button that names its price, as "Pay €412.60" does, has the last word."""
    priced = AMOUNT.findall(intent.button) if intent.stakes == "payment" else []
    return priced[-1] if priced else find_total(lines)


def offers_to_charge(lines: list[str]) -> bool:
    return any(mentions(line, "charging") for line in lines)
