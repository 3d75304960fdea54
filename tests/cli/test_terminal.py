"""Reviews and questions, answered on a real pseudo-terminal."""

import os
import subprocess
import sys

import pytest

from assistant.cli.terminal import Terminal
from assistant.events import Review

PROGRAM = """
import asyncio
from assistant.cli.terminal import Terminal
from assistant.events import Blank, Question, Review

terminal = Terminal(may_ask=True, always=False, aside=False)
review = Review(site="shop.test", action="Click Send", destinations=("shop.test",))
blanks = (Blank(name="Seat", choices=("Aisle", "Window")), Blank(name="PIN", secret=True))
question = Question(text="Who?", blanks=blanks)
try:
    print(asyncio.run(terminal.{call}))
except KeyboardInterrupt:
    print("interrupted")
"""


def converse(call, *turns, typed_ahead=""):
    """Wait for each turn's prompt and type its keys. Gives the call's result, and what the screen showed."""
    keyboard, terminal = pytest.importorskip("pty").openpty()
    os.write(keyboard, typed_ahead.encode())
    program = [sys.executable, "-c", PROGRAM.format(call=call)]
    with subprocess.Popen(program, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, text=True) as process:
        try:
            screen = b""
            for prompt, keys in turns:
                while prompt.encode() not in screen:
                    screen += os.read(keyboard, 4096)
                os.write(keyboard, keys.encode())
            result = process.stdout.read().strip()
            return result, (screen + os.read(keyboard, 65536)).decode()
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)


@pytest.mark.parametrize(
    ("keys", "result"),
    [("y\r", "True"), ("\r", "False"), ("yes but\r", "False"), ("\x04", "False"), ("\x03", "interrupted")],
)
def test_only_a_plain_yes_approves(keys, result):
    answer, screen = converse("approve(review)", ("[y/N]", keys))
    assert answer == result
    assert "Click Send on shop.test" in screen


def test_a_yes_typed_before_the_review_appeared_does_not_count():
    assert converse("approve(review)", ("[y/N]", "\r"), typed_ahead="y\r")[0] == "False"


def test_a_choice_is_picked_by_number_and_a_secret_is_not_shown():
    answer, screen = converse("ask(question)", ("Seat:", "2\r"), ("PIN:", "hunter2\r"))
    assert answer == str({"Seat": "Window", "PIN": "hunter2"})
    assert "hunter2" not in screen


@pytest.mark.parametrize(
    ("always", "stakes", "approved"),
    [(True, "send", True), (True, "payment", False), (True, "deletion", False), (False, "send", False)],
)
async def test_unattended_reviews_are_printed_and_never_pay_or_delete(always, stakes, approved, capsys):
    review = Review(site="shop.test", action="Click Go", destinations=("shop.test",), stakes=stakes)
    assert await Terminal(may_ask=True, always=always, aside=False).approve(review) is approved
    assert str(review) in capsys.readouterr().out
