"""The reranker's own process, given the model's folder. It ends when its standard input closes.

Each line is JSON. It first writes null, or why the model cannot be loaded. Then it answers each list of
[query, passage] pairs with a list of scores.
"""

import json
import os
import sys
import threading
from queue import SimpleQueue
from typing import TextIO


def main(folder: str) -> None:
    requests: SimpleQueue[str] = SimpleQueue()
    replies = _take_over(sys.stdout, "w")
    threading.Thread(target=_listen, args=(_take_over(sys.stdin, "r"), requests), daemon=True).start()

    def reply(answer: object) -> None:
        print(json.dumps(answer), file=replies, flush=True)

    try:
        from sentence_transformers import CrossEncoder

        model = CrossEncoder(folder, local_files_only=True)
    except Exception as error:  # noqa: BLE001  # torch, tokenizers and safetensors share no narrower class.
        reply(str(error) or type(error).__name__)
        return
    reply(None)
    while True:
        reply(model.predict(json.loads(requests.get()), show_progress_bar=False).tolist())


def _take_over(stream: TextIO, mode: str) -> TextIO:
    """A private copy of a standard stream, so that nothing a library prints can be taken for a reply."""
    private = os.dup(stream.fileno())
    os.dup2(os.open(os.devnull, os.O_RDWR), stream.fileno())
    return os.fdopen(private, mode, encoding="utf-8")  # type: ignore[return-value]


def _listen(lines: TextIO, requests: SimpleQueue[str]) -> None:
    """On a thread, so that the assistant's end is noticed even in the seconds that loading takes."""
    for line in lines:
        requests.put(line)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
