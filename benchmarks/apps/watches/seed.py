import base64
import hashlib
import json
import os
import time
from pathlib import Path

from changedetectionio import __version__
from changedetectionio.store import ChangeDetectionStore

DAY = 24 * 60 * 60
# Address, title, group, and the page's text at each change.
WATCHES = [
    ("cycles.example.org/tern", "Folding bike", "Shopping", ["Folding bike\nPrice: £849", "Folding bike\nPrice: £779"]),
    ("kitchen.example.org/mixer", "Stand mixer", "Shopping", ["Stand mixer\nSold out", "Stand mixer\nIn stock"]),
    ("outdoors.example.org/tent", "Two-person tent", "Shopping", ["Two-person tent\nPrice: £215"]),
    ("audio.example.org/headphones", "Headphones", "Shopping", ["Headphones\nPrice: £129"]),
    (
        "leisure.example.org/pool",
        "Pool timetable",
        "Local",
        ["Lanes: 07:00\nSauna: 10:00", "Lanes: 06:45\nSauna: 10:00"],
    ),
    ("council.example.org/planning", "Planning applications", "Local", ["Mill Lane: a garage"]),
    ("council.example.org/allotments", "Allotment waiting list", "Local", ["The list is closed."]),
    ("school.example.org/terms", "School term dates", "", ["Summer term ends on 21 July."]),
    ("museum.example.org/jobs", "Museum vacancies", "Jobs", ["Guide\nCleaner", "Guide\nCleaner\nTextile Conservator"]),
    ("university.example.org/jobs", "University vacancies", "Jobs", ["Librarian\nPorter"]),
    ("tickets.example.org/folk", "Folk festival tickets", "", ["Tickets are not on sale yet."]),
    ("homes.example.org/search", "Untitled page", "", ["Three flats match your search."]),
]

store = ChangeDetectionStore(str(Path.cwd()), include_default_watches=False, version_tag=__version__)
salt = os.urandom(32)
key = hashlib.pbkdf2_hmac("sha256", os.environ["PASSWORD"].encode(), salt, 100_000)
store.data["settings"]["application"]["password"] = base64.b64encode(salt + key).decode()
store.commit()
for address, title, group, texts in WATCHES:
    watch = store.data["watching"][store.add_watch(f"https://{address}", tag=group, extras={"title": title})]
    for place, text in enumerate(texts):
        checksum = hashlib.md5("".join(text.split()).encode()).hexdigest()
        watch.save_history_blob(text, int(time.time()) - (9 - 6 * place) * DAY, checksum)
    watch.update(previous_md5=checksum, last_checked=int(time.time()), last_viewed=int(time.time()) - 8 * DAY)
    watch["paused"] = title == "Folk festival tickets"
    watch.commit()
Path("pages.json").write_text(json.dumps({f"https://{address}": texts[-1] for address, _, _, texts in WATCHES}))
