"""The manual is up to date, and its links lead somewhere."""

import re
import subprocess
import sys
from collections import Counter
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.manual import DOCS

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_in(page):
    parts = (part for token in tokens_of(page) for part in token.children or ())
    return [address for part in parts if (address := part.attrs.get("href") or part.attrs.get("src"))]


def anchors_in(page):
    """As GitHub names them."""
    tokens, seen = tokens_of(page), Counter()
    for heading in (tokens[index + 1] for index, token in enumerate(tokens) if token.type == "heading_open"):
        anchor = re.sub(r"[^\w -]", "", "".join(part.content for part in heading.children).lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def target_of(link, page):
    """The file that a relative link leads to."""
    return (page.parent / unquote(urlsplit(link).path or page.name)).resolve()


def leads_somewhere(link, page):
    target, anchor = target_of(link, page), unquote(urlsplit(link).fragment)
    return target.exists() and target.is_relative_to(ROOT.resolve()) and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_and_anchor_resolves(page):
    assert not [link for link in links_in(page) if not urlsplit(link).scheme and not leads_somewhere(link, page)]


def test_every_page_is_linked_from_another():
    linked = {target_of(link, page) for page in PAGES for link in links_in(page) if not link.startswith("#")}
    assert not [page.name for page in PAGES[1:] if page.resolve() not in linked]


def test_the_generated_references_are_up_to_date():
    done = subprocess.run([sys.executable, ROOT / "scripts/document", "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_path_of_the_project_that_a_page_names_exists(page):
    paths = re.findall(r"`((?:assistant|tests|scripts)/[\w./-]*)`", page.read_text(encoding="utf-8"))
    assert not [path for path in paths if not (ROOT / path).exists()]
