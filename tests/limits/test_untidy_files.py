"""Files as people and other programs write them are understood, or refused with the cause."""

from contextlib import closing
from pathlib import Path

import pytest

from assistant.errors import InputError
from assistant.language.facts.statements import understand
from assistant.memory.career.cv import entries_in_cv
from assistant.memory.files.importing import import_file
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.reading.files import text_of
from assistant.settings import Settings

FILES = Path(__file__).with_name("files")


@pytest.fixture
def imported(tmp_path):
    with closing(open_ledger(tmp_path / "ledger.sqlite3")) as db:
        yield lambda name: import_file(db, FILES / name).memories


def test_a_contact_with_a_long_name_keeps_their_details(imported):
    birthdays = {one.person: one.value for one in imported("long-names.csv") if one.kind == "bday"}
    assert birthdays == {"mary ann smith": "1990-04-23", "maria de los angeles garcia lopez": "1985-11-20"}


@pytest.mark.parametrize(
    "address",
    ["4 Park Lane. Newcastle upon Tyne", "12 Main Street. Apartment number 5", "9 Elm Road. Second floor flat"],
)
def test_an_address_that_is_written_with_full_stops_stays_whole(address):
    assert [one.value for one in understand(f"My address is {address}.")] == [address]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("job title", "Senior Asst. Director of sales"),
        ("job title", "Assoc. Professor of history"),
        ("address", "4 Mount Pleasant Terr. Stoke by Nayland"),
    ],
)
def test_an_abbreviation_does_not_end_a_detail(key, value):
    assert [one.value for one in understand(f"My {key} is {value}.")] == [value]


def test_the_next_sentence_is_no_part_of_a_detail(imported):
    assert [one.value or one.text for one in imported("two-sentences.txt")] == [
        "Ada King",
        "Always pick window seats.",
        "ada@example.org",
        "Use it for newsletters.",
        "Leeds",
        "The nearest airport is small.",
        "Univ. Hospital of Wales",
        "Be kind. Work hard and rest",
    ]


def test_a_number_that_a_program_left_blank_says_nothing(imported):
    assert [one.value for one in imported("blank-number.json")] == ["Zoë Müller"]


def test_a_quoted_format_and_a_capital_letter_are_understood_in_the_settings():
    assert Settings.load(Profile("test", FILES)).engine == "firefox"


def test_a_cv_may_put_its_dates_beside_one_job_and_under_the_next():
    assert [job.place for job in entries_in_cv(text_of(FILES / "mixed-cv.txt"))] == ["Acme Ltd", "Café Systems"]


def test_a_stray_nul_is_pointed_out(tmp_path):
    (file := tmp_path / "notes.txt").write_bytes(b"One\r\nTwo\0\r\n")
    with pytest.raises(InputError, match="line 2 holds a NUL"):
        text_of(file)


def test_a_file_cut_short_in_a_letter_is_not_taken_for_another_encoding(tmp_path):
    (file := tmp_path / "notes.txt").write_bytes("Name: Zoë\nCafé".encode("utf-8-sig")[:-1])
    with pytest.raises(InputError, match="Save it as UTF-8"):
        text_of(file)


def test_xhtml_may_declare_its_encoding_as_xml_does(tmp_path):
    markup = '<?xml version="1.0" encoding="windows-1251"?><html><body><p>Кафе открыто с девяти.</p></body></html>'
    (file := tmp_path / "notes.xhtml").write_text(markup, encoding="cp1251")
    assert text_of(file).strip() == "Кафе открыто с девяти."
