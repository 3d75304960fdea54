"""Fava, with its entries copied to where the benchmark can read them, however the text file lays them out."""

import sqlite3
from contextlib import closing

from beancount import loader
from beancount.core.data import Transaction
from beancount.parser.printer import format_entry
from fava.cli import main
from flask import request, request_finished


def line(entry):
    if not isinstance(entry, Transaction):
        return " ".join(format_entry(entry).split())
    words = " / ".join(filter(None, [entry.payee, entry.narration]))
    marks = "".join(f" #{mark}" for mark in sorted(entry.tags | entry.links))
    postings = sorted(f"{each.account} {each.units.number:.2f} {each.units.currency}" for each in entry.postings)
    return " | ".join([str(entry.date), "cleared" if entry.flag == "*" else "pending", words + marks, *postings])


def mirror():
    entries, _, options = loader.load_file("home.beancount")
    lines = [f"title {options['title']}", *map(line, entries)]
    with closing(sqlite3.connect("mirror.db", timeout=30)) as database, database:
        database.execute("create table if not exists entry (line)")
        database.execute("delete from entry")
        database.executemany("insert into entry values (?)", zip(lines))


@request_finished.connect
def after_request(*_, **__):
    if request.method != "GET":
        mirror()


loader.initialize(use_cache=False)
mirror()
main()
