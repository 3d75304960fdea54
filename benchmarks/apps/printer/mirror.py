"""Copies OctoPrint's files, its settings and what it told the printer to where the benchmark can read them."""

import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

import yaml

HEATERS = {"104": "nozzle", "109": "nozzle", "140": "bed", "190": "bed"}


def logged(name, pattern):
    path = Path("logs", name)
    return re.findall(pattern, path.read_text("utf-8", "replace")) if path.exists() else []


def facts():
    for path in Path("uploads").rglob("[!.]*"):
        yield "folder" if path.is_dir() else "file", path.relative_to("uploads")
    config = yaml.safe_load(Path("config.yaml").read_bytes())
    yield "title", config.get("appearance", {}).get("name")
    for preset in config.get("temperature", {}).get("profiles", []):
        yield "preset", preset["name"], preset["extruder"], preset["bed"]
    for path in Path("printerProfiles").glob("*.profile"):
        profile = yaml.safe_load(path.read_bytes())
        yield "printer", profile["name"], *(float(profile["volume"][side]) for side in ("width", "depth", "height"))
        yield "nozzle", profile["name"], profile["extruder"]["nozzleDiameter"]
    sent = logged("serial.log", r"Send: (?:N\d+ )?M(104|109|140|190) (?:T\d )?S(\d+)")
    targets = {HEATERS[code]: int(degrees) for code, degrees in sent}
    yield from (("heating", heater, degrees) for heater, degrees in targets.items() if degrees)
    yield from (("printed", name) for name in logged("octoprint.log", r"Print job started - .*?path: ([^,]+),"))


def mirror():
    database, copied = sqlite3.connect("mirror.db", timeout=30), None
    database.execute("create table fact (line)")
    while True:
        with suppress(FileNotFoundError):
            if (lines := sorted(" | ".join(map(str, fact)) for fact in facts())) != copied:
                with database:
                    database.execute("delete from fact")
                    database.executemany("insert into fact values (?)", zip(lines))
                copied = lines
        time.sleep(0.4)


if __name__ == "__main__":
    mirror()
