"""A web search engine whose web is the practice sites. It reads them by following links, as a real one does."""

import re
from dataclasses import dataclass
from functools import cache

from flask import Blueprint, Flask, render_template, request
from markupsafe import Markup

from assistant.text import clipped, words

CRAWLER = "PracticeCrawler"
_LINK = re.compile(r'<a [^>]*href="(/[^"?#]*)"')
_PRIVATE = re.compile(r"/(mail|search|books/(cart|login))")
_TITLE_WEIGHT = 3


@dataclass(frozen=True)
class Hit:
    path: str
    title: str
    text: str

    @property
    def snippet(self) -> str:
        return clipped(self.text, 110)


def site(app: Flask) -> Blueprint:
    pages = Blueprint("search", __name__, url_prefix="/search")
    web = cache(lambda: _crawl(app))

    @pages.get("")
    def results() -> str:
        query = request.args.get("q", "")
        return render_template("search/results.html", query=query, hits=_ranked(web(), query)[:6] if query else [])

    return pages


def _crawl(app: Flask) -> list[Hit]:
    client, paths, hits = app.test_client(), ["/"], []
    for path in paths:
        html = client.get(path, headers={"User-Agent": CRAWLER}).text
        paths += [link for link in dict.fromkeys(_LINK.findall(html)) if link not in paths and not _PRIVATE.match(link)]
        hits.append(Hit(path, _inside("title", html), _inside("main", html)))
    return hits[1:]


def _inside(tag: str, html: str) -> str:
    return Markup(html.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].replace("<", " <")).striptags()


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(text) if len(word) > 2}


def _ranked(web: list[Hit], query: str) -> list[Hit]:
    """A word counts for more when few pages have it, and in a title."""
    scores = dict.fromkeys(web, 0.0)
    stems = {hit: _stems(f"{hit.title} {hit.text}") for hit in web}
    for stem in _stems(query):
        having = [hit for hit in web if stem in stems[hit]]
        for hit in having:
            scores[hit] += (_TITLE_WEIGHT if stem in _stems(hit.title) else 1) / len(having)
    return sorted(filter(scores.__getitem__, web), key=lambda hit: -scores[hit])
