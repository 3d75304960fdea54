"""The values of a request: which words can fill a slot, and what the page gives for the slots that are left."""

from collections.abc import Mapping, Sequence

from assistant.language.keys import meaning_of
from assistant.language.requests.examples import SLOT, Intent, known_words, slots
from assistant.language.requests.scene import Scene, Thing
from assistant.language.requests.steps import parse
from assistant.language.requests.tidying import Word, span_of, texts_of, vocabulary
from assistant.language.requests.wordings import DESCRIPTION, is_address, opening_words, pattern
from assistant.language.values.days import COUNTS
from assistant.language.values.quotations import QUOTED, unquoted
from assistant.text import ORDINALS

Values = Mapping[str, str]
_MOST_WORDS = {"query": 8, "text": 12, "goods": 3, "detail": 4}
_MOST_WORDS_OF_A_NAME = 8
_RANKS = {rank: rank for rank in (*ORDINALS, "last")} | {"1st": "first", "2nd": "second", "3rd": "third"}


def values_for(slot: str, words: Sequence[Word], text: str, scene: Scene) -> list[Values]:
    """Each way in which just these words fill the slot. `text` is what was typed."""
    if len(words) > _MOST_WORDS.get(slot, _MOST_WORDS_OF_A_NAME):
        return []
    if slot in slots():
        things = scene.named(texts_of(words), slots()[slot].kinds)
        return [_of_thing(slot, thing) for thing in things if thing.is_filled or not slots()[slot].filled]
    if slot == "result":
        return [{slot: thing.name} for thing in _result(span_of(words, text), scene)]
    if slot == "goods" and any(one.is_wholly_named_by(texts_of(words)) for one in scene.choices):
        return []  # "Do they have large?" asks about this page.
    if slot == "query" and scene.has_model and not vocabulary("neutral", "grammar").isdisjoint(texts_of(words)):
        return []  # "The issue about the timer" describes what is sought, and a model can find the words for it.
    value = _value(slot, words, span_of(words, text))
    return [{slot: value}] if value else []


def is_whole_name(slot: str, words: Sequence[Word], scene: Scene) -> bool:
    if slot not in slots():
        return True
    return any(thing.is_wholly_named_by(texts_of(words)) for thing in scene.named(texts_of(words), slots()[slot].kinds))


def is_possible(intent: Intent, scene: Scene) -> bool:
    if intent.without_a_model and scene.has_model:
        return False
    if intent.after and not (scene.before and scene.before.skill in intent.after):
        return False
    return (not intent.needs or _has(intent.needs, scene)) and not (intent.lacks and _has(intent.lacks, scene))


def completed(intent: Intent, said: Values, scene: Scene) -> list[tuple[str, Values]]:
    """The intent's wording with all its values. There are several where the page has several things that fit."""
    known = dict(said)
    if {"detail", "text"} <= known.keys() and not meaning_of(known["detail"], unquoted(known["text"])).kind:
        return []
    if intent.after and scene.before:
        known |= {f"last_{name}": value for name, value in scene.before.arguments.items()}
    for wording in intent.means:
        ways: list[Values] = [known]
        for slot in SLOT.findall(wording):
            if slot not in known:
                ways = [{**way, slot: name} for way in ways for name in _found_on_the_page(slot, scene)]
        if ways:
            return [(wording, way) for way in ways]
    return []


def _found_on_the_page(slot: str, scene: Scene) -> list[str]:
    if slot not in slots() or not any(slots()[slot].called):
        return []
    things = scene.holding(slots()[slot].called, slots()[slot].kinds)
    return list(dict.fromkeys(thing.name for thing in things))


def _has(need: str, scene: Scene) -> bool:
    if scene.is_unseen or need == "page":
        return scene.has_page
    return any(thing.kind in slots()[need].kinds for thing in scene.things)


def _of_thing(slot: str, thing: Thing) -> Values:
    if thing.owner:
        return {slot: thing.name, "owner": thing.owner}
    return {slot: thing.name}


def _value(slot: str, words: Sequence[Word], span: str) -> str | None:
    if slot == "address":
        return span if len(words) == 1 and span[0].isalnum() and is_address(span) else None
    if slot == "file":
        return span if pattern(r"[^\"“]+\.<extension>").fullmatch(span) else None
    if slot == "count":
        return _count(span.lower())
    if slot == "rank":
        return _RANKS.get(span.lower())
    if slot == "detail":
        is_plain = vocabulary("neutral", "conditions").isdisjoint(texts_of(words)) and words[0].text != "my"
        return span if is_plain and meaning_of(span).kind else None
    return span if QUOTED.fullmatch(span) or _is_free_value(slot, words, span) else None


def _result(said: str, scene: Scene) -> list[Thing]:
    results = [thing for thing in scene.things if thing.kind == "result"]
    if not (rank := _RANKS.get(said.lower())):
        return []
    return results[-1:] if rank == "last" else results[ORDINALS.index(rank) :][:1]


def _count(said: str) -> str | None:
    if said in COUNTS:
        return str(COUNTS.index(said) + 1)
    figure = said.strip("x×")  # As in "x3".
    return figure if figure.isdecimal() else None


def _is_free_value(slot: str, words: Sequence[Word], span: str) -> bool:
    """Unquoted words are a value only if they neither describe one, set a condition, nor go on to a further step."""
    texts = set(texts_of(words))
    small_words = vocabulary("neutral", "grammar", "asking", "negations")
    if texts <= small_words or texts & vocabulary("conditions", "places") or parse(span):
        return False
    if span.islower() and words[-1].text in ("on", "in", "for", "at"):  # It belongs to what follows: "mugs on here".
        return False
    has_a_pause = any(word.after_a_pause for word in words[1:])
    if slot == "goods":
        return texts.isdisjoint(small_words | vocabulary("no_goods")) and not has_a_pause
    if len(words) > 1 and words[-2].text == "and" and words[-1].text not in known_words() | opening_words():
        texts = set(texts_of(words[:-2]))  # "Salt and pepper" goes on to nothing.
    if texts & {"and", "not", "instead"} or has_a_pause:
        return False
    return slot == "query" or not pattern(DESCRIPTION).match(span)
