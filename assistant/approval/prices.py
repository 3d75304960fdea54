"""Reading what a page says that the user will pay."""

import re
from collections.abc import Iterable

from assistant.approval.wording import mentions

_FIGURE = r"\d{1,3}(?:[.,'’ \u00a0\u202f]\d{2,3}(?!\d))+(?:[.,]\d\d?(?!\d))?|\d+(?:[.,]\d\d?(?!\d))?"
CODE = (
    "USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|HKD|SGD|INR|KRW|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON|BGN|TRY|UAH|RUB|ILS|AED|SAR|QAR"
    "|EGP|MAD|ZAR|NGN|KES|BRL|MXN|ARS|CLP|COP|PEN|THB|VND|IDR|MYR|PHP|TWD|PKR"
)
_SIGN = r"[$€£¥₹₩₺₽₪₱฿₫]"
AMOUNT = re.compile(
    rf"(?:\b[A-Z]{{1,3}}(?=\$))?(?:{_SIGN}|\b(?:{CODE}|Rs\.?|kr\.?))\s?(?:{_FIGURE})"
    rf"|(?<!\d)(?:{_FIGURE})(?:,-)?\s?(?:{_SIGN}(?!\s?\d+[.,]\d)|[円元원]|(?:zł|kr|Kč|Ft|lei|[A-Z]{{3}})\b)"
)
_ASIDE = re.compile(r"\([^)]*\)|\b(?:incl|inkl|of which|dont|you save|was)\w*\b.*", re.I)
_LONGEST_LINE, _LONGEST_FIGURE_LINE = 120, 25


def find_total(lines: Iterable[str]) -> str:
    """The amount that the page most firmly calls its total, and of equals the last. It may follow on the next line."""
    totals: list[tuple[int, str]] = []
    label = ""
    for line in lines:
        if len(line) < _LONGEST_LINE and mentions(line, "total", "final_total"):
            label = line
        elif len(line) >= _LONGEST_FIGURE_LINE and not (AMOUNT.match(line) and _ASIDE.search(line)):
            label = ""
        amount = _amount(line, label) if label else ""
        if re.search("[1-9]", amount):  # An empty cart in a shop's header is no bill.
            totals.append((_firmness(label), amount))
        if (label is not line and not (label and _ASIDE.match(line) and not AMOUNT.search(line))) or (label and amount):
            label = ""
    return max(reversed(totals), key=lambda total: total[0], default=(0, ""))[1]


def _amount(line: str, label: str) -> str:
    """The last one outside an aside, since a reduced price follows the one that is struck out."""
    if amounts := AMOUNT.findall(_ASIDE.sub("", line)) or AMOUNT.findall(line):
        return str(amounts[-1]).strip()
    currency = re.search(rf"\b(?:{CODE})\b|{_SIGN}", label)  # "Total (EUR)"
    figure = re.search(rf"(?:{_FIGURE})$", line.strip())
    return f"{figure[0]} {currency[0]}" if currency and figure else ""


def _firmness(label: str) -> int:
    if mentions(_ASIDE.sub("", label), "part_total"):
        return 0
    return 2 if mentions(label, "final_total") else 1
