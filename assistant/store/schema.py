"""The ledger's schema, as the steps that build it. Its version is the number of steps taken.

A released step is never changed: append another.
"""

import sqlite3
from collections.abc import Callable

Change = Callable[[sqlite3.Connection], None]
Step = tuple[str | Change, ...]

_MEMORIES = (
    """CREATE TABLE memories (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        slot TEXT NOT NULL UNIQUE,  -- What it is about. A statement about the same thing supersedes it.
        revision TEXT NOT NULL,     -- Names this wording's vector in the index.
        text TEXT NOT NULL,
        key TEXT, value TEXT, kind TEXT, label TEXT, person TEXT,
        source TEXT NOT NULL,
        created TEXT NOT NULL, updated TEXT NOT NULL, last_used TEXT
    )""",
    """CREATE TABLE earlier_memories (
        memory_id TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
        text TEXT NOT NULL,
        key TEXT, value TEXT, kind TEXT, label TEXT, person TEXT,
        source TEXT NOT NULL,
        updated TEXT NOT NULL
    )""",
    "CREATE INDEX earlier_memories_by_id ON earlier_memories (memory_id)",
    """CREATE VIRTUAL TABLE memory_words USING fts5 (
        text, content = memories, content_rowid = number, tokenize = 'porter unicode61 remove_diacritics 2'
    )""",
    # One random mark that changes with every write tells the index, in one read, whether it is behind.
    "CREATE TABLE memory_state (mark TEXT NOT NULL)",
    "INSERT INTO memory_state VALUES (hex(randomblob(8)))",
    """CREATE TRIGGER memory_added AFTER INSERT ON memories BEGIN
        INSERT INTO memory_words (rowid, text) VALUES (new.number, new.text);
        UPDATE memory_state SET mark = hex(randomblob(8));
    END""",
    """CREATE TRIGGER memory_changed AFTER UPDATE OF text ON memories BEGIN
        INSERT INTO earlier_memories
            VALUES (old.id, old.text, old.key, old.value, old.kind, old.label, old.person, old.source, old.updated);
        INSERT INTO memory_words (memory_words, rowid, text) VALUES ('delete', old.number, old.text);
        INSERT INTO memory_words (rowid, text) VALUES (new.number, new.text);
        UPDATE memory_state SET mark = hex(randomblob(8));
    END""",
    """CREATE TRIGGER memory_forgotten AFTER DELETE ON memories BEGIN
        INSERT INTO memory_words (memory_words, rowid, text) VALUES ('delete', old.number, old.text);
        UPDATE memory_state SET mark = hex(randomblob(8));
    END""",
)

_HISTORY = (
    """CREATE TABLE tasks (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        request TEXT NOT NULL,
        status TEXT NOT NULL,
        answer TEXT NOT NULL,
        model_calls INTEGER NOT NULL
    )""",
    """CREATE TABLE decisions (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        site TEXT NOT NULL,
        action TEXT NOT NULL,
        stakes TEXT NOT NULL,
        destinations TEXT NOT NULL,  -- A JSON list.
        fields TEXT NOT NULL,        -- A JSON list of names. The values are not kept.
        approved INTEGER NOT NULL,
        reason TEXT NOT NULL
    )""",
    """CREATE TABLE permissions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        site TEXT NOT NULL,
        action TEXT NOT NULL,
        granted TEXT NOT NULL,
        UNIQUE (site, action)
    )""",
)

_PAGES = (
    """CREATE TABLE bookmarks (
        id INTEGER PRIMARY KEY, address TEXT NOT NULL UNIQUE, title TEXT NOT NULL, at TEXT NOT NULL
    )""",
    """CREATE TABLE visits (
        id INTEGER PRIMARY KEY, address TEXT NOT NULL UNIQUE, title TEXT NOT NULL, at TEXT NOT NULL
    )""",
)

_CONVERSATIONS = (
    """CREATE TABLE messages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        conversation TEXT NOT NULL,
        at TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL, detail TEXT NOT NULL, reason TEXT NOT NULL, state TEXT NOT NULL
    )""",
    "CREATE INDEX messages_by_conversation ON messages (conversation)",
)

