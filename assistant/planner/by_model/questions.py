"""The narrow questions, and how each is put. `python -m benchmarks.model choices` measures a change of wording."""

from collections.abc import Sequence
from enum import Enum

from assistant.planner.by_model.journal import as_data
from assistant.task.model_calls import lettered
from assistant.text import clipped

NONE = "None of these"
ANSWER = "Which words of the page answer it?"
ANSWERED = "Does the page give the answer to the question?"
RESTATING = "What does the request come to, in plain words?"
CLOSE = 0.7
"""Two options are close when the second is this likely beside the first."""
_LONGEST_OPTION = 220
_PLAINLY = {
    "The plumber's been, so that leak job is finished with": "Close the leak job.",
    "Omar's on leave. I'll do the audit task instead": "Assign the audit task to me.",
    "I'm about to phone the dentist and I've lost their number": "What is the phone number of the dentist?",
    "our stall's moved from row C to row F, fix the market page": "In the market page, replace row C with row F.",
    "We've taken on a supplier, Holt Timber. Can you put them in?": "Add a supplier called Holt Timber.",
}


class Asking(Enum):
    MOVE = "What is the best next step?"
    DEED = "What does the user want done?"
    SECTION = "Which part of the site is likeliest to have it?"
    CONTROL = "Which one does the user mean?"
    RECORD = "Which one is the request most likely about?"
    MEANING = "Which one means “{}”?"
    FIELD = "Which field is “{}” for?"
    FIGURE = "Which figure decides?"
    KIND = "Is this a {}?"
    NEW_KIND = "What kind of record does the user want to add?"
    CONDITION = "Going by the page, does the user's condition let you go ahead? {}"
    ALL_DONE = "Is that all that the request asks for?"
    CHANGE = "Does the request ask for something to be changed or sent?"


def choice_prompt(request: str, asking: Asking, about: str, options: Sequence[str], shown: str) -> str:
    """The options may quote the page, so they are marked as its text."""
    listed = lettered([clipped(option, _LONGEST_OPTION) for option in options])
    page, question = as_data(f"{shown}\n{listed}".strip()), asking.value.format(about).strip()
    return f"{request}\n{question}\n{page}\nOutput only the letter.\nAnswer:"


def answer_prompt(request: str, passages: Sequence[str]) -> str:
    page = as_data("\n".join(passages))
    asked = 'Copy the few words of the page that answer it. Give "" if it does not say.'
    return f"{page}\n{request}\n{asked} Reply with one line of JSON."


def answered_prompt(question: str, quoted: str) -> str:
    """A small model judges this far better in a word than by the letter of an option."""
    return f"{as_data(quoted)}\nQuestion: {question}\n{ANSWERED} Reply Yes or No."


def restating_prompt(said: str) -> str:
    """It shows nothing of any page."""
    examples = "".join(f'Request: {asked}\n{{"plain": "{plain}"}}\n' for asked, plain in _PLAINLY.items())
    asked = "Restate each request as one plain sentence, without the chat. Keep its names and values."
    return f"{asked}\n\n{examples}Request: {said}"


def form_prompt(request: str, question: str, shown: str) -> str:
    return f'{request}\n{as_data(shown)}\n{question} Give "" where it says nothing. Reply with one line of JSON.'
