import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from assistant.language.requests.constraints import Limits
from assistant.language.values.amounts import Amount, amounts_in
from tests.properties.seeded import seeded

WRITTEN = {
    "₹1,20,000 or Rs. 500 or Rs.40": "120000 INR; 500 INR; 40 INR",
    "€1.250,00 a night": "1250 EUR",
    "1 299,50 zł": "1299.50 PLN",
    "CHF 1'250.50": "1250.50 CHF",
    "2 nights, 1,200 EUR": "1200 EUR",
    "was £12, now £9.99.": "12 GBP; 9.99 GBP",
    "£5-£10": "5 GBP; 10 GBP",
    "Refund -£5.00": "-5 GBP",
    "Qty 2 $5": "5 USD",
    "Seat 12 EUR 40": "40 EUR",
    "12 € 15 €": "12 EUR; 15 EUR",
    "12,50 € 3 left": "12.50 EUR",
    "£5 100 left": "5 GBP",
    "A$20 and US$ 14": "20 AUD; 14 USD",
    "$.99 or 50p": "0.99 USD; 0.50 GBP",
    "$1.5k, £2 million": "1500 USD; 2000000 GBP",
    "499,- kr and 1200円": "499 SEK; 1200 JPY",
    "twenty-five quid, 30 Euros": "25 GBP; 30 EUR",
    "two thousand five hundred and ten rupees": "2510 INR",
    "TOP 10, try 5, 2 BED, 1080p, 5 p.m., 3 hrs 20, 6 ft": "",
}


def test_amounts_are_read_as_people_and_pages_write_them():
    assert {text: "; ".join(map(str, amounts_in(text))) for text in WRITTEN} == WRITTEN


@seeded
@given(st.lists(st.sampled_from([*"0159.,-'  $€£pkm¢", "Rs", "kr", "EUR", "usd", "ten", " pounds", "hundred"])))
def test_any_text_gives_only_amounts_with_a_code(pieces):
    amounts = list(amounts_in("".join(pieces)))
    assume(amounts)  # Hypothesis fails the test if none is ever read.
    assert all(len(one.currency) == 3 and one.currency.isupper() for one in amounts)


@pytest.mark.parametrize(
    ("said", "ceiling"),
    [
        ("a kettle under ₹500", Amount(500, "INR")),
        ("Under 500 rupees", Amount(500, "INR")),
        ("2 tickets, £20 or less", Amount(20, "GBP")),
        ("my budget is fifty bucks", Amount(50, "USD")),
        ("nothing over 80 eur", Amount(80, "EUR")),
        ("nothing under $20", None),
        ("for children under 12", None),
    ],
)
def test_a_price_limit_is_read_in_any_currency(said, ceiling):
    assert Limits.of(said).ceiling == ceiling
