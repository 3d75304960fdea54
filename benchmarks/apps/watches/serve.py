"""changedetection.io, kept from other hosts, with its JSON files copied to where the benchmark can read them."""

import io
import json
import socket
import sqlite3
import threading
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import changedetectionio
import requests
from flask import request_finished

PAGES = json.loads(Path("pages.json").read_text())
OF_A_WATCH = ["title", "paused", "notification_muted", "notification_urls", "ignore_text", "trigger_text"]
OF_A_WATCH += ["text_should_not_be_present", "include_filters", "subtractive_selectors", "extract_text"]
OF_ALL = ["all_paused", "all_muted", "notification_urls", "global_ignore_text", "pager_size"]
resolve = socket.getaddrinfo


def resolve_loopback(host, *arguments, **options):
    if host not in ("127.0.0.1", "localhost"):
        raise socket.gaierror("This server looks up no names.")
    return resolve(host, *arguments, **options)


def invented_page(_, request, **__):
    response = requests.Response()
    response.status_code, response.url, response.request, response.encoding = 200, request.url, request, "utf-8"
    response.headers["Content-Type"] = "text/plain; charset=utf-8"
    response.raw = io.BytesIO(PAGES.get(request.url, "Nothing new today.").encode())
    return response


@request_finished.connect
def own_resources(_, response, **__):
    """The page of differences names scripts elsewhere, which only save it as a picture."""
    response.headers.add("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:")


def minutes(interval):
    return f"{timedelta(**{unit: count or 0 for unit, count in interval.items()}) / timedelta(minutes=1):g}"


def chosen(data, names):
    for name in names:
        value = data.get(name)
        yield from ((name, each) for each in (value if isinstance(value, list) else [value]) if each)


def facts():
    groups = {path.parent.name: json.loads(path.read_bytes()) for path in Path().glob("*/tag.json")}
    for group in groups.values():
        yield from (("group", group["title"], *fact) for fact in chosen(group, OF_A_WATCH))
    for path in Path().glob("*/watch.json"):
        watch = json.loads(path.read_bytes())
        url = watch["url"]
        yield "watch", url, watch["processor"]
        yield from ((name, url, value) for name, value in chosen(watch, OF_A_WATCH))
        yield from (("in group", url, groups[tag]["title"]) for tag in watch["tags"] if tag in groups)
        if not watch["time_between_check_use_default"]:
            yield "minutes", url, minutes(watch["time_between_check"])
    settings = json.loads(Path("changedetection.json").read_bytes())["settings"]
    yield "setting", "minutes", minutes(settings["requests"]["time_between_check"])
    yield from (("setting", *fact) for fact in chosen(settings["application"], OF_ALL))


def mirror():
    """Some changes are saved after the request that asked for them has ended."""
    database, copied = sqlite3.connect("mirror.db", timeout=30), None
    database.execute("create table fact (line)")
    while True:
        with suppress(FileNotFoundError):
            if (lines := sorted(" | ".join(map(str, fact)) for fact in facts())) != copied:
                with database:
                    database.execute("delete from fact")
                    database.executemany("insert into fact values (?)", zip(lines))
                copied = lines
        time.sleep(0.3)


if __name__ == "__main__":
    socket.getaddrinfo, requests.Session.send = resolve_loopback, invented_page
    threading.Thread(target=mirror, daemon=True).start()
    changedetectionio.main()
