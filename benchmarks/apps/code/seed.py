"""The repositories of a volunteers' network of weather stations. All of it is invented."""

import json
import os
import re
import sqlite3
import subprocess
import time
from pathlib import Path

from paste.deploy import loadapp
from webob import Request

PEOPLE = {"ada": "Ada Lovelace", "bruno": "Bruno Keane", "mei": "Mei Tanaka", "olu": "Olu Bankole", "sven": "Sven Aas"}
# A repository is its description and then its commits: branch, author, message, file and content.
REPOSITORIES = {
    "firmware": [
        "Runs on the rooftop stations",
        ("master", "ada", "Describe the board", "README.md", "# Firmware\n\nHold the red button to flash a station."),
        ("master", "bruno", "Add the settings", "settings.ini", "upload_seconds = 450\nretries = 3"),
        ("master", "mei", "Debounce the rain gauge", "rain.c", "int debounce_ms = 15;"),
        ("master", "bruno", "Read the wind vane", "wind.c", "int sectors = 16;"),
        ("sleep", "bruno", "Sleep between readings", "sleep.c", "int deep_sleep = 1;"),
        ("frost", "mei", "Warn of frost", "frost.c", "int frost_below = 2;"),
    ],
    "dashboard": [
        "Charts for the public screen",
        ("master", "olu", "Say how to run it", "README.md", "# Dashboard\n\nThe staging copy listens on port 8417."),
        ("master", "olu", "Draw the temperature", "chart.js", "const hours = 48;"),
    ],
    "calibration": ["Sensor offsets", ("master", "mei", "Record the offsets", "offsets.csv", "harbour,-0.4")],
    "field-guide": ["How to mount a station", ("master", "sven", "Start the guide", "README.md", "Face it north.")],
    "grant-bids": ["Funding applications", ("master", "ada", "Draft the bid", "bid.md", "Six more stations.")],
    "sandbox": ["Trying things out", ("master", "ada", "First try", "notes.txt", "hello")],
}
REQUESTS = {"sleep": ("bruno", "Sleep between readings"), "frost": ("mei", "Frost warnings")}


def add_repository(name, commits):
    stream, day = "", int(time.time()) - 86400 * (20 + len(name))
    for number, (branch, author, message, file, content) in enumerate(commits, 1):
        stream += f"commit refs/heads/{branch}\n"
        stream += f"committer {PEOPLE[author]} <{author}@example.org> {day + 200000 * number} +0000\n"
        stream += f"data <<END\n{message}\nEND\n" + ("" if branch == "master" else "from refs/heads/master\n")
        stream += f"M 644 inline {file}\ndata <<END\n{content}\nEND\n\n"
    subprocess.run(["git", "init", "--quiet", "--bare", "-b", "master", f"repos/{name}"], check=True)
    subprocess.run(["git", "-C", f"repos/{name}", "fast-import", "--quiet"], input=stream, text=True, check=True)


def api(method, **args):
    body = {"id": 1, "api_key": key, "method": method, "args": args}
    answer = (
        Request.blank("/_admin/api", POST=json.dumps(body), content_type="application/json", remote_addr="127.0.0.1")
        .get_response(app)
        .json
    )
    assert not answer["error"], answer


def post_as(user, path, fields):
    cookie = token = ""
    login = {"username": user, "password": os.environ["PASSWORD"]}
    for address, form in [("/_admin/login", None), ("/_admin/login", login), ("/", None), (path, fields)]:
        sent = form and {**form, "_session_csrf_secret_token": token}
        answer = Request.blank(address, POST=sent, headers={"Cookie": cookie}, remote_addr="127.0.0.1").get_response(
            app
        )
        assert answer.status_int == (302 if form else 200), (address, answer.status)
        cookie = answer.headers.get("Set-Cookie", cookie).split(";")[0]
        if not form:
            token = re.search(r"_session_csrf_secret_token\D+(\d{20,})", answer.text)[1]


def reference(branch):
    commit = subprocess.check_output(["git", "-C", "repos/firmware", "rev-parse", branch], text=True).strip()
    return f"branch:{branch}:{commit}"


for name, (_, *commits) in REPOSITORIES.items():
    add_repository(name, commits)
[(key,)] = sqlite3.connect("kallithea.db").execute("select api_key from users where username = 'ada'")
app = loadapp(f"config:{Path('code.ini').resolve()}")
for user, name in PEOPLE.items():
    names = dict(zip(["firstname", "lastname"], name.split()))  # noqa: B905 (Python 3.9)
    if user == "ada":
        api("update_user", userid=user, **names)
    else:
        api("create_user", username=user, email=f"{user}@example.org", password=os.environ["PASSWORD"], **names)
api("rescan_repos")
for name, (description, *_) in REPOSITORIES.items():
    api("update_repo", repoid=name, description=description)
for group, members in {"hardware": ["bruno", "mei"], "installers": ["bruno"]}.items():
    api("create_user_group", group_name=group, description=f"The {group} team")
    for member in members:
        api("add_user_to_user_group", usergroupid=group, userid=member)
api("grant_user_group_permission", repoid="firmware", usergroupid="hardware", perm="repository.write")
api("create_gist", description="Mast parts", files={"parts.txt": {"content": "2 clamps, 1 pole, 4 guy wires"}})
for branch, (author, title) in REQUESTS.items():
    sides = {
        "org_repo": "firmware",
        "org_ref": reference(branch),
        "other_repo": "firmware",
        "other_ref": reference("master"),
    }
    post_as(
        author,
        "/firmware/pull-request/new",
        {**sides, "pullrequest_title": title, "pullrequest_desc": "Tried on my bench."},
    )
api("comment_pullrequest", pull_request_id=1, comment_msg="With this the harbour battery lasted 43 days.")
