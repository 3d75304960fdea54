"""Fossil keeps its wiki compressed. This copies the newest version of each page to where the benchmark can read it."""

import os
import re
import sqlite3
import subprocess
import time
from pathlib import Path

NEWEST = """select substr(tagname, 6), uuid, max(mtime) from tag join tagxref using (tagid) join blob using (rid)
    where tagname glob 'wiki-*' group by tagname"""


def text(artifact):
    cards = subprocess.check_output(["fossil", "artifact", "-R", "project.fossil", artifact], env=environment)
    size = re.search(rb"^W (\d+)\n", cards, re.MULTILINE)
    return cards[size.end() :][: int(size[1])].decode()


environment = {**os.environ, "FOSSIL_HOME": str(Path.cwd())}
project, mirror = (sqlite3.connect(name, timeout=30) for name in ("project.fossil", "mirror.db"))
server, copied = os.getppid(), None
while os.getppid() == server:
    if (newest := project.execute(NEWEST).fetchall()) != copied:
        pages = [(name, text(artifact)) for name, artifact, _ in newest]
        with mirror:
            mirror.execute("begin")
            mirror.execute("create table if not exists page (name, text)")
            mirror.execute("delete from page")
            mirror.executemany("insert into page values (?, ?)", pages)
        copied = newest
    time.sleep(0.25)
