"""What is put to the user before it is remembered, since it may not mean what it seems to."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress

from assistant.errors import ModelError
from assistant.events import Blank, Notice
from assistant.language.facts.in_passing import Heard
from assistant.language.facts.own_words import is_first_person
from assistant.language.facts.proper_names import is_surely, may_be_a_plain_word
from assistant.language.facts.statements import Statement
from assistant.language.keys import may_be_several
from assistant.language.requests.steps import parse
from assistant.language.values.streets import is_address
from assistant.language.values.towns import is_place
from assistant.memory import Memory
from assistant.memory.superseding import NAME_PARTS, STREET, TOWN, contradicted, is_plain_change, names_another
from assistant.models.embeddings import Embedder
from assistant.task.task import Task
from assistant.text import listed

NOT_KEPT = "Nothing was remembered."
_OFFER = Blank(name="Remember", choices=("No", "Yes"))
_NAMES = ("name", *NAME_PARTS)
_RUNS_ON = re.compile(r"[A-Z]\S* .*\b(?<!')[a-z]+$")


async def offer(task: Task, texts: Sequence[str], doubt: str = "") -> bool | None:
    """Whether the user wants these remembered. None if there is no answer."""
    answer = (await task.ask(f"{doubt} Remember this? {quoted(texts)}".strip(), _OFFER)).get(_OFFER.name)
    return answer.lower() == "yes" if answer else None


def quoted(texts: Sequence[str]) -> str:
    return listed(f"“{text}”" for text in texts)


async def is_somebody_else(task: Task, heard: Heard) -> bool:
    """Pasted words read just like the user's own. Two signs are worth a question: another name, and a known detail
    that is contradicted amid text that is not understood.
    """
    doubted = [one for one in heard.statements if one.kind and not one.person and not is_plain_change(one)]
    is_all_said = len(heard.statements) == 1 and not heard.rest and heard.statements[0].text.lower().startswith("my ")
    if heard.is_mending or is_all_said or not doubted:
        return False
    known = contradicted(doubted, await task.parts.memory.all())
    is_a_stranger = any(names_another(one, known) for one in doubted if one.kind == "name")
    is_a_card = "\n" not in task.request and not any(
        is_first_person(one.text) or one.kind == "nickname" for one in doubted
    )
    if not known or not (is_a_stranger or is_a_card or (heard.rest and not parse(heard.rest))):
        return False
    doubt = f"These may be somebody else's words, since I have {quoted([one.text for one in known])}."
    return not await _is_kept(task, heard.statements, doubt)


async def without_remarks(task: Task, statements: Sequence[Statement]) -> list[Statement]:
    """ "My name is unusual" has the form of "my name is Una". Such a value is kept only on a yes."""
    facts = [one for one in await task.parts.memory.all() if one.key]
    kept = []
    for new in statements:
        known = [one for one in facts if _is_same_detail(new, one)]
        if new.value and not is_plain_change(new) and await asyncio.to_thread(_is_odd, new, known, task.parts.embedder):
            doubt = f"That would replace {quoted([one.text for one in known])}." if known else ""
            if not await _is_kept(task, [new], doubt):
                continue
        kept.append(new)
    return kept


async def _is_kept(task: Task, statements: Sequence[Statement], doubt: str) -> bool:
    if await offer(task, [one.text for one in statements], doubt):
        return True
    task.emit(Notice(message=f"{NOT_KEPT} To change a detail, say “remember that …”."))
    return False


def _is_same_detail(new: Statement, old: Memory) -> bool:
    if not new.kind:
        return (new.key or "").casefold() == (old.key or "").casefold() and new.slot.count("/") == 3
    return not may_be_several(new.person) and bool(contradicted([new], [old]))


def _is_odd(new: Statement, known: Sequence[Memory], embedder: Embedder) -> bool:
    """The bar is higher for a value that would take another's place."""
    value = new.value or ""
    if new.kind in (*_NAMES, "organization", TOWN):
        with suppress(ModelError):
            return _is_no_name(new, bool(known), embedder)
        return False
    if new.kind == STREET:
        return bool(known) and not is_address(value) and "," not in value
    if new.kind in ("postal-code", "bday", "tel"):
        return bool(known) and len(_plain_words(value)) > max(len(_plain_words(one.value or "")) for one in known) + 1
    return (
        bool(known) and all(re.search(r"\d", one.value or "") for one in known) and value.islower() and value.isalpha()
    )


def _is_no_name(new: Statement, replaces: bool, embedder: Embedder) -> bool:
    value = new.value or ""
    if new.kind == TOWN and is_place(value):
        return False
    if not replaces:
        return new.kind in _NAMES and not new.person and value.islower() and is_surely("word", value, embedder)
    if _RUNS_ON.match(value):
        return True
    if value.islower() or new.kind == TOWN:
        return may_be_a_plain_word(value, embedder)
    return new.kind in _NAMES and is_surely("word", value, embedder)


def _plain_words(value: str) -> list[str]:
    return re.findall(r"\b[a-z]{4,}\b", value)
