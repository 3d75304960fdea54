"""The replies that a scripted model can give."""

import re

from tests.support.scripted import Pick

GIVE_UP = {"give_up": "No way"}
CHAT = Pick("Reply without using any website")


def steps(*wordings, done=True):
    return moves(*({"action": "step", "words": words} for words in wordings), done=done)


def answer(*evidence):
    return {"answer": "It is done.", "evidence": list(evidence)}


def moves(*actions, done=True, note=""):
    return {"actions": list(actions), "done": done, "note": note}


def click_after(*texts, **more):
    def choose(prompt):
        refs = [int(re.findall(rf"{text}[^\[\n]*\[(\d+) ", prompt)[-1]) for text in texts]
        return moves(*({"action": "click", "target": ref} for ref in refs), **more)

    return choose
