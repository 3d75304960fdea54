"""The benchmarks with a real small model, which is fetched and put into Ollama on first use.

usage: python -m benchmarks.model [--reuse] [--model NAME] {bench,apps,tasks,choices} [ITS ARGUMENTS]

Each prompt and its reply is added to .tools/replies.jsonl. With --reuse, a prompt that is already there costs no time.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from statistics import median

from assistant.models.ollama_server import OllamaServer
from benchmarks.model import choices, smollm3
from benchmarks.model.replies import KeptReplies

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools"
COMMANDS = {
    "bench": ["-m", "assistant", "bench", "--headless"],
    "apps": ["-m", "benchmarks.apps", "--round", "first"],
    "tasks": [str(ROOT / "benchmarks" / "tasks.py")],
}


def summarise(home: Path) -> None:
    for file in home.rglob("results.json"):
        tasks = json.loads(file.read_text(encoding="utf-8"))["tasks"]
        false = [task["task_id"] for task in tasks if task["status"] == "done" and task["verdict"] != "passed"]
        medians = (median(task[cost] for task in tasks) for cost in ("model_calls", "prompt_tokens", "reply_tokens"))
        print("The median task took {:g} calls, {:g} prompt tokens and {:g} reply tokens.".format(*medians))
        print(f"Falsely done: {', '.join(false) or 'none'}.")


async def main(given: argparse.Namespace, rest: list[str], scratch: Path) -> int:
    host = os.environ.get("OLLAMA_HOST", "127.0.0.1:11434")
    async with OllamaServer(host) as server:
        await server.ensure_running()
        if given.model == smollm3.NAME and not await server.facts(smollm3.NAME):
            smollm3.install(scratch / "weights")
        with KeptReplies(host, TOOLS / "replies.jsonl", reuse=given.reuse) as kept:
            threading.Thread(target=kept.serve_forever, daemon=True).start()
            os.environ |= {"ASSISTANT_OLLAMA_HOST": kept.host, "ASSISTANT_HOME": str(scratch / "home")}
            code = 0
            if given.benchmark == "choices":
                await choices.measure(given.model, scratch / "home")
            else:
                command = [sys.executable, *COMMANDS[given.benchmark], "--model", given.model, *rest]
                code = await asyncio.to_thread(subprocess.call, command, cwd=ROOT)
            summarise(scratch / "home")
            print(f"{kept.asked} prompts, of which {kept.reused} had been answered before.")
            return code


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=[*COMMANDS, "choices"])
    parser.add_argument("--model", default=smollm3.NAME, help="another model that Ollama already has")
    parser.add_argument("--reuse", action="store_true", help="answer a known prompt as it was answered before")
    arguments, others = parser.parse_known_args()
    TOOLS.mkdir(exist_ok=True)
    os.environ["PATH"] = os.pathsep.join([str(TOOLS / "ollama" / "bin"), os.environ["PATH"]])
    with tempfile.TemporaryDirectory(dir=TOOLS) as folder:
        sys.exit(asyncio.run(main(arguments, others, Path(folder))))
