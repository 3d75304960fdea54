"""What is remembered from ordinary talk, and answered from memory. No model and no browser take part."""

import tomllib
from pathlib import Path

import pytest

from assistant import Assistant
from assistant.store.history import History
from assistant.store.pages import Pages
from tests.support.inside import parts_in

CASES = tomllib.loads(Path(__file__).with_name("conversations.toml").read_text(encoding="utf-8"))["case"]


class User:
    """Agrees to forget, and gives `answer` to anything else."""

    def __init__(self):
        self.questions, self.answer, self.choice = [], None, 1

    async def ask(self, question):
        self.questions.append(question.text)
        [blank] = question.blanks
        return {blank.name: blank.choices[self.choice] if blank.name == "Forget" else self.answer or ""}


@pytest.fixture
def person():
    return User()


@pytest.fixture
async def talk(tmp_path, person):
    async with Assistant.open(tmp_path, model="none", ask=person.ask) as me:
        yield me


async def held(me):
    return [memory.text for memory in await me.memory.all()]


def among(parts, text):
    return [part for part in parts if part.lower() in text.lower()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']}: {case['name']}")
async def test_a_conversation_leaves_the_right_memories(talk, case):
    for message in case["say"]:
        await talk.run(message)
    memories = "\n".join(await held(talk))
    assert among(case.get("kept", []), memories) == case.get("kept", [])
    assert among(case.get("not_kept", []), memories) == []
    if "ask" in case:
        answer = (await talk.run(case["ask"])).answer
        assert among(case.get("answer_has", []), answer) == case.get("answer_has", [])
        assert among(case.get("answer_lacks", []), answer) == []


@pytest.mark.parametrize(("answer", "kept"), [("Yes", True), ("No", False), (None, False)])
async def test_what_is_only_probable_is_kept_on_a_yes(talk, person, answer, kept):
    person.answer = answer
    await talk.run("i am good with my hands")
    assert person.questions == ["Remember this? “i am good with my hands”"]
    assert await held(talk) == ["i am good with my hands"] * kept


@pytest.mark.parametrize(("answer", "employer"), [("Yes", "Lyft"), ("No", "Uber"), (None, "Uber")])
async def test_news_that_may_mean_something_else_replaces_a_detail_only_on_a_yes(talk, person, answer, employer):
    person.answer = answer
    await talk.run("i work at Uber")
    await talk.run("i joined Lyft last week")
    assert person.questions[0] == "That may replace “i work at Uber”. Remember this? “I now work at Lyft”"
    assert (await talk.run("where do i work")).answer == f"Your employer is {employer}."


@pytest.mark.parametrize(("answer", "left"), [("11", ["my shoe size is 11"]), (None, [])])
async def test_a_value_that_is_called_wrong_is_put_right_or_goes(talk, person, answer, left):
    person.answer = answer
    for message in ("my shoe size is 10", "what's my shoe size", "that's not right"):
        await talk.run(message)
    assert person.questions[0] == "What should your shoe size be?"
    assert await held(talk) == left


async def test_a_correction_can_be_undone_and_one_that_does_not_fit_says_what_still_holds(talk):
    await talk.run("my email is a@b.co")
    refused = await talk.run("no it's a at c dot co")
    assert refused.status == "failed" and "a@b.co" in refused.answer
    await talk.run("what's my email")
    await talk.run("no, it's a@c.co")
    assert await held(talk) == ["my email is a@c.co"]
    await talk.run("undo")
    assert await held(talk) == ["my email is a@b.co"]


async def test_one_of_several_is_corrected_edited_and_told_apart(talk):
    for message in ("my sister's name is Anna", "my sister's name is Bet", "sorry, my sister's name is Beth"):
        await talk.run(message)
    _, beth = await talk.memory.all()
    await talk.memory.edit(beth.id, "my sister's name is Bethany")
    assert (await talk.run("what are my sisters called?")).answer == "Your sister's name is Anna; Bethany."


async def test_a_forgotten_value_is_erased_in_its_other_forms(talk):
    await talk.run("my birthday is 19 March 1987, my phone is 07700 900123 and my postcode is LS1 4AB")
    for form in ("dob=1987-03-19", "19%2F03%2F1987", "March 19th, 1987", "+44 7700-900-123", "ls14ab", "19 March 1988"):
        await talk.run(f"search my memory for {form}")
    await talk.run("forget everything")
    searches = [
        task.request.removeprefix("search my memory for ") for task in History(parts_in(talk).database).tasks(6)
    ]
    assert searches == ["19 March 1988", *["[forgotten]"] * 4, "dob=[forgotten]"]


@pytest.mark.parametrize(("choice", "title"), [(1, "Leeds United"), (2, "[forgotten]")])
async def test_bookmarks_and_routines_lose_a_common_word_only_once_they_were_shown(talk, person, choice, title):
    pages, routine = Pages(parts_in(talk).database), talk.profile.routines / "trains.toml"
    pages.add_bookmark("https://example.com/club", "Leeds United")
    pages.add_bookmark("https://example.com/?user=ada%40example.org", "Account")
    routine.parent.mkdir()
    routine.write_text('format = 1\nrequest = "trains to Leeds"\nsteps = [{do = "reload"}]\n', encoding="utf-8")
    await talk.run("I live in Leeds and my email is ada@example.org")
    person.choice = choice
    await talk.run("forget everything")
    assert "the bookmark “Leeds United” and the routine “trains”" in person.questions[0]
    assert [page.title for page in pages.bookmarks()] == [title]
    assert ("Leeds" in routine.read_text(encoding="utf-8")) == (choice == 1)


async def test_forgetting_a_person_lists_what_goes_and_reaches_what_other_memories_used_to_say(talk, person):
    for message in ("my partner's name is Daniel", "my partner's name is now Tom", "Daniel's email is d@example.org"):
        await talk.run(message)
    await talk.run("forget everything about Daniel")
    assert "d@example.org" in person.questions[0] and "Tom" not in person.questions[0]
    assert await held(talk) == ["my partner's name is now Tom"]
    assert not [file for file in talk.profile.folder.glob("ledger*") if b"daniel" in file.read_bytes().lower()]
