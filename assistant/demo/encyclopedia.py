"""An encyclopedia of a made-up coast, so that no model knows its facts. Articles link where they name one another."""

import re

from flask import Blueprint, render_template, request

from assistant.demo.records import matching, records, with_id

ARTICLES = records("articles")
_IDS = {article["title"]: article["id"] for article in ARTICLES}
_TITLE = re.compile(f"({'|'.join(map(re.escape, _IDS))})")


def site() -> Blueprint:
    pages = Blueprint("encyclopedia", __name__, url_prefix="/wiki")

    @pages.get("")
    def contents() -> str:
        found = matching(ARTICLES, request.args.get("q", ""), "title", "text")
        return render_template("encyclopedia/contents.html", articles=found)

    @pages.get("/<id>")
    def article(id: str) -> str:
        found = with_id(ARTICLES, id)
        return render_template("encyclopedia/article.html", article=found, parts=_TITLE.split(found["text"]), ids=_IDS)

    return pages
