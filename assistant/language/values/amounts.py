"""Amounts of money, as people say them and as pages write them: "₹1,20,000", "1.250,00 €", "twenty quid"."""

import re
from dataclasses import dataclass

from assistant.approval.prices import CODE

# A sign or a name that several currencies share stands for the most used of them.
_SIGNS = {
    **{"$": "USD", "US$": "USD", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "HK$": "HKD"},
    **{"S$": "SGD", "R$": "BRL", "MX$": "MXN", "NT$": "TWD", "€": "EUR", "£": "GBP", "¥": "JPY", "￥": "JPY"},
    **{"₹": "INR", "₩": "KRW", "₺": "TRY", "₽": "RUB", "₪": "ILS", "₱": "PHP", "฿": "THB", "₫": "VND", "₴": "UAH"},
    **{"₦": "NGN", "円": "JPY", "元": "CNY", "원": "KRW", "Rs": "INR", "rs": "INR", "kr": "SEK", "zł": "PLN"},
    **{"Kč": "CZK", "Ft": "HUF", "lei": "RON"},
}
_NAMES = {
    **{"dollar": "USD", "buck": "USD", "euro": "EUR", "pound": "GBP", "quid": "GBP", "rupee": "INR", "yen": "JPY"},
    **{"yuan": "CNY", "franc": "CHF", "zloty": "PLN", "peso": "MXN", "rand": "ZAR", "baht": "THB", "dirham": "AED"},
}
_HUNDREDTHS = {"p": "GBP", "pence": "GBP", "¢": "USD", "cents": "USD"}
_SPELLED = {
    **{word: value for value, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1)},
    **{"nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16},
    **{"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50},
    **{"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90},
}
_TIMES = {"hundred": 100, "k": 1000, "thousand": 1000, "lakh": 100_000, "m": 10**6, "million": 10**6, "billion": 10**9}

_SPACE = "[ \u00a0\u202f]"
_SIGN = rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, _SIGNS))}|{CODE}|usd|eur|gbp|chf|jpy|cad|aud|inr|sek)(?![A-Za-z])"
_DECIMALS = r"(?:[.,]\d+)?"
_FIGURE = rf"\d{{1,3}}(?:,\d\d)*(?:[.,'’\u00a0\u202f]\d{{3}})+(?!\d){_DECIMALS}|\d+{_DECIMALS}"
# A plain space parts thousands only where the currency follows: "£5 100 left" is five pounds.
_SPACED_FIGURE = rf"\d{{1,3}}(?: \d{{3}})+(?!\d){_DECIMALS}"
_SCALE = r"(?i:[km]\b| (?:thousand|lakh|million|billion)\b)?"
_NUMBER_WORD = "|".join([*_SPELLED, "hundred", "thousand"])
_IN_WORDS = rf"(?i:\b(?:a (?=hundred|thousand))?(?:{_NUMBER_WORD})(?:(?:[ -]|(?<=d) and )(?:{_NUMBER_WORD}))*)"
_NAME = rf"(?i:(?:{'|'.join(_NAMES)})s?)\b"
_MINUS = r"(?:(?<![^\s(])[-−])?"
AMOUNT = (
    rf"{_MINUS}(?:{_SIGN}(?:(?<=[sr])\.)?{_SPACE}?(?:{_FIGURE}|\.\d\d){_SCALE}"
    # In "2 $5" the sign is the five's. In "12 € 15 €" and "12 € 3 left" it is the twelve's.
    rf"|(?<![\d.,])(?:{_SPACED_FIGURE}|{_FIGURE}){_SCALE}(?:,-)?{_SPACE}?"
    rf"(?:{_SIGN}(?!{_SPACE}?\d(?![\d.,]*{_SPACE}?{_SIGN}(?!\d))(?<![€łčrt] \d))|{_NAME})"
    rf"|{_IN_WORDS} {_NAME}|(?<![\w.,])\d\d?(?:p\b(?!\.m)|¢| pence\b| cents\b))"
)
"""An expression for every phrase that `amounts_in` reads. Case matters in it: "try 5" is not five lira."""


@dataclass(frozen=True)
class Amount:
    value: float
    currency: str
    """Its ISO 4217 code."""

    def __str__(self) -> str:
        return f"{self.value:.2f}".removesuffix(".00") + f" {self.currency}"


def amounts_in(text: str) -> list[Amount]:
    """In the order of the text. A number with no currency beside it is no amount."""
    return [_amount(found[0]) for found in re.finditer(AMOUNT, text)]


def number_of(figure: str) -> float:
    """Of digits with any separators. A mark before just three digits parts thousands: "1.250" and "1,250" are equal."""
    whole, decimals = figure, "0"
    if last := re.fullmatch(r"(.*)([.,])(\d+)", figure):
        parts_thousands = len(last[3]) == 3 and re.fullmatch(rf"[1-9]\d{{0,2}}(?:\{last[2]}\d+)*", last[1])
        if not parts_thousands:
            whole, decimals = last[1], last[3]
    return float(re.sub(r"\D", "", whole) + f".{decimals}")


def _amount(said: str) -> Amount:
    words = re.findall(r"[a-z]+|¢", said.lower())
    figure = re.search(r"(?:(?<![a-z])\.)?\d(?:.*\d)?", said)
    value = _with_words(number_of(figure[0]) if figure else 0, words)
    if said[0] in "-−":
        value = -value
    if words and words[-1] in _HUNDREDTHS:
        return Amount(value / 100, _HUNDREDTHS[words[-1]])
    if sign := re.search(_SIGN, said):
        return Amount(value, _SIGNS.get(sign[0], sign[0].upper()))
    return Amount(value, _NAMES[words[-1].removesuffix("s")])


def _with_words(value: float, words: list[str]) -> float:
    """Adds and multiplies as "two thousand five hundred" and "1.5k" do."""
    total = 0.0
    for word in words:
        value += _SPELLED.get(word, 0)
        if word == "hundred":
            value = (value or 1) * _TIMES[word]
        elif word in _TIMES:
            total, value = total + (value or 1) * _TIMES[word], 0
    return round(total + value, 6)
