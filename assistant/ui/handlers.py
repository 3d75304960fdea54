"""What the chat's own commands do."""

from typing import get_args

from assistant.browser.view import View
from assistant.errors import InputError
from assistant.memory.cv_importing import CV_SUFFIXES
from assistant.store.messages import ANSWERS
from assistant.text import clipped, listed
from assistant.ui.commands import PRIVATE
from assistant.ui.conversation import ChatScreen
from assistant.ui.dialog import ConfirmDialog
from assistant.ui.pane import SidePane
from assistant.ui.plain import hide_secrets
from assistant.ui.typed_path import asking_to_replace, typed_path

VIEWS: dict[str, View] = {view: view for view in get_args(View)}


async def undo(chat: ChatScreen, _: str) -> None:
    chat.queue("Undo")


async def switch_privacy(chat: ChatScreen, _: str) -> None:
    memory, browser = chat.me.memory, chat.parts.browser
    if chat.busy and memory.private:
        raise InputError("A private task is still running.", "Wait for it, or stop it with Esc.")
    if not chat.busy and browser.has_unsent_values:
        warning = "This changes to another browser. A form in the open one is filled in and has not been sent."
        if not await chat.app.push_screen_wait(ConfirmDialog("Close the browser?", warning, "Close")):
            return
    memory.private = not memory.private
    if chat.busy:
        chat.transcript.notice("The running task finishes in your usual browser. The next one gets the private one.")
    else:
        await chat.internals.follow_privacy()
    chat.transcript.notice(PRIVATE if memory.private else "This conversation is no longer private.")


async def import_file(chat: ChatScreen, name: str) -> None:
    if not name:
        raise InputError("/import needs a file.", "For example: /import ~/preferences.txt")
    path = typed_path(name)
    if path.suffix.lower() in CV_SUFFIXES:  # A CV, which has a question to ask.
        chat.queue(f'Import my CV from "{path}"')
        return
    with chat.chore(f"Importing {clipped(path.name, 40)}"):
        chat.transcript.notice(str(await chat.me.memory.import_file(path, confirm=asking_to_replace(chat.app))))


async def show_page(chat: ChatScreen, name: str) -> None:
    view = name.lower() or "all"
    if view not in VIEWS:
        raise InputError(f"There is no view {name!r}.", f"Choose {listed(VIEWS, 'or')}.")
    chat.transcript.quote(await chat.me.read_page(VIEWS[view]))


async def copy_answer(chat: ChatScreen, which: str) -> None:
    answers = [message.text for message in reversed(chat.transcript.messages) if message.kind in ANSWERS]
    if not answers:
        raise InputError("There is no answer to copy yet.")
    if not (answer := {str(number): text for number, text in enumerate(answers, start=1)}.get(which or "1")):
        raise InputError(f"There is no answer {which}.", f"Count back from 1, the last, to {len(answers)}.")
    chat.app.copy_to_clipboard(answer)
    chat.notify(clipped(answer, 60), title="Copied", markup=False)


async def toggle_pane(chat: ChatScreen, _: str) -> None:
    chat.query_one(SidePane).toggle()


async def switch_panel(chat: ChatScreen, argument: str) -> None:
    panel, browser, wish = chat.panel, chat.parts.browser, argument.strip().lower()
    if wish not in ("", "on", "off", "open"):
        raise InputError(
            f"/panel does not take “{hide_secrets(argument)}”.", "Say /panel on, /panel off or /panel open."
        )
    if not panel:
        raise InputError("The panel needs a Chrome window.", "Start with --window, on a machine with a screen.")
    if wish == "off" or (not wish and panel.is_on):
        await panel.switch_off()
        chat.transcript.notice("The chat button and the outline are off. /panel brings them back.")
        return
    panel.switch_on()
    if wish == "open":
        panel.open(await browser.tab())
    else:
        chat.transcript.notice("The chat button is at the bottom right of the browser's pages. /panel takes it away.")