_ERRANDS = (
    """CREATE TABLE confirmations (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        site TEXT NOT NULL,
        title TEXT NOT NULL,       -- Of the page that was sent.
        number TEXT NOT NULL,      -- Empty if the site gave none.
        applied INTEGER NOT NULL   -- It was an application.
    )""",
    # A JSON list that points at the memories which were sent, and holds no value. NULL in older decisions.
    "ALTER TABLE decisions ADD COLUMN details TEXT",
    """CREATE TABLE running_tasks (
        id TEXT PRIMARY KEY,    -- Names the lock that its process holds.
        at TEXT NOT NULL,
        request TEXT NOT NULL,  -- Empty in a private conversation.
        answer TEXT NOT NULL    -- What to tell the user if it gets no further.
    )""",
)

# A JSON list of the kinds of request that a permission covers. An older one has none, and allows nothing until bound.
_SCOPES = ("ALTER TABLE permissions ADD COLUMN scopes TEXT NOT NULL DEFAULT '[]'",)


_RECORDS: Step = (
    # `since` is a year, a month or a day, as in ISO 8601. `details` is a JSON object: see `memory/fields.py`.
    *(
        f"ALTER TABLE {table} ADD COLUMN {column} TEXT"
        for table in ("memories", "earlier_memories")
        for column in ("since", "details")
    ),
    "ALTER TABLE memories ADD COLUMN sensitive INTEGER NOT NULL DEFAULT 0",
    "DROP TRIGGER memory_changed",
    """CREATE TRIGGER memory_changed AFTER UPDATE OF text ON memories BEGIN
        INSERT INTO earlier_memories VALUES (
            old.id, old.text, old.key, old.value, old.kind, old.label, old.person, old.source, old.updated,
            old.since, old.details
        );
        INSERT INTO memory_words (memory_words, rowid, text) VALUES ('delete', old.number, old.text);
        INSERT INTO memory_words (rowid, text) VALUES (new.number, new.text);
        UPDATE memory_state SET mark = hex(randomblob(8));
    END""",
    """CREATE TRIGGER memory_marked AFTER UPDATE OF sensitive ON memories BEGIN
        UPDATE memory_state SET mark = hex(randomblob(8));
    END""",
)

_SITES = (
    """CREATE TABLE site_pages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        site TEXT NOT NULL,
        address TEXT NOT NULL UNIQUE,
        title TEXT NOT NULL,
        outline TEXT NOT NULL
    )""",
    "CREATE INDEX site_pages_by_site ON site_pages (site)",
    """CREATE TABLE site_controls (
        site TEXT NOT NULL, purpose TEXT NOT NULL, control TEXT NOT NULL,
        PRIMARY KEY (site, purpose, control)
    )""",
)

_JOBS = (
    """CREATE TABLE jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        title TEXT NOT NULL,
        timing TEXT NOT NULL,  -- JSON: see `timing.py`.
        data TEXT NOT NULL,    -- A JSON object: what the user asked for, in the kind's own terms.
        seen TEXT NOT NULL,    -- A JSON object: what its runs have noted for the next.
        due TEXT,
        paused INTEGER NOT NULL DEFAULT 0,
        run TEXT NOT NULL DEFAULT '',
        created TEXT NOT NULL
    )""",
    """CREATE TABLE job_reports (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        job INTEGER NOT NULL,  -- A report outlives a job that has had its last run.
        at TEXT NOT NULL,
        title TEXT NOT NULL,
        state TEXT NOT NULL,
        text TEXT NOT NULL, request TEXT NOT NULL, address TEXT NOT NULL,
        told INTEGER NOT NULL DEFAULT 0
    )""",
)

_ROWS_AND_OWN_SITES = (
    "CREATE TABLE sent_rows (digest TEXT PRIMARY KEY, is_sure INTEGER NOT NULL, at TEXT NOT NULL)",
    "CREATE TABLE my_sites (name TEXT PRIMARY KEY, address TEXT NOT NULL, at TEXT NOT NULL)",
)


def ledger_steps(fill_record_fields: Change) -> list[Step]:
    """Only the memory can read its own sentences into fields, so `memory/opening.py` completes these."""
    return [
        (*_MEMORIES, *_HISTORY),
        _PAGES,
        _CONVERSATIONS,
        _ERRANDS,
        _SCOPES,
        (*_RECORDS, fill_record_fields),
        _SITES,
        _JOBS,
        _ROWS_AND_OWN_SITES,
    ]
