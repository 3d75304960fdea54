import pytest

from assistant.errors import InputError
from assistant.events import Result
from assistant.store.history import History
from assistant.store.running import RunningTask

KNOWN = [
    "First name: Ada",
    "Surname: King",
    "my work email is ada@work.example",
    "my email is ada@home.example",
    "my sister's phone is 555 0100",
    "I live at 12 Elm Street",
    "Town: Leeds",
    "my shirt size is M",
    "I prefer aisle seats",
    "I am allergic to peanuts",
    "I hate phone calls",
]


async def test_a_repeat_changes_nothing(memories):
    fact, free = await memories.remember("my email is a@b.co"), await memories.remember("I like tea")
    await memories.remember("E-mail: a@b.co", source="a form")
    await memories.remember("i like tea.")
    assert await memories.all() == [fact, free]


async def test_a_new_value_supersedes_the_old_which_stays_in_its_history(memories, db):
    old = await memories.remember("Postcode: LS1 4AB")
    new = await memories.remember("my zip is 97205")
    assert (new.id, new.created, new.value) == (old.id, old.created, "97205")
    assert await memories.all() == [new]
    assert [row["value"] for row in db.rows("SELECT value FROM earlier_memories")] == ["LS1 4AB"]


async def test_similar_is_not_the_same(memories):
    texts = [f"my {key} is 555 010{n}" for n, key in enumerate(["phone", "mobile", "work phone", "sister's phone"])]
    texts += ["my phone is broken", "I like aisle seats", "I don't like window seats"]
    for text in texts:
        await memories.remember(text)
    assert [memory.text for memory in await memories.all()] == texts


@pytest.mark.parametrize(
    ("text", "advice"),
    [("my password is hunter2", "assistant secret"), (" ?! ", "nothing to remember"), ("x " * 2000, "too long")],
    ids=["secret", "empty", "long"],
)
async def test_what_cannot_be_a_memory_is_refused_with_advice(memories, text, advice):
    with pytest.raises(InputError, match=advice):
        await memories.remember(text)
    assert await memories.all() == []


async def test_recall_gives_only_what_answers_the_question(memories):
    for text in KNOWN:
        await memories.remember(text)
    expected = {
        "what is my email?": ["ada@home.example", "ada@work.example"],
        "What's my work e-mail address": ["ada@work.example"],
        "do you know what my last name is?": ["King"],
        "who am I?": ["Ada", "King"],
        "where do I live?": ["12 Elm Street", "Leeds"],
        "what is my sister's number?": ["555 0100"],
        "what is my shirt size?": ["M"],
        "what is my seat preference?": ["I prefer aisle seats"],
        "do I have any food allergies?": ["I am allergic to peanuts"],
        "what is my phone number?": [],
        "what is my billing address?": [],
        "what is my sister's email?": [],
        "what is my shoe size?": [],
        "what is my favourite film?": [],
    }
    assert {asked: [one.value or one.text for one in await memories.recall(asked)] for asked in expected} == expected
    assert await memories.recall("what do you know about me?") == await memories.all()


async def test_an_edit_keeps_the_id_and_never_overwrites_another_memory(memories):
    email, other = await memories.remember("Email: a@b.co"), await memories.remember("I like tea")
    with pytest.raises(InputError, match=f"{email.id} already covers"):
        await memories.edit(other.id, "my email is c@d.co")
    edited = await memories.edit(other.id, "Town: Leeds")
    assert (edited.id, edited.kind, edited.source) == (other.id, "address-level2", "you edited")
    assert await memories.all() == [email, edited]


async def test_a_forgotten_memory_is_in_no_file(memories, db, profile):
    kept = await memories.remember("I like tea")
    await memories.remember("my nickname is Quokkington")
    memory = await memories.remember("my nickname is Wombatsworth")
    RunningTask(db).end("remember my nickname is quokkington", Result(status="done", answer="Hi, Wombatsworth."))
    await memories.search("nickname")
    assert await memories.forget(memory.id) == memory
    everything = b"".join(path.read_bytes() for path in profile.folder.rglob("*") if path.is_file()).lower()
    assert b"i like tea" in everything
    assert b"okkingt" not in everything
    assert b"mbatswor" not in everything
    assert await memories.search("nickname") == [kept]
    with pytest.raises(InputError, match="no memory"):
        await memories.forget(memory.id)


async def test_use_is_dated_without_counting_as_a_change(memories):
    before = await memories.remember("I like tea")
    await memories.used([before.id])
    [after] = await memories.all()
    assert before.last_used is None
    assert after.last_used >= after.updated == before.updated


async def test_forgetting_a_value_that_is_only_dots_leaves_the_history_as_it_was(memories, db):
    RunningTask(db).end("Go to example.com, then stop.", Result(status="done", answer="Done."))
    await memories.forget((await memories.remember("Motto: ...")).id)
    assert History(db).tasks()[0].request == "Go to example.com, then stop."
