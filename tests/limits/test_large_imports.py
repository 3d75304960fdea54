import asyncio
import json
import threading
from contextlib import closing
from itertools import count

import pytest

from assistant.errors import InputError
from assistant.language.facts.statements import Statement, understand
from assistant.memory import Memories, cv_importing
from assistant.memory.files import export, findings, importing
from assistant.memory.files.importing import import_file
from assistant.memory.ledger import Ledger
from assistant.memory.opening import open_ledger

WITH_ENTRIES = {
    "a.txt": lambda many: "\n\n".join(f"I like tea number {n}" for n in range(many)),
    "a.csv": lambda many: "\n".join(f"I like tea number {n},," for n in range(many)),
    "a.json": lambda many: json.dumps({"facts": [f"I like tea number {n}" for n in range(many)]}),
    "a.vcf": lambda many: (
        "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:Ada {n}\nEND:VCARD\n" for n in range(many // 2))
        + "X-MORE:1\n" * (many % 2)
    ),
}


@pytest.fixture
def db(tmp_path):
    with closing(open_ledger(tmp_path / "ledger.sqlite3")) as opened:
        yield opened


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", WITH_ENTRIES)
def test_one_entry_too_many_is_refused_before_any_is_understood(name, db, saved, monkeypatch):
    monkeypatch.setattr(findings, "statements_in", None)
    monkeypatch.setattr(findings, "understand", None)
    with pytest.raises(InputError, match="over 100,000 entries"):
        import_file(db, saved(name, WITH_ENTRIES[name](findings.MOST_ENTRIES + 1)))


@pytest.mark.parametrize("name", WITH_ENTRIES)
def test_a_file_at_the_limit_is_imported(name, db, saved, monkeypatch):
    monkeypatch.setattr(findings, "MOST_ENTRIES", 10)
    assert len(import_file(db, saved(name, WITH_ENTRIES[name](10))).memories) == (5 if name == "a.vcf" else 10)


def test_many_facts_on_few_lines_count_too(db, saved, monkeypatch):
    monkeypatch.setattr(findings, "MOST_ENTRIES", 2)
    with pytest.raises(InputError, match="entries"):
        import_file(db, saved("a.txt", "My cat is Tom, my dog is Rex and my car is a Ford"))
    assert not Ledger(db).all()


def test_only_contact_cards_may_be_longer_for_their_photos(db, saved, monkeypatch):
    monkeypatch.setattr(importing, "MOST_CHARACTERS", 100)
    card = f"BEGIN:VCARD\nVERSION:3.0\nFN:Ada\nPHOTO;ENCODING=b:{'QUJD' * 50}\nEND:VCARD\n"
    assert import_file(db, saved("a.vcf", card)).changed == 1
    with pytest.raises(InputError, match="over 100 characters"):
        import_file(db, saved("a.txt", "a" * 101))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_export_comes_back_letter_for_letter_whatever_its_size(encoding, db, saved, tmp_path, monkeypatch):
    Ledger(db).keep([Statement("I like cafe\u0301s\ufeff a lot"), *understand("Email: a@example.org")], source="")
    Ledger(db).keep(understand("Email: b@example.org"), "you said")
    for module, limit, most in ((importing, "BYTES", 500), (importing, "CHARACTERS", 500), (findings, "ENTRIES", 1)):
        monkeypatch.setattr(module, f"MOST_{limit}", most)
    with closing(open_ledger(tmp_path / "other.sqlite3")) as other:
        import_file(other, saved("all.json", export.export(db), encoding))
        assert export.export(other) == export.export(db)


@pytest.mark.parametrize("line", ["Allergy: nut {}", "Anna{}'s email: a@example.org", "I no longer work at Acme{}"])
def test_twice_the_entries_are_about_twice_the_work_for_the_ledger(line, saved, tmp_path):
    def work(file):
        with closing(open_ledger(tmp_path / f"{file.name}.sqlite3")) as db:
            with db.reading() as connection:
                steps = count()
                connection.set_progress_handler(lambda: next(steps) < 0, 100)
            import_file(db, file)
            return next(steps)

    few, many = (work(saved(f"{size}.txt", "\n".join(map(line.format, range(size))))) for size in (200, 400))
    assert many < 2.5 * few


@pytest.mark.parametrize("name", ["a.txt", "export.json"])
def test_an_import_that_is_cancelled_while_it_writes_keeps_nothing(name, db, saved, tmp_path):
    text = WITH_ENTRIES["a.txt"](5)
    if name == "export.json":
        with closing(open_ledger(tmp_path / "other.sqlite3")) as other:
            import_file(other, saved("a.txt", text))
            text = export.export(other)
    is_writing, is_cancelled = threading.Event(), threading.Event()

    def hold_up(statement):
        if statement.startswith("INSERT INTO memories"):
            is_writing.set()
            is_cancelled.wait()

    async def cancel_half_way():
        importing = asyncio.create_task(Memories(db, tmp_path / "index", None).import_file(saved(name, text)))
        await asyncio.to_thread(is_writing.wait)
        importing.cancel()
        await asyncio.wait([importing])
        is_cancelled.set()

    with db.reading() as connection:
        connection.set_trace_callback(hold_up)
    asyncio.run(cancel_half_way())  # It waits for the import's thread.
    assert not Ledger(db).all()


def test_a_summary_names_only_the_first_of_very_many_faults(db, saved):
    imported = import_file(db, saved("a.txt", "Password: hunter2\n" * 203))
    assert (len(imported.notes), str(imported).splitlines()[-1]) == (203, "And 3 more notes.")


def test_a_book_is_no_cv(saved):
    with pytest.raises(InputError, match="over 500,000 characters"):
        cv_importing.proposals_from(saved("cv.txt", "a" * (cv_importing.MOST_CHARACTERS + 1)), [])
