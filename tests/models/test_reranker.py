"""The reranker's process can die or be left behind, and nothing hangs or lingers."""

import subprocess
import sys

import pytest

from assistant.errors import ModelError
from assistant.models import hub, reranker_worker
from assistant.models.reranker import Reranker, _Worker


def test_the_worker_ends_with_the_assistant_even_while_it_loads(tmp_path):
    command = [sys.executable, "-P", reranker_worker.__file__, tmp_path]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, b"")


@pytest.mark.slow
def test_a_reranker_whose_process_dies_is_no_longer_warm_and_says_so():
    reranker = Reranker()
    reranker.fetch()
    wrong, right = reranker.score("where do I live?", ["I like\ntea", "I live in Zürich"])
    assert right > wrong
    assert reranker.is_warm

    worker = _Worker.shared(reranker.name)
    worker._process.kill()
    with pytest.raises(ModelError, match="process ended"):
        worker.score([("where?", "here")])
    assert not reranker.is_warm


@pytest.mark.slow
def test_a_damaged_model_says_how_to_replace_it(tmp_path):
    for name in hub.TORCH_FILES:
        (tmp_path / name).write_text("damaged")
    with pytest.raises(ModelError, match=r"(?s)cannot be loaded.*Copy the model there again"):
        Reranker(str(tmp_path)).score("where?", ["here"])
