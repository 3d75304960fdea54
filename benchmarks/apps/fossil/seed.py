import os
import re
import subprocess
import tempfile
from pathlib import Path

REPOSITORY = Path("project.fossil").resolve()
# Title, type, status, priority, severity, version, reporter, description.
TICKETS = """\
Heights are wrong after the clocks change|Code_Defect|Open|High|Severe|1.3|marek|Every high water is an hour late.
Crash when the harbour name has an accent|Code_Defect|Open|Medium|Critical|1.4|noor|It stops with a decoding error.
Export to a calendar file|Feature_Request|Open|Low|Minor|1.2|ffion|The sailing club would like to subscribe to it.
Typo in the install guide|Documentation|Open|Low|Cosmetic|1.4|noor|The second step says pyhton.
Printed table runs off the page|Code_Defect|Open|Medium|Important|1.4|ffion|The last column is lost on A4 paper.
Build fails on Raspberry Pi|Build_Problem|Open|Medium|Important|1.3|marek|The linker gives up after a minute.
Show moon phases|Feature_Request|Open|Low|Minor|1.1|ffion|A small symbol beside each day would do.
Sunset is missing on Sundays|Code_Defect|Closed|Medium|Minor|1.2|noor|The cell is blank once a week.
Slow start with many harbours|Code_Defect|Open|Low|Minor|1.3|marek|It takes ten seconds with the full list.
It doesnt work|Code_Defect|Open|Medium|Important|1.4|ffion|Choosing feet still shows metres.
Add a dark theme|Feature_Request|Deferred|Zero|Cosmetic|1.0|noor|For reading at night on deck."""
PAGES = {
    "Tidewatch": "Tidewatch prints tide tables for small harbours.\n\nSee [Contributors], [Meetings] and [Releasing].",
    "Contributors": "Ada Lovell: releases\n\nMarek Novak: predictions\n\nNoor Haddad: testing\n\nFfion Rees: printing",
    "Meetings": "We meet on the first Tuesday of the month at 19:00.\n\nThe room is above the chandlery.",
    "Releasing": "Run the tests and tag the version.\n\nUpload the archive to the mirror, which listens on port 2207.",
}
CHANGES = [
    ("2026-02-03", "ada", "README.txt", "Tidewatch prints tide tables.", "Start the project"),
    ("2026-03-11", "marek", "predict.py", "CONSTITUENTS = 37", "Predict heights from harmonic constants"),
    ("2026-04-20", "noor", "harbours.txt", "Aberaeron\nPadstow\nStaithes", "Add the first harbours"),
    ("2026-06-08", "ffion", "leap.py", "from calendar import isleap", "Fix the missing day in leap years"),
    ("2026-07-15", "marek", "print.py", "PAPER = 'A4'", "Print a month on one sheet"),
]


def fossil(*arguments, text=None, folder=None):
    where = [] if folder else ["-R", REPOSITORY]
    return subprocess.check_output(["fossil", *arguments, *where], input=text, text=True, cwd=folder)


fossil("init", "-A", "ada", "--project-name", "Tidewatch", "--date-override", "2026-02-01", REPOSITORY, folder=".")
fossil("user", "password", "ada", os.environ["PASSWORD"])
for name in ("marek", "noor", "ffion"):
    fossil("user", "new", name, f"{name}@example.org", os.urandom(12).hex())
    fossil("user", "capabilities", name, "uv")
with tempfile.TemporaryDirectory() as checkout:
    fossil("open", REPOSITORY, folder=checkout)
    for day, author, file, content, comment in CHANGES:
        Path(checkout, file).write_text(content + "\n")
        fossil("add", file, folder=checkout)
        fossil("commit", "-m", comment, "--user-override", author, "--date-override", f"{day} 18:30", folder=checkout)
    fossil("close", folder=checkout)
for name, text in PAGES.items():
    fossil("wiki", "create", name, text=text)
for row in TICKETS.splitlines():
    title, kind, status, priority, severity, version, reporter, description = row.split("|")
    fields = {"title": title, "type": kind, "status": status, "priority": priority, "severity": severity}
    fields |= {"foundin": version, "resolution": "Fixed" if status == "Closed" else "Open", "comment": description}
    said = fossil("ticket", "add", *(word for pair in fields.items() for word in pair), "--user-override", reporter)
    if title.startswith("Build"):
        advice = "It builds for me once the swap file is raised to 768 MB."
        ticket = re.search("[0-9a-f]{40}", said)[0]
        fossil("ticket", "set", ticket, "icomment", advice, "login", "noor", "mimetype", "text/plain", "-U", "noor")
