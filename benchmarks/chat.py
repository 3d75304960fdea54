"""How quick the chat feels, measured from outside: the real command, on a pseudo-terminal.

python benchmarks/chat.py
"""

from __future__ import annotations

import fcntl
import os
import pty
import select
import socket
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from common import serve

from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.store.conversations import Conversations
from assistant.store.messages import Message

EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("What shall I do?")
Empty().run()
"""
CHAT = ("-m", "assistant", "chat", "--headless", "--model")
FORM = "<form method=post><label>Phone <input type=tel name=phone></label><button>Send</button>"
LETTERS = cycle("αβγδεζηθικλμνξοπρστυφχψω")  # Nothing else on the screen is Greek.
PATIENCE_SECONDS = 120


@dataclass
class Terminal:
    handle: int
    process: subprocess.Popen[bytes]
    shown: bytes = b""

    def send(self, keys: str) -> None:
        os.write(self.handle, keys.encode())

    def until(self, text: str, since: int = 0) -> None:
        while text.encode() not in self.shown[since:]:
            if not select.select([self.handle], [], [], PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"The chat never showed {text!r}.")
            self.shown += os.read(self.handle, 1 << 16)

    def time(self, keys: str, text: str) -> float:
        since, start = len(self.shown), time.perf_counter()
        self.send(keys)
        self.until(text, since)
        return time.perf_counter() - start

    def echoes(self, *, seconds: float = 0, until: str = "") -> list[float]:
        """Type ten letters a second, and time each until it is drawn."""
        since, start, waits = len(self.shown), time.monotonic(), []
        while time.monotonic() < start + seconds or until.encode() not in self.shown[since:]:
            if time.monotonic() > start + PATIENCE_SECONDS:
                raise TimeoutError(f"The chat never showed {until!r}.")
            letter = next(LETTERS)
            waits.append(self.time(f"\x7f{letter}", letter))
            time.sleep(0.1)
        self.send("\x7f")
        return waits

    def cpu(self) -> float:
        """Seconds on a processor so far, of the thread that draws. Only Linux tells."""
        stat = Path(f"/proc/{self.process.pid}/schedstat")
        return int(stat.read_text().split()[0]) / 1e9 if stat.exists() else float("nan")


@contextmanager
def started(*arguments: str) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with subprocess.Popen([sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        try:
            yield Terminal(ours, process)
        finally:
            process.terminate()
            with suppress(OSError):
                while os.read(ours, 1 << 16):
                    pass
            os.close(ours)


def first_frame(*arguments: str) -> tuple[float, float]:
    start = time.perf_counter()
    with started(*arguments) as terminal:
        terminal.until("shall I do?")  # The cursor splits off the first letter.
        taken = time.perf_counter() - start, terminal.cpu()
        terminal.process.kill()
    return taken


def compare_first_frames() -> None:
    rounds = [(first_frame("-c", EMPTY), first_frame(*CHAT, "none")) for _ in range(5)]
    for place, clock in enumerate(("wall", "CPU")):
        empty, chat = (statistics.median(times[place] for times in app) for app in zip(*rounds, strict=True))
        print(f"First frame, {clock}: {chat * 1000:.0f} ms; an empty app, {empty * 1000:.0f} ms; {chat / empty:.2f}x")


def report(when: str, terminal: Terminal, *, seconds: float = 0, until: str = "") -> None:
    before = terminal.cpu()
    waits = terminal.echoes(seconds=seconds, until=until)
    print(
        f"Typing {when}: median {statistics.median(waits) * 1000:.0f} ms, worst {max(waits) * 1000:.0f} ms,"
        f" {sum(wait > 0.1 for wait in waits)} of {len(waits)} over 100 ms;"
        f" CPU {(terminal.cpu() - before) / len(waits) * 1000:.1f} ms a key"
    )


def type_throughout() -> None:
    with serve({"form": FORM}) as site, started(*CHAT, "none") as terminal:
        terminal.until("shall I do?")
        report("while it starts", terminal, until="no model")
        report("in a new conversation", terminal, seconds=2)
        terminal.time("\x12", "the long one")
        print(f"Resuming 2,000 messages: {terminal.time(chr(13), 'Answer 499') * 1000:.0f} ms")
        time.sleep(1)
        report("after 2,000 messages", terminal, seconds=2)
        for when, request, seconds in (
            ("it remembers", "remember that I sit by the aisle. Remember that I never sit at the back", 0),
            ("the browser starts and a form is filled", f"go to {site.url('form')} and fill in the form", 0),
            ("the memory's models load", "what do you know about where I sit?", 15),
        ):
            terminal.time("\x0e", "Things to try")
            terminal.send(f"{request}\r")
            report(f"while {when}", terminal, seconds=seconds, until="model call")


def stop_a_model_call() -> None:
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE_SECONDS)
        os.environ["ASSISTANT_ENDPOINT"] = f"http://127.0.0.1:{silent.getsockname()[1]}/v1"
        with started(*CHAT, "silent", "hello there") as terminal:
            terminal.until("›")
            terminal.until("F5 pauses")
            with closing(silent.accept()[0]):
                time.sleep(1)
                print(f"Esc while a model is silent: {terminal.time(chr(27), 'Stopped') * 1000:.0f} ms")


def store_a_long_conversation(profile: Profile) -> None:
    with closing(open_ledger(profile.database)) as database:
        database.rows("PRAGMA synchronous = OFF")
        for number in range(500):
            for message in (
                Message("request", f"the long one, part {number}"),
                Message("step", "Go to the page", "Opened it.", state="ok"),
                Message("answer" if number % 2 else "reply", f"Answer {number}, with **some** words."),
                Message("closing", "0.1 s", state="done"),
            ):
                Conversations(database).keep("long", message)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"ASSISTANT_HOME": home, "TERM": "xterm-256color"}
        profile = Profile.open()
        (profile.folder / "welcomed").touch()
        store_a_long_conversation(profile)
        compare_first_frames()
        type_throughout()
        stop_a_model_call()


if __name__ == "__main__":
    main()
