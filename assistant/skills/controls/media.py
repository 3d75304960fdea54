"""Skills for video and audio."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from playwright.async_api import Error as PlaywrightError

from assistant.approval.intent import Intent
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.errors import StepError
from assistant.guard.perform import perform
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

Command = Literal["play", "pause", "mute", "unmute", "full_screen", "leave_full_screen"]
_FRAME_PATIENCE_S = 2
_SEEK_TOLERANCE_S = 1
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1, "": 1}


@dataclass(frozen=True)
class _State:
    kind: str
    paused: bool
    muted: bool
    position: float
    speed: float
    length: float | None
    full: bool

    def __str__(self) -> str:
        place = f"at {_clock(self.position)}" + (f" of {_clock(self.length)}" if self.length else "")
        extras = ["muted"] * self.muted + [f"at {self.speed:g}x"] * (self.speed != 1) + ["full screen"] * self.full
        return ", ".join([f"The {self.kind} is {'paused' if self.paused else 'playing'} {place}", *extras]) + "."


_OBEYED: dict[Command, Callable[[_State], bool]] = {
    "play": lambda state: not state.paused,
    "pause": lambda state: state.paused,
    "mute": lambda state: state.muted,
    "unmute": lambda state: not state.muted,
    "full_screen": lambda state: state.full,
    "leave_full_screen": lambda state: not state.full,
}


@skill(risk=Risk.ACTS, cues="play pause resume stop mute unmute sound full video audio", who=Who.ANY_AGENT)
async def control_media(task: Task, command: Command) -> Outcome:
    """Play, pause, mute or enlarge the page's video or audio."""
    return await _command(task, await _player(task), command, None, _OBEYED[command])


@skill(risk=Risk.ACTS, cues="seek skip jump rewind minute second", who=Who.ANY_AGENT)
async def seek(task: Task, time: str, way: Literal["to", "forward", "back"] = "to") -> Outcome:
    """Move the video or audio to a time such as 1:30, or by that much."""
    seconds, player = _seconds(time), await _player(task)
    await player.call("command", "load")
    state = _State(**await player.call("player"))
    wanted = {"to": seconds, "forward": state.position + seconds, "back": max(state.position - seconds, 0)}[way]
    if state.length is not None and wanted > state.length:
        raise StepError(f"The {state.kind} is only {_clock(state.length)} long.", "Give an earlier time.")

    def arrived(now: _State) -> bool:
        played_on = 0 if now.paused else 5 * now.speed
        return -_SEEK_TOLERANCE_S <= now.position - wanted <= _SEEK_TOLERANCE_S + played_on

    return await _command(task, player, "seek", wanted, arrived)


@skill(risk=Risk.ACTS, cues="speed faster slower", who=Who.ANY_AGENT)
async def set_speed(task: Task, speed: float) -> Outcome:
    """Set how fast the video or audio plays. Normal is 1."""
    if not 0.0625 <= speed <= 16:
        raise StepError(f"Browsers cannot play at {speed:g}x.", "Give a speed from 0.1 to 16.")
    return await _command(task, await _player(task), "speed", speed, lambda state: state.speed == speed)


async def _command(
    task: Task, player: Element, name: str, amount: float | None, obeyed: Callable[[_State], bool]
) -> Outcome:
    refusal = ""

    async def command() -> None:
        nonlocal refusal
        refusal = await player.call("command", name, amount)

    await perform(task, player.frame, Intent(f"Tell the player to {name.replace('_', ' ')}", "move"), command)
    state = _State(**await player.call("player"))
    if refusal or not obeyed(state):
        raise StepError(f"The player did not obey. {refusal or state}", "Try the player's own buttons.")
    return Outcome(str(state))


async def _player(task: Task) -> Element:
    found = []
    for frame in (await task.tab()).page.frames:
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(_FRAME_PATIENCE_S):
                found += [(p["rank"], Element(frame, p["id"], "The player")) for p in await call(frame, "players")]
    if not found:
        raise NotFoundError("This page has no video or audio.", "Open one first.")
    return max(found, key=lambda ranked: ranked[0])[1]


def _seconds(time: str) -> float:
    if re.fullmatch(r"\d+(:[0-5]\d){1,2}", time):
        return float(sum(int(part) * 60**place for place, part in enumerate(reversed(time.split(":")))))
    amount = r"(\d+(?:\.\d+)?) ?(?:([hms])[a-z]*)?"
    if not re.fullmatch(rf"{amount}(?:(?: and | ){amount}){{0,2}}", time.lower()):
        raise StepError(f"“{time}” is not a time.", "Give one like 1:30 or 90 seconds.")
    return sum(float(number) * _SECONDS_IN[unit] for number, unit in re.findall(amount, time.lower()))


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
