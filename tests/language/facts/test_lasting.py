import tomllib
from pathlib import Path

from assistant.language.facts.in_passing import facts_in_request
from assistant.language.facts.lasting import PROBABLE, how_lasting
from assistant.language.facts.news import news_in

MESSAGES = tomllib.loads(Path(__file__).with_name("claims.toml").read_text(encoding="utf-8"))


def share_kept_or_offered(kind, embedder):
    heard = [facts_in_request(one) for line in MESSAGES[kind].splitlines() for one in line.split("|")]
    scores = how_lasting([claim for one in heard for claim in one.claims], embedder)
    return sum(bool(one.statements) or any(scores[claim] >= PROBABLE for claim in one.claims) for one in heard) / len(
        heard
    )


def test_lasting_facts_are_told_from_requests_in_the_first_person(embedder):
    assert share_kept_or_offered("lasting", embedder) >= 0.9
    assert share_kept_or_offered("passing", embedder) <= 0.02


def test_the_manager_of_something_is_not_the_users_own(embedder):
    assert news_in("We have a new stage manager starting, Priya Nair", [], embedder) is None
    assert news_in("We have a new manager starting, Priya Nair", [], embedder).name == "Priya Nair"
