"""Skills that use the memory, or turn to the user."""

from dataclasses import replace
from datetime import date, datetime

from assistant.errors import NeedsInputError
from assistant.events import Blank
from assistant.forms.answers.people import People
from assistant.guard.delegated import require_own_words_to_remember
from assistant.guard.secret_texts import NoSecret, refuse_secret
from assistant.language.facts.about_others import statements_in
from assistant.language.facts.in_passing import facts_in_request
from assistant.language.facts.questions import asked_for, asks_age, asks_for_everything, key_asked
from assistant.language.facts.statements import SITE_NOTE, SUBMISSION
from assistant.language.keys import Meaning
from assistant.language.requests.party import ME
from assistant.language.values.days import period_in
from assistant.memory import Memory
from assistant.memory.answers import age_in_words, in_words, values_of
from assistant.memory.lookup import answers_by_key
from assistant.memory.submissions import asks_what_was_done
from assistant.skills.library.asking import saved_answer
from assistant.skills.memory.conflicts import settled
from assistant.task.policy import OnlyUser, Page, Risk, Who
from assistant.task.remembering import confirmation, learn
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped, counted

_MOST_LISTED = 40
_MOST_ERRANDS = 10
_MOST_RELEVANT = 4
_BRIEFING_CHARACTERS = 600
_KEYS_CHARACTERS = 200
_HOW_TO_TELL = "Tell me with “remember that …”."


@skill(risk=Risk.KEEPS, cues="remember note")
async def remember(task: Task, text: str) -> Outcome:
    """Keep something that the user said about themselves, in their own words."""
    require_own_words_to_remember(task, text)
    refuse_secret(task, text, NoSecret.MEMORY)
    return Outcome(confirmation(await learn(task, statements_in(text), "you said")))


@skill(risk=Risk.READS, who=Who.ANY_AGENT, page=Page.IGNORES)
async def recall(task: Task, question: str) -> Outcome:
    """Look up something about the user, or what they have ordered or sent before."""
    if asks_for_everything(question):
        return await list_memories(task)
    found = await recalled(task, question)
    if asks_what_was_done(question):
        return await _tell_errands(task, question, found)
    if not found and (saved := await saved_answer(task, question)):
        return saved
    found = await settled(task, found)
    if not found:
        task.conversation.discussed.unknown = key_asked(question)
    return await answered_by(task, question, found)


async def answered_by(task: Task, question: str, found: list[Memory]) -> Outcome:
    await task.use(found)
    task.conversation.discussed.memories, task.conversation.discussed.are_new = found, False
    answer = in_words(found)
    if asks_age(question):
        answer = "\n".join(filter(None, (*(age_in_words(memory, date.today()) for memory in found), answer)))
    return Outcome(answer or f"I don't know that. {_HOW_TO_TELL}")


async def recalled(task: Task, question: str) -> list[Memory]:
    """What answers a question, with all that was said of a person under another of their names."""
    found, asked = await task.parts.memory.recall(question), asked_for(question)
    if not asked.person or asks_what_was_done(question):
        return found
    further = _under_any_name(asked, await task.parts.memory.all())
    return further if not {one.id for one in further} <= {one.id for one in found if one.key} else found


def _under_any_name(asked: Meaning, memories: list[Memory]) -> list[Memory]:
    """What was said of Sam answers a question about the wife."""
    facts = [memory for memory in People(memories).memories_of(asked.person or ME) if memory.key]
    return [replace(one, person=asked.person) for one in answers_by_key(replace(asked, person=None), facts)]


async def _tell_errands(task: Task, question: str, errands: list[Memory]) -> Outcome:
    if not errands:
        period = period_in(question, datetime.now().astimezone().date())
        return Outcome(f"I have no record of that{f' {period}' if period else ''}. I know only what you approved here.")
    await task.use(errands[:_MOST_ERRANDS])
    more = f"\n…and {len(errands) - _MOST_ERRANDS} earlier." if len(errands) > _MOST_ERRANDS else ""
    return Outcome(in_words(errands[:_MOST_ERRANDS]) + more)


@skill(risk=Risk.READS, cues="", who=OnlyUser("see the whole memory", "Recall one thing at a time."))
async def list_memories(task: Task) -> Outcome:
    """Say what is known about the user."""
    everything = await task.parts.memory.all()
    known = [memory for memory in everything if memory.kind != SUBMISSION]
    lines = [f"- {line}" for line in in_words(known[:_MOST_LISTED]).splitlines()]
    if len(known) > _MOST_LISTED:
        lines.append(f"…and {len(known) - _MOST_LISTED} more: see /memory, or `assistant memory list`.")
    if errands := len(everything) - len(known):
        lines.append(f"I have also noted {counted(errands, 'errand')}. Ask “what did I do this week?”.")
    return Outcome("\n".join(lines) or f"Nothing yet. {_HOW_TO_TELL}")


@skill(risk=Risk.READS, who=Who.ANY_AGENT, page=Page.IGNORES)
async def ask_user(task: Task, question: str) -> Outcome:
    """Ask the user for something that only they know."""
    answers = await task.ask(clipped(question, 300), Blank(name="Answer"))
    if not answers:
        raise NeedsInputError(f"I need to know: {clipped(question, 300)}", "Ask again with the answer.")
    answer = task.parts.placeholders.take_from(answers["Answer"], set())
    if task.parts.learns and (statements := facts_in_request(answer).statements):
        await learn(task, statements, "your answer")
    return Outcome(f"The user said: {answer}")


async def remembered_value(task: Task, words: str) -> str:
    """The value that "my email" stands for. Where several could be meant, the user chooses."""
    found = await task.parts.memory.recall(f"What is {words}?")
    choices = {f"{value} ({what})": value for what, value in values_of(found).items()}
    if not choices:
        raise NeedsInputError(f"I don't know “{words}”.", "Tell me with “remember that …”, or put the text in quotes.")
    chosen = next(iter(choices))
    if len({*choices.values()}) > 1:
        question = f"Which is {words}?"
        chosen = await task.choose(question, *choices)
        if chosen not in choices:
            raise NeedsInputError(f"{question} {'; '.join(choices)}.", "Name the one that you mean.")
    await task.use(memory for memory in found if memory.value and memory.value in choices[chosen])
    return choices[chosen]


async def briefing(task: Task) -> str:
    """What a planner is told of the user: which keys exist, without their values, and the few memories that matter."""
    memory, tab = task.parts.memory, task.browser.current
    everything = await memory.all()
    if not everything:
        return ""
    notes = [
        note
        for note in everything
        if note.kind == SITE_NOTE
        and note.label
        and (note.label in task.request.lower() or (tab and note.label == tab.site))
    ]
    related = await settled(task, await memory.relevant(task.request, _MOST_RELEVANT))
    keys = clipped(", ".join(dict.fromkeys(one.key for one in everything if one.key)), _KEYS_CHARACTERS)
    text, shown = f"Saved details: {keys}" if keys else "", []
    for one in dict.fromkeys([*task.notes.just_said, *notes, *related]):
        line = f"\n- {clipped(one.text, 160)}"
        if len(text + line) <= _BRIEFING_CHARACTERS:
            text += line
            shown.append(one)
    await task.use(shown)
    return text.strip()
