"""The replies that a scripted model can give."""

import re

GIVE_UP = {"give_up": "No way"}


def plan(*steps, expect=""):
    return {"steps": [{"do": step, "expect": expect if step is steps[-1] else ""} for step in steps]}


def answer(*evidence, **more):
    return {"answer": "It is done.", "evidence": list(evidence), **more}


def moves(*actions, done=1, note=""):
    return {"actions": list(actions), "steps_done": done, "note": note}


def click_after(*texts, **more):
    def choose(prompt):
        refs = [int(re.findall(rf"{text}[^\[\n]*\[(\d+) ", prompt)[-1]) for text in texts]
        return moves(*({"action": "click", "target": ref} for ref in refs), **more)

    return choose
