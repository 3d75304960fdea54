"""The commands that hold a task back, and let it go again."""

from assistant.errors import InputError
from assistant.task.steering import Pace
from assistant.ui.conversation import ChatScreen


async def pause(chat: ChatScreen, _: str) -> None:
    steering = chat.parts.steering
    if steering.paused:
        steering.go_on()
    elif chat.busy:
        steering.pause()
    else:
        raise InputError("No task is running.", "/step makes the next one wait before each step.")


async def step_by_step(chat: ChatScreen, _: str) -> None:
    _switch(chat, "step", "Tasks now wait before each step. F5 runs the next one, and /step ends this.")


async def slowly(chat: ChatScreen, _: str) -> None:
    _switch(chat, "slow", "Tasks now go slowly. /slow ends this.")


async def take_over(chat: ChatScreen, _: str) -> None:
    browser, steering = chat.parts.browser, chat.parts.steering
    if steering.taken_over:
        steering.go_on()
        return
    if not browser.has_window:
        raise InputError("The browser has no window to take over.", "Start with --window, on a machine with a screen.")
    if chat.busy:
        steering.take_over()
    else:
        chat.transcript.notice("The browser is yours. The next task starts where you leave it.")
    await browser.switch_to(await browser.tab())


async def queue(chat: ChatScreen, request: str) -> None:
    if not request:
        raise InputError("/queue needs a request.", "For example: /queue go to example.com")
    chat.queue(request)


def _switch(chat: ChatScreen, pace: Pace, news: str) -> None:
    steering = chat.parts.steering
    if steering.pace == "step" and not steering.taken_over:
        steering.go_on()
    steering.pace = "full" if steering.pace == pace else pace
    chat.transcript.notice(news if steering.pace == pace else "Tasks go at full speed again.")
