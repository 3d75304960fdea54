"""What a user does inside the sealed namespace. Each argument names one of these functions."""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from assistant import Assistant
from assistant.demo import practice_sites
from assistant.models import audio
from assistant.models.speech import Transcriber
from assistant.paths import home_folder
from tests.support.inside import parts_in
from tests.support.judgement import steps
from tests.support.ollama import RunningOllama
from tests.support.scripted import ScriptedModel
from tests.support.sealed import SITE
from tests.support.terminal import terminal
from tests.support.voice import MODEL

ELSEWHERE = "news.example.org"


async def yes(review):
    return True


async def done(me, request, **where):
    result = await me.run(request, **where)
    assert result.status == "done", result.answer
    return result.answer


async def demo():
    with terminal("demo", "--headless", "--offline", "--model", "none") as screen:
        screen.until_seen("/signup")
        opening = screen.sees
        assert "@" in screen.request("What is my email?")
        signup = re.search(r"Go to \S+/signup", opening)[0]
        assert "Filled" in screen.request(f"{signup} and fill in the form")
        screen.quit()


async def doctor():
    line = [sys.executable, "-m", "assistant", "doctor", "--offline", "--json", "--model", RunningOllama.model]
    findings = json.loads(subprocess.run(line, capture_output=True).stdout)
    well = {finding["part"] for finding in findings if finding["ok"]}
    assert well >= {"Settings", "Profile", "Ledger", "Library", "Browser", "Memory", "Index", "Chat model"}, findings


async def memory_and_library():
    notes = Path(home_folder(), "boiler.txt")
    async with Assistant.open(model="none") as me:
        for fact in ("I prefer aisle seats", "My dog is called Biscuit"):
            await me.memory.remember(fact)
        reranker = parts_in(me).reranker
        window, dog = reranker.score("Where do I sit?", ["I sit by the window.", "The dog barks."])
        assert window > dog
        assert "Biscuit" in (await me.memory.search("pet", limit=1))[0].text  # Only its meaning can find it.
        notes.write_text("To relight the boiler, hold the red button for ten seconds.")
        await done(me, f"Add {notes} to my library")
        assert "red button" in await done(me, "How do I relight the boiler?")


async def browsing():
    with practice_sites(port=0) as sites:
        address = sites.url.replace("127.0.0.1", SITE)
        async with Assistant.open(model="none", approve=yes) as me:
            await me.memory.remember("My name is Ines Valcourt and my email is ines@example.org")
            await me.run("Fill in the form", url=f"{address}/signup")
            assert "ines@example.org" in await me.read_page("fields")
            await done(me, f"Go to {address}/wiki/gannet-rock-lighthouse")
            assert "1871" in await done(me, "When was the lighthouse first lit?")

            # Chrome has services of its own for what a person types: spelling, and leaked passwords.
            await me.page.locator("body").evaluate(
                "(body, form) => body.innerHTML = form",
                '<form method="post" action="/books"><input name="user"><input type="password"><textarea></textarea><button>Send</button>',
            )
            for field in await me.page.locator("input, textarea").all():
                await field.press_sequentially("mispelt wrds")
            async with me.page.expect_navigation():
                await me.page.click("button")

            for _ in range(3):  # Each failure leaves an error page, which must not hold up the next.
                print((await me.run(f"Go to {ELSEWHERE}")).answer)
            await done(me, f"Go to {address}/books")


async def chat_model():
    async with Assistant.open(model=RunningOllama.model) as me:
        result = await me.run("Tell me a joke")
        assert result.model_calls and result.prompt_tokens, result.answer


async def voice():
    recording = Path(home_folder(), "request.wav")
    recording.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", recording, "Go back to the first page"], check=True)
    assert "page" in Transcriber(MODEL).transcribe(audio.read(recording)).lower()


async def planning():
    """A model that is told of the failure would try other ways, each costing a call."""
    with ScriptedModel() as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        os.environ["ASSISTANT_OLLAMA_HOST"] = model.host
        model.script(steps(f"Go to {ELSEWHERE}", "Click Harbour"))
        async with Assistant.open(model=model.model, headless=True) as me:
            result = await me.run(f"Find me the harbour story that {ELSEWHERE} has")
        assert (result.status, len(model.prompts), model.faults) == ("failed", 1, []), result
        print(result.answer)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        asyncio.run(globals()[name]())
