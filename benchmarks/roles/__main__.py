"""How well the tagger reads the labelled requests that it was not trained on.

usage: python -m benchmarks.roles [--train] [-v]
"""

import argparse
import time

from assistant.language.requests.roles import WEIGHTS, WORD, Reading, phrases_of, read, tagger_for
from benchmarks.roles.labelled import Labelled, requests


def measure(held_out: list[Labelled], verbose: bool) -> None:
    tagger = tagger_for()
    read("warm up", tagger)
    actions = whole = found = labelled = right = 0
    started = time.perf_counter()
    for request in held_out:
        reading = read(request.text, tagger)
        wanted = Reading(request.action, phrases_of(request.text, list(WORD.finditer(request.text)), request.roles))
        actions += reading.action is wanted.action
        is_right = (reading.action, reading.phrases) == (wanted.action, wanted.phrases)
        whole += is_right
        found, labelled = found + len(reading.phrases), labelled + len(wanted.phrases)
        right += len(set(reading.phrases) & set(wanted.phrases))
        if verbose and not is_right:
            print(request.text)
            for name, one, other in [("read", reading, wanted), ("labelled", wanted, reading)]:
                own = [f"[{each.role} {each.text}]" for each in one.phrases if each not in other.phrases]
                print(f"    {name}: {one.action}", *own)
    each_ms = 1000 * (time.perf_counter() - started) / len(held_out)
    print(f"{len(held_out)} requests, {each_ms:.0f} ms each: the action of {actions}, and all of {whole}")
    print(f"phrases: precision {right / found:.2f}, recall {right / labelled:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--train", action="store_true", help="first train it again, on the other requests")
    parser.add_argument("-v", "--verbose", action="store_true", help="show each request that is misread")
    arguments = parser.parse_args()
    if arguments.train:
        from benchmarks.roles.training import train

        train([request for request in requests() if not request.is_held_out], WEIGHTS)
    measure([request for request in requests() if request.is_held_out], arguments.verbose)
