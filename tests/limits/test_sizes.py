import os
import re
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from assistant import user_files
from assistant.bench import task_file
from assistant.errors import InputError
from assistant.forms.pdf import reading as pdf_forms
from assistant.language.facts import statements
from assistant.language.requests import steps
from assistant.memory import cv_importing, documents
from assistant.memory.files import findings, importing
from assistant.models import audio
from assistant.planner import step_file
from assistant.planner.guides import formats, lookup
from assistant.planner.steps import repeats
from assistant.reading import files as reading
from assistant.reading import word
from assistant.server.http import entrance, queue
from assistant.server.mcp import lines
from assistant.skills.library import saving
from assistant.text import LONGEST_REQUEST
from assistant.upkeep import restore
from assistant.user_files import MB, size_in_words
from tests.limits.samples import KINDS, place_for
from tests.support.manual import section

ROOT = Path(__file__).parents[2]
READERS = {name: read for name, (_, read) in KINDS.items()} | {
    "form.pdf": pdf_forms.read_form,
    "request.wav": audio.read,
    "backup.zip": lambda path: restore.restore(path, "copy"),
    "cv.docx": lambda path: documents.Documents(path.parent / "kept").keep("cv", path),
}
posix = pytest.mark.skipif(os.name != "posix", reason="It has no such files.")


def of_a_page(name):
    script = (ROOT / "assistant/browser/js/snapshot.js").read_text(encoding="utf-8")
    return int(re.search(rf"{name} = ([\d_]+)", script)[1])


def test_the_manual_states_the_limits_that_hold():
    rows = re.findall(r"^\| (.+?) \| (\d.*?) \|", section("troubleshooting.md", "Size limits"), re.M)
    assert dict(rows) == {
        "A request": f"{LONGEST_REQUEST:,} characters",
        "A line of direct steps": f"{steps.MOST_STEPS_IN_A_LINE} steps, {steps.MOST_WORDS_IN_A_LINE:,} words",
        "A repeat": f"{repeats.MOST_ROUNDS} rounds",
        "One memory": f"{statements.MOST_CHARACTERS:,} characters",
        "A recording": f"{audio.LONGEST_S} seconds",
        "A step file": size_in_words(step_file.MOST_BYTES),
        "`config.toml`, a routine, a prompt": size_in_words(user_files.MOST_TYPED_BYTES),
        "A site guide, an action file": size_in_words(formats.MOST_BYTES),
        "Fetching a site guide": f"{lookup.PATIENCE_S} seconds",
        "A file of memories": f"{findings.MOST_ENTRIES:,} entries, {size_in_words(importing.MOST_BYTES)}",
        "The same, unless it is vCard": f"{importing.MOST_CHARACTERS:,} characters",
        "A benchmark's task file": size_in_words(task_file.MOST_BYTES),
        "A kept document": f"{documents.MOST_MEGABYTES} MB",
        "A library file": f"{reading.MOST_MEGABYTES} MB, {reading.MOST_CHARACTERS:,} characters",
        "The same, as PDF": f"{reading.MOST_PAGES:,} pages",
        "The same, as Word": f"{word.MOST_UNPACKED_MEGABYTES} MB unpacked, {word.MOST_TAGS:,} XML tags",
        "A CV": f"{cv_importing.MOST_CHARACTERS:,} characters",
        "A folder for the library": f"{saving._MOST_FILES} files",
        "A PDF form": (
            f"{size_in_words(pdf_forms.MOST_BYTES)}, {pdf_forms.MOST_PAGES} pages, {pdf_forms.MOST_FIELDS:,} fields"
        ),
        "A backup, unpacked": f"{size_in_words(restore.ANY_GROWTH_BELOW)}, or {restore.MOST_GROWTH} times its size",
        "A page": f"{of_a_page('MOST_ELEMENTS'):,} elements, {of_a_page('MOST_CHARACTERS'):,} characters",
        "An HTTP body": f"{entrance.LARGEST_BODY:,} bytes",
        "HTTP tasks at once": f"{queue.MOST_TASKS}",
        "An MCP message": size_in_words(lines.MOST_BYTES),
    }


@pytest.mark.parametrize("name", READERS)
def test_a_huge_file_is_refused_by_name(name, tmp_path):
    with (path := place_for(name, tmp_path)).open("wb") as file:
        file.truncate(200 * MB)
    with pytest.raises(InputError, match=rf"{path.name}.* (over \d+ [kM]B|damaged)"):
        READERS[name](path)


@posix
@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to("/dev/zero")])
@pytest.mark.parametrize("name", READERS)
def test_a_pipe_a_folder_or_an_endless_device_is_refused(name, make, tmp_path):
    make(path := place_for(name, tmp_path))
    if name == "cv.docx" and path.is_dir():
        pytest.skip("A folder's size depends on the file system.")
    with pytest.raises(InputError, match=path.name):
        READERS[name](path)


@posix
def test_steps_can_be_piped_in():
    source, sink = os.pipe()
    os.write(sink, b"go back\n")
    closing = threading.Timer(0.1, os.close, [sink])
    closing.start()
    assert step_file.read_steps(Path(f"/dev/fd/{source}")) == "go back"
    os.close(source)


@pytest.mark.parametrize(
    ("name", "piece", "megabytes", "refusal"),
    [("a.docx", b" ", 201, "unpacks to over"), ("a.docx", b"<p/>", 16, "tags"), ("a.zip", b" ", 501, "times its size")],
)
@pytest.mark.slow
def test_a_small_archive_that_unpacks_to_a_great_deal_is_refused(name, piece, megabytes, refusal, tmp_path, home):
    archive = zipfile.ZipFile(path := tmp_path / name, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("word/document.xml", "w") as part:
        for _ in range(megabytes):
            part.write(piece * (MB // len(piece)))
    with pytest.raises(InputError, match=refusal):
        reading.read(path) if name == "a.docx" else restore.restore(path, "copy")
    assert not home.exists()


async def test_a_guide_that_never_ends_is_cut_off(monkeypatch):
    class Endless(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            with suppress(ConnectionError):
                while True:
                    self.wfile.write(b"[" * 65536)

    monkeypatch.setattr(lookup, "PATIENCE_S", 60)
    with ThreadingHTTPServer(("127.0.0.1", 0), Endless) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(InputError, match="is over 256 kB"):
            await lookup.find_guide(f"http://127.0.0.1:{server.server_port}/agents.json")


@pytest.mark.slow
async def test_a_huge_page_is_refused_and_the_next_one_is_read(me, site):
    many = f"<div hidden>{'<br>' * of_a_page('MOST_ELEMENTS')}</div>"
    refused = await me.run("read the page", url=site.page(many))
    assert (refused.status, "too large to read" in refused.answer) == ("failed", True)
    assert "Small" in (await me.run("read the page", url=site.page("<p>Small</p>"))).answer


async def test_a_request_past_the_limit_does_nothing(me, site):
    result = await me.run(f"go to {site.page('Hi')}".ljust(LONGEST_REQUEST + 1))
    assert result.status == "failed"
    assert not site.arrivals


@pytest.mark.parametrize("piece", ["click a 2 times then ", "repeat 2 times: ", "click a until b appears and "])
@pytest.mark.parametrize("count", [30, 140])
def test_repeats_within_repeats_do_not_multiply_the_work(piece, count, monkeypatch):
    tries, wordings = [], steps.wordings()

    def counting():
        tries.append(1)
        assert len(tries) < 10_000
        return wordings

    monkeypatch.setattr(steps, "wordings", counting)
    steps.parse(piece * count + "go back")
    assert tries
