"""Skills that keep, list, import and forget the user's named documents. No model may use them."""

import asyncio
import os
import re
from pathlib import Path

from assistant.errors import InputError, NeedsInputError, StepError
from assistant.events import Blank
from assistant.guard.erasing import choice_to_forget
from assistant.guard.user_paths import named_file
from assistant.memory.cv_importing import RECORDS, keep_confirmed, proposals_from, question_about
from assistant.memory.documents import Document, Documents
from assistant.store.history import erase_from_history
from assistant.task.policy import OnlyUser, Risk
from assistant.task.remembering import announce
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import counted

_PATH_STARTS = re.compile(r"(?<![^\s\"“'(])(?:file:|~?/|\.\.?/|[A-Za-z]:\\)")
_PATH_ENDS = re.compile(r"\.\w{2,5}\b")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("have a document kept"))
async def remember_document(task: Task, name: str, file: str = "") -> Outcome:
    """Keep a private copy of a file under a name, such as "CV", for the forms that ask for it."""
    task.parts.memory.require_keeping()
    source = dropped_file(task, file) if file else await _file_at_hand(task, name)
    earlier = documents_of(task).named(name)
    kept = await asyncio.to_thread(documents_of(task).keep, name, source)
    said = f"I keep a copy of {described(kept.path)} as your {kept.title}"
    said += f", in place of {earlier.path.name}." if earlier else "."
    if kept.name != "cv" or not task.authority.ask:
        return Outcome(said)
    try:
        return Outcome(f"{said} {await _import(task, kept.path)}")
    except InputError as error:  # It is still good for uploading.
        return Outcome(f"{said} {error}")


@skill(risk=Risk.READS, cues="", who=OnlyUser("list their documents"))
async def list_documents(task: Task) -> Outcome:
    """Say which documents are kept."""
    lines = [f"- {document.title}: {described(document.path)}" for document in documents_of(task).all()]
    return Outcome("\n".join(lines) or "I keep no documents. Say “remember ~/cv.pdf as my CV”.")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("erase a document"))
async def forget_document(task: Task, name: str) -> Outcome:
    """Erase the copy of a document for good. The user confirms it first."""
    document = document_named(task, name)
    question = f"Erase my copy of your {document.title}, {document.path.name}?"
    if not await choice_to_forget(task, question, f"Ask in the chat, or delete {document.path.parent}."):
        return Outcome("Nothing was forgotten.")
    await asyncio.to_thread(_erase, task, document)
    records = " Jobs and education that you confirmed stay in /memory." if document.name == "cv" else ""
    return Outcome(f"Forgotten. Your own file is untouched.{records}")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("import a CV"))
async def import_cv(task: Task, file: str = "") -> Outcome:
    """Propose the jobs and education in a CV, and remember those that the user confirms."""
    task.parts.memory.require_keeping()
    if file:
        path = dropped_file(task, file)
    else:
        path = kept.path if (kept := documents_of(task).named("CV")) else await _file_at_hand(task, "CV")
    return Outcome(await _import(task, path))


def documents_of(task: Task) -> Documents:
    return Documents(task.parts.profile.documents)


def document_named(task: Task, name: str) -> Document:
    if document := documents_of(task).named(name):
        return document
    name = re.sub(r"(?i)^my ", "", name)
    raise StepError(f"I keep no document called “{name}”.", f"Say “remember ~/file.pdf as my {name}”.")


def dropped_file(task: Task, text: str) -> Path:
    """A terminal quotes the path of a file that is dropped on it, or puts a backslash before each space."""
    name = text.strip().strip("'\"")
    # On Windows a backslash separates folders, as in C:\Letters\(old).
    return named_file(task, name if os.name == "nt" else re.sub(r"\\([ ()&',\[\]])", r"\1", name))


def described(path: Path) -> str:
    size = path.stat().st_size
    if size < 1000:
        return f"{path.name} ({counted(size, 'byte')})"
    return f"{path.name} ({size / 1e3:.1f} kB)" if size < 1e6 else f"{path.name} ({size / 1e6:.1f} MB)"


async def _import(task: Task, path: Path) -> str:
    memory = task.parts.memory
    proposals = await asyncio.to_thread(proposals_from, path, await memory.all())
    if not proposals:
        return "I knew its jobs and education already."
    if not task.authority.ask:
        raise NeedsInputError("\n".join(["I read this, and need your yes:", *proposals, "Import it in the chat."]))
    if not (confirmed := (await task.ask(*question_about(path, proposals))).get(RECORDS)):
        return "I have remembered none of its jobs or education."
    changes, summary = await keep_confirmed(memory, path, confirmed)
    for change in filter(None, changes):
        announce(task, change)
    return summary


async def _file_at_hand(task: Task, name: str) -> Path:
    """ "This file" is the one just downloaded or spoken of, else the one in the tab. Failing those, ask."""
    texts = [done_step.outcome for done_step in reversed(task.done_steps)]
    texts += [text for request, answer in list(task.conversation.exchanges)[-1:] for text in (answer, request)]
    tab = task.browser.current
    for text in [*texts, tab.page.url if tab else ""]:
        if len(files := _files_in(task, text)) == 1 and not _is_kept(task, path := files.pop()):
            return path
    blank = Blank(name="File")
    if answer := (await task.ask(f"Which file is your {name}? Type its path, or drop it here.", blank)).get(blank.name):
        return dropped_file(task, answer)
    raise NeedsInputError("I don't know which file you mean.", f"Say “remember ~/file.pdf as my {name}”.")


def _files_in(task: Task, text: str) -> set[Path]:
    """An answer may quote a page, so it can point only into the downloads. Any other path must be the user's."""
    tab = task.browser.current
    is_own = text in (*(request for request, _ in task.conversation.exchanges), tab and tab.page.url)
    found = set()
    for start in _PATH_STARTS.finditer(text):
        for end in _PATH_ENDS.finditer(text, start.end(), start.end() + 300):
            try:
                found.add(dropped_file(task, text[start.start() : end.end()]))
            except (StepError, OSError):
                continue
    return {path for path in found if is_own or path.is_relative_to(task.browser.downloads.resolve())}


def _is_kept(task: Task, path: Path) -> bool:
    """A file that has just been given one name is not meant by the next."""
    return any(document.path.name == path.name for document in documents_of(task).all())


def _erase(task: Task, document: Document) -> None:
    documents_of(task).forget(document)
    with task.parts.database.erasing() as connection:
        # A bookmark may well end in "cv.pdf" by chance.
        erase_from_history(connection, [document.path.name], from_saved=[])
