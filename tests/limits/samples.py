"""A small, valid file of each kind that a user writes, and how each is read."""

import json
from contextlib import closing

from assistant.bench.task_file import read_task_file
from assistant.memory.files.importing import import_file
from assistant.memory.opening import open_ledger
from assistant.models.connection import Connection
from assistant.paths import Profile
from assistant.planner.guides.formats import ActionFile, Guide, read_file
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.step_file import read_steps
from assistant.reading.files import text_of
from assistant.settings import Settings

GUIDE = {
    "apiVersion": "1.0",
    "baseUrl": "https://example.com",
    "pages": {"/": {"uiInteractions": {"go": {"selector": "#go", "description": "Finds Zoë"}}}},
}
ACTIONS = {"baseUrl": "https://example.com", "steps": [{"action": "enter_text", "selector": "#q", "text": "Zoë"}]}
TASK = {
    "task_id": 1,
    "intent": "Where is Zoë?",
    "start_url": "https://example.com",
    "eval": {"eval_types": ["string_match"], "reference_answers": {"exact_match": "Oslo"}},
}
ROUTINE = """format = 1
request = "find Zoë in {city}"
parameters = {city = "Oslo"}

[[steps]]
do = "type_text"
field = {role = "textbox", name = "Town"}
text = "{city}"
"""


def _imported(path):
    with closing(open_ledger(path.with_name("ledger.sqlite3"))) as db:
        return sorted(memory.text for memory in import_file(db, path).memories)


def _prompt(path):
    profile = Profile("test", path.parent.parent)
    return Connection(Settings(), profile).instructions(path.stem)


KINDS = {
    "config.toml": ('model = "Zoë"\n\n[vision]\nmodel = "llava"\n', lambda p: Settings.load(Profile("test", p.parent))),
    "prompts/chat.txt": ("Answer Zoë.\nBe brief.\n", _prompt),
    "preferences.txt": ("Name: Zoë Müller\nEmail: zoe@example.org\n", _imported),
    "me.csv": ("Name,Zoë Müller\nEmail,zoe@example.org\n", _imported),
    "me.vcf": ("BEGIN:VCARD\nVERSION:3.0\nFN:Zoë Müller\nEMAIL:zoe@example.org\nEND:VCARD\n", _imported),
    "me.json": ('{\n"name": "Zoë Müller"\n}\n', _imported),
    "trip.toml": (ROUTINE, lambda path: RoutineFolder(path.parent).read("trip")),
    "steps.txt": ('go to example.com\ntype "Zoë" into Name\n', read_steps),
    "agents.json": (json.dumps(GUIDE, indent=1, ensure_ascii=False), lambda path: read_file(Guide, path)),
    "actions.json": (json.dumps(ACTIONS, indent=1, ensure_ascii=False), lambda path: read_file(ActionFile, path)),
    "tasks.json": (json.dumps(TASK, indent=1, ensure_ascii=False), lambda path: read_task_file(path).case(1)),
    "notes.txt": ("Zoë’s café costs €4.\n\nIt opens at nine.\n", text_of),
    "notes.md": ("# Zoë\n\nThe café opens at nine.\n", text_of),
    "notes.html": ("<h1>Zoë</h1>\n<p>The café opens at nine.</p>\n", text_of),
}


def place_for(name, folder):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    return path
