"""Everything slow to import is loaded on a thread, after the first frame and before the first task."""

import threading
from importlib import import_module

# Modules that a task would otherwise import half-way, on the loop that also takes keys.
_NEEDED_LATER = (
    "assistant.ui.prose",
    "assistant.ui.review",
    "assistant.ui.question",
    "assistant.ui.telling",
    "assistant.ui.panel",
    "assistant.ui.standing_jobs",
    "assistant.models.ollama",
    "assistant.models.compatible",
    "assistant.forms.dates",
    "huggingface_hub.file_download",
    "numpy",
    "tldextract",
)


def load_everything() -> None:
    import_module("assistant.core")
    from tqdm import tqdm

    from assistant.language.requests.reader import tidied
    from assistant.skills.registry import all_skills

    # tqdm's own lock starts a helper process, which fails on the stand-in for stderr that Textual installs.
    tqdm.set_lock(threading.RLock())
    all_skills()
    tidied("compile every wording, and read every example")
    for name in _NEEDED_LATER:
        import_module(name)
