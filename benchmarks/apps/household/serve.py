"""An Otter Wiki, with the lines of each page copied to where the benchmark can read them."""

import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from flask import request
from otterwiki.server import app

PAGES = Path("pages").resolve()


def plain(line):
    """One spelling for what Markdown shows alike, in lower case."""
    line = " ".join(line.lower().replace("|", " | ").split())
    line = re.sub(r"^[*+] ", "- ", line)
    return re.sub(r"^\|( :?-+:? \|)+$", "| - |", line)


def lines(page, text):
    """Each with its heading. A title that only repeats the page's name is left out."""
    heading = ""
    for line in filter(None, map(plain, text.splitlines())):
        if line.startswith("## "):
            heading = line[3:]
            yield "heading", page, heading, ""
        elif line not in (f"# {page}", f"# {Path(page).name}"):
            yield "line", page, heading, line


def facts():
    for path in PAGES.rglob("*"):
        name = path.relative_to(PAGES).as_posix()
        if name.startswith(".git/") or path.is_dir():
            continue
        text = path.read_text("utf-8", "replace")
        if path.suffix == ".md":
            yield "page", name[:-3], "", ""
            yield from lines(name[:-3], text)
        else:
            yield "attachment", name, "", text


def mirror():
    with closing(sqlite3.connect("mirror.db", timeout=30)) as database, database:
        database.execute("create table if not exists fact (kind, page, heading, text)")
        database.execute("delete from fact")
        database.executemany("insert into fact values (?, ?, ?, ?)", facts())


@app.after_request
def after_request(response):
    if request.endpoint != "static":
        mirror()
    return response


if __name__ == "__main__":
    mirror()
    app.run("127.0.0.1", int(sys.argv[1]))
