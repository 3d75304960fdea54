"""With no way out of the machine everything works, and nothing so much as tries to leave."""

import shutil
import sys

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from tests.offline.errands import ELSEWHERE
from tests.support.sealed import HAS_IPV6, run_sealed

ERRANDS = [sys.executable, "-m", "tests.offline.errands"]


@pytest.fixture(autouse=True)
def set_up(monkeypatch, request):
    Embedder().fetch()
    Reranker().fetch()
    monkeypatch.chdir(request.config.rootpath)


def test_the_record_shows_a_lookup_and_a_connection_that_failed_in_silence(tmp_path):
    program = """if True:
        import contextlib, socket
        for host in ("updates.example.net", "203.0.113.7", "2001:db8::7"):
            with contextlib.suppress(OSError):
                socket.create_connection((host, 443))
    """
    ended = run_sealed([sys.executable, "-c", program], tmp_path)
    assert ended.code == 0, ended.output
    assert ended.reached_for == {"updates.example.net", "203.0.113.7", *(["2001:db8::7"] if HAS_IPV6 else [])}


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_with_only_loopback_everything_works_and_only_the_page_asked_for_is_looked_up(tmp_path, ollama):
    errands = ["demo", "memory_and_library", "browsing", "chat_model", "doctor"]
    settings = {"ASSISTANT_HEADLESS": "true", "ASSISTANT_MAX_MODEL_CALLS": "1", "ASSISTANT_REPLY_TOKENS": "20"}
    environment = ollama.environment | settings | {"HF_HUB_CACHE": HF_HUB_CACHE}  # Ollama's has another HOME.
    ended = run_sealed([*ERRANDS, *errands], tmp_path, environment=environment)
    assert ended.code == 0, ended.output
    assert ended.reached_for == {ELSEWHERE}
    assert ended.output.count("This machine is not connected to a network") == 3


@pytest.mark.slow
def test_a_browser_window_that_believes_it_is_online_contacts_nobody_of_its_own_accord(tmp_path):
    if not shutil.which("xvfb-run"):
        pytest.skip("There is no Xvfb to show a window on. ./run-tests installs it.")
    ended = run_sealed(["xvfb-run", "--auto-servernum", *ERRANDS, "browsing"], tmp_path, cable=True)
    assert ended.code == 0, ended.output
    assert ended.reached_for == {ELSEWHERE}
    assert ended.output.count("No site of that name was found") == 3


@pytest.mark.slow
def test_a_planned_task_ends_at_the_first_site_that_it_cannot_reach(tmp_path):
    ended = run_sealed([*ERRANDS, "planning"], tmp_path)
    assert ended.code == 0, ended.output
    assert "This machine is not connected to a network" in ended.output


@pytest.mark.slow
@pytest.mark.usefixtures("transcriber")
def test_speech_is_understood_and_nothing_is_looked_up(tmp_path):
    ended = run_sealed([*ERRANDS, "voice"], tmp_path)
    assert (ended.code, ended.reached_for) == (0, set()), ended.output
