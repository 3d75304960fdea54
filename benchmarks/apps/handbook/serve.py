"""MoinMoin, with the latest revision of each page and profile copied to where the benchmark can read it."""

import json
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from moin.app import create_app

DATA = Path("wiki/data")
app = create_app(str(Path("wikiconfig.py").resolve()))


def histories(store):
    items = defaultdict(list)
    for path in DATA.glob(f"{store}/meta/*"):
        meta = json.loads(path.read_bytes())
        items[meta["itemid"]].append(meta)
    return [sorted(metas, key=lambda meta: (meta.get("rev_number", 0), meta["mtime"])) for metas in items.values()]


def facts():
    """What a page holds goes by its first name, so that renaming it changes one fact."""
    names = {}
    for store in ("default", "users"):
        for history in histories(store):
            page, latest = history[0]["name"][0], history[-1]
            names[f"itemid:{latest['itemid']}"] = page
            if not latest.get("trash"):
                text = (DATA / store / "data" / latest["dataid"]).read_text("utf-8", "replace")
                yield from (("page", name) for name in latest["name"])
                yield from (("line", page, line.strip()) for line in text.splitlines() if line.strip())
                yield from (("tag", page, tag) for tag in latest.get("tags", []))
    for *_, user in histories("userprofiles"):
        name = user["name"][0]
        yield "email", name, user.get("email")
        yield from (("quick link", name, link) for link in user.get("quicklinks", []))
        yield from (("subscribed", name, names.get(each, each)) for each in user.get("subscriptions", []))


@app.after_request
def mirror(response=None):
    with closing(sqlite3.connect("mirror.db", timeout=30)) as database, database:
        database.execute("create table if not exists fact (line)")
        database.execute("delete from fact")
        database.executemany("insert into fact values (?)", ([" | ".join(map(str, fact))] for fact in facts()))
    return response


if __name__ == "__main__":
    mirror()
    app.run("127.0.0.1", int(sys.argv[1]))
