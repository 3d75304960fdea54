import json
from contextlib import closing

from hypothesis import given, reject
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.memory.files.importing import import_file
from assistant.memory.files.text_file import read_prose
from assistant.memory.ledger import Ledger
from assistant.memory.opening import open_ledger
from tests.properties.seeded import json_values, seeded, soup

WORDS = ["Email", "Name", "Address", "Work", "my", "is", "I", "live at", "moved to", "sister", "born", ":", "=", "\n"]
WORDS += ["#", "- ", "[", "]", ",", ";", '"', "ada@example.org", "12 Elm St", "31/02/1990", "2024-13-01", "+44 20"]
CARD = ["BEGIN:VCARD\n", "END:VCARD\n", "FN:", "N:", "ADR:", "TEL;TYPE=", "BDAY:", ";", ":", "\n", "\n ", "\\", "Ada"]
CARD += ["FN;ENCODING=QUOTED-PRINTABLE;CHARSET=", "=C3", "=\n", "19900423"]
files = st.one_of(
    st.tuples(st.sampled_from([".txt", ".csv"]), soup(WORDS).map(str.encode)),
    st.tuples(st.just(".vcf"), soup(CARD, "").map(lambda text: f"BEGIN:VCARD\n{text}\nEND:VCARD".encode())),
    st.tuples(st.just(".json"), json_values.map(lambda value: json.dumps(value).encode())),
    st.tuples(st.sampled_from([".txt", ".csv", ".json"]), st.binary(max_size=40)),
)
preferences = st.dictionaries(
    st.sampled_from(["Favourite colour", "Seat", "Coffee order", "Airline", "Car"]),
    st.from_regex(r"[A-Z][a-zéüß]{3,8}( [a-z0-9]{4,6})?", fullmatch=True),
    min_size=1,
)


@seeded
@given(files)
def test_any_file_is_imported_once_or_refused_with_nothing_kept(tmp_path_factory, named):
    folder, (suffix, content) = tmp_path_factory.mktemp("import"), named
    (file := folder / f"me{suffix}").write_bytes(content)
    with closing(open_ledger(folder / "ledger.sqlite3")) as db:
        try:
            import_file(db, file)
        except InputError:
            assert not Ledger(db).all()
            reject()  # Hypothesis fails the test if every file is refused.
        assert import_file(db, file).changed == 0


@seeded
@given(preferences, st.sampled_from(["", "- ", "* ", "  "]), st.sampled_from(["\n", "\r\n", "\n\n", "\n# A note.\n"]))
def test_every_written_preference_comes_back_whatever_the_layout(written, bullet, between):
    findings = read_prose(between.join(f"{bullet}{key}: {value}" for key, value in written.items()))
    assert {each.key: each.value for each in findings.statements.values()} == written
    assert not findings.notes


@seeded
@given(soup(WORDS), soup(WORDS), st.sampled_from(["Password: {}", "my password is {}", "PIN = {}"]))
def test_a_password_is_never_kept_whatever_stands_around_it(before, after, line):
    findings = read_prose("\n".join([before, line.format("hunter2x9"), after]))
    assert "hunter2x9" not in repr(findings)
