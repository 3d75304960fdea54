import pytest

from assistant.language.facts.statements import understand


@pytest.mark.parametrize(
    ("text", "kind", "value", "label", "person"),
    [
        ("my email is ada@example.com.", "email", "ada@example.com", None, None),
        ("Remember that my e-mail address is now a@b.co", "email", "a@b.co", None, None),
        ("that my work phone is +44 20 7946 0000", "tel", "+44 20 7946 0000", "work", None),
        ("My sister’s email is eve@example.com", "email", "eve@example.com", None, "sister"),
        ("Anna's phone: 555 0100", "tel", "555 0100", None, "anna"),
        ("Emergency contact name: Bob", "name", "Bob", None, "emergency contact"),
        ("I live at 12 Elm St, Leeds, LS1 4AB", "street-address", "12 Elm St, Leeds, LS1 4AB", None, None),
        ("I work at: Acme", "organization", "Acme", None, None),
        ("I work at Acme as an engineer", "organization", "Acme", None, None),
        ("I work for A&E Networks", "organization", "A&E Networks", None, None),
        ("I live at 3 Oak Road with my wife", "street-address", "3 Oak Road", None, None),
        ("Lives in: Leeds", "address-level2", "Leeds", None, None),
        ("Family: King", "family-name", "King", None, None),
        ("Family: two sons", None, "two sons", None, None),
        ("My postcode is LS1 4AB by the way", "postal-code", "LS1 4AB", None, None),
        ("My email is ada@example.com thanks", "email", "ada@example.com", None, None),
        ("I moved to 3 Oak Road", "street-address", "3 Oak Road", None, None),
        ("my name is Ada King", "name", "Ada King", None, None),
        ("I work at Acme Inc.", "organization", "Acme Inc.", None, None),
        ("Surname: O'Neil", "family-name", "O'Neil", None, None),
        ("Second name: Ilse", "additional-name", "Ilse", None, None),
        ("Mobile = 07700 900123", "tel", "07700 900123", "mobile", None),
        ("POST CODE\tLS1 4AB", "postal-code", "LS1 4AB", None, None),
        ("Town; Leeds", "address-level2", "Leeds", None, None),
        ("Born: 10 December 1985", "bday", "10 December 1985", None, None),
        ("Company name: Acme", "organization", "Acme", None, None),
        ("Flat: 2", "address-line2", "2", None, None),
        ("Address line 2:5B", "address-line2", "5B", None, None),
        ("Address (billing): 1 High St", "street-address", "1 High St", "billing", None),
        ("**Website:** https://example.com/a", "url", "https://example.com/a", None, None),
        ("Title: Dr", "honorific-prefix", "Dr", None, None),
        ("Title: Engineer", "organization-title", "Engineer", None, None),
        ("my motto is deeds not words", None, "deeds not words", None, None),
        ("my password manager is Bitwarden", None, "Bitwarden", None, None),
        ("my little sister is called Eve", "name", "Eve", None, "sister"),
        ("my shoe size is 42", None, "42", None, None),
        ("School name: Hillside", None, "Hillside", "school", None),
        ("Passport number: 123456789", None, "123456789", None, None),
        ("Driver's licence: K123", None, "K123", None, None),
    ],
)
def test_a_plain_statement_becomes_a_keyed_fact(text, kind, value, label, person):
    [fact] = understand(text)
    assert (fact.kind, fact.value, fact.label, fact.person) == (kind, value, label, person)


@pytest.mark.parametrize(
    "text",
    [
        "I prefer aisle seats",
        "my sister is a vet",
        "my email is down",
        "my flat is small",
        "Work is dull",
        "my phone is an iPhone 15",
        "my name is not Bob",
        "my town is not Leeds",
        "I work at home",
        "Never book before 9:30",
        "Shop at https://example.com/?a=b",
        "Note: no nuts",
        "I like tea and I hate coffee",
    ],
)
def test_anything_else_is_kept_word_for_word(text):
    [free] = understand(text)
    assert (free.text, free.key) == (text, None)


def test_facts_joined_in_one_sentence_do_not_run_into_each_other():
    facts = understand("my name is Ada and my email is a@b.co, town is Leeds. I like tea")
    assert [fact.value or fact.text for fact in facts] == ["Ada", "a@b.co", "Leeds", "I like tea"]
