import hashlib
import os
from pathlib import Path

from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Ticket
from trac.wiki.model import WikiPage

env = Environment("trac")
PermissionSystem(env).grant_permission("ada", "TRAC_ADMIN")
digest = hashlib.md5(f"ada:trac:{os.environ['PASSWORD']}".encode()).hexdigest()
Path("trac/users").write_text(f"ada:trac:{digest}\n")
for section, key, value in [
    ("components", "trac.web.auth.LoginModule", "disabled"),
    ("components", "acct_mgr.api.*", "enabled"),
    ("components", "acct_mgr.htfile.HtDigestStore", "enabled"),
    ("components", "acct_mgr.web_ui.LoginModule", "enabled"),
    ("account-manager", "password_store", "HtDigestStore"),
    ("account-manager", "htdigest_file", "users"),
    ("account-manager", "htdigest_realm", "trac"),
    ("header_logo", "src", "common/trac_banner.png"),
]:
    env.config.set(section, key, value)
env.config.save()

with env.db_transaction as db:
    for table in ("component", "milestone", "version"):
        db(f"delete from {table}")
    for name in ("Timetable", "Booking", "Accounts"):
        db("insert into component (name, owner) values (%s, '')", (name,))
    for name in ("Easter release", "Summer release"):
        db("insert into milestone (name, due, completed, description) values (%s, 0, 0, '')", (name,))

COLUMNS = ["summary", "type", "component", "priority", "milestone", "reporter", "owner", "description"]
TICKETS = """\
Sunday sailings are missing|defect|Timetable|major|Easter release|ines|tom|The island route shows nothing on Sundays.
Card payment times out|defect|Booking|blocker|Easter release|leo|priya|It fails after half a minute with code PX-417.
Let people book a bicycle space|enhancement|Booking|minor|Easter release|sam||Cyclists have to telephone at present.
Password reset mail arrives twice|defect|Accounts|minor|Summer release|tom||Both links work.
Translate the timetable into Welsh|task|Timetable|major|Summer release|ines|marek|The council asked for it.
Receipt shows the wrong harbour|defect|Booking|major|Easter release|priya|ada|Return trips name the outward harbour twice.
Show tide warnings|enhancement|Timetable|minor|Summer release|leo||Low water cancels the early boat."""
for line in TICKETS.splitlines():
    ticket = Ticket(env)
    ticket.populate(dict(zip(COLUMNS, line.split("|"), strict=True)))
    ticket["status"] = "assigned" if ticket["owner"] else "new"
    ticket.insert()
Ticket(env, 1).save_changes("tom", "The cause is the feed from Northsound Marine, which skips weekends.")
closed = Ticket(env, 4)
closed["status"], closed["resolution"] = "closed", "fixed"
closed.save_changes("priya", "The second mail job is switched off.")

for name, text in [
    ("WikiStart", "= Ferry Times =\nTimetables and booking for the harbour ferries.\n\n * ReleaseSteps\n * TeamNotes"),
    (
        "ReleaseSteps",
        "= Release steps =\n 1. Run the tests.\n 1. Tell the harbour office, on extension 5823.\n 1. Deploy.",
    ),
    ("TeamNotes", "= Team notes =\nWe meet on Wednesdays in the boat shed."),
]:
    page = WikiPage(env, name)
    page.text = text
    page.save("ines", "")
