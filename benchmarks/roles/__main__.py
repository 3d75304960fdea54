"""How well the tagger reads the labelled requests that it was not trained on.

usage: python -m benchmarks.roles [--train] [-v]
"""

import argparse
import time

from assistant.language.requests.parting import requests_in
from assistant.language.requests.roles import WEIGHTS, WORD, phrases_of, read, tagger_for
from benchmarks.roles.labelled import Labelled, requests


def measure(held_out: list[Labelled], verbose: bool) -> None:
    tagger = tagger_for()
    for name, own in [("one request", [1]), ("several", [2, 3, 4])]:
        texts = [request for request in held_out if request.count in own]
        right = sum(len(requests_in(request.text, tagger)) == request.count for request in texts)
        print(f"{len(texts)} texts with {name}: {right} parted rightly")
    singles = [request for request in held_out if request.count == 1]
    labels = whole = found = labelled = right = 0
    started = time.perf_counter()
    for request in singles:
        reading = read(request.text, tagger)
        own = (reading.click or reading.action, reading.phrases)
        wanted = (request.label, phrases_of(request.text, list(WORD.finditer(request.text)), request.roles))
        labels, whole = labels + (own[0] is wanted[0]), whole + (own == wanted)
        found, labelled = found + len(own[1]), labelled + len(wanted[1])
        right += len(set(own[1]) & set(wanted[1]))
        if verbose and own != wanted:
            print(request.text)
            for name, (label, phrases), (_, others) in [("read", own, wanted), ("labelled", wanted, own)]:
                print(f"    {name}: {label}", *(f"[{one.role} {one.text}]" for one in phrases if one not in others))
    each_ms = 1000 * (time.perf_counter() - started) / len(singles)
    print(f"{len(singles)} requests, {each_ms:.0f} ms each: the label of {labels}, and all of {whole}")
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
