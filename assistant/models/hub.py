"""Models from the Hugging Face hub. Only `download` uses the network."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from assistant.errors import ModelError
from assistant.paths import expanded

TORCH_FILES = ("config.json", "model.safetensors", "tokenizer_config.json")
_COMPANIONS = ("*.json", "*.txt", "*.model", "*/model.safetensors")
_being_loaded: list[str] = []


class IncompleteFolderError(ModelError):
    """The settings name a folder that lacks part of a model, which no download would mend."""


def local_folder(name: str, files: Sequence[str]) -> Path | None:
    """The folder that holds all these files of a model, if this machine has one. A name may itself be a folder."""
    folder = expanded(name)
    if not folder.is_dir():
        from huggingface_hub import try_to_load_from_cache

        try:
            cached = try_to_load_from_cache(name, "config.json")
        except ValueError:  # Not a name that the hub could have.
            return None
        if not isinstance(cached, str):
            return None
        folder = Path(cached).parent
    return folder if all((folder / file).is_file() for file in files) else None


def require(name: str, files: Sequence[str]) -> Path:
    """The folder that holds a model, or else an error that says how to get it."""
    if folder := local_folder(name, files):
        return folder
    if not _names_a_folder(name):
        raise ModelError(f"The model {name} is not on this machine.", "Fetch it with `assistant setup`.")
    lacking = ", ".join(file for file in files if not (expanded(name) / file).is_file())
    raise IncompleteFolderError(
        f"The model {name} is not on this machine: that folder has no {lacking}.",
        "Copy the whole model there, or name one from the hub and run `assistant setup`.",
    )


def download(name: str, files: Sequence[str]) -> None:
    """Fetch these files of a model and the small ones that go with them, with a progress bar."""
    if local_folder(name, files) or _names_a_folder(name):
        require(name, files)
        return
    from huggingface_hub import snapshot_download

    remedy = "Check the network and the model's name, then run `assistant setup` again."
    apart = ThreadPoolExecutor(1)  # On this thread, Ctrl+C would wait for the files under way to arrive.
    try:
        apart.submit(snapshot_download, name, allow_patterns=[*files, *_COMPANIONS]).result()
    except Exception as error:  # The hub's client raises its own errors, the system's and its HTTP library's.
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise ModelError(f"The model {name} could not be downloaded: {cause}.", remedy) from error
    finally:
        apart.shutdown(wait=False)
    if not local_folder(name, files):
        raise ModelError(f"The model {name} does not have all of {', '.join(files)}.", remedy)


@contextmanager
def loading(name: str, files: Sequence[str]) -> Iterator[Path]:
    """The folder to load a model from. Failures in the block are reported as that model's."""
    folder = require(name, files)
    _being_loaded.append(name)
    try:
        yield folder
    except Exception as error:  # onnxruntime, tokenizers and safetensors share no narrower class.
        remedy = (
            "Copy the model there again."
            if _names_a_folder(name)
            else f"Delete {_cache_of(folder)} and run `assistant setup`."
        )
        raise ModelError(f"The model {name} cannot be loaded: {str(error).rstrip('.')}.", remedy) from error
    finally:
        _being_loaded.remove(name)


def _names_a_folder(name: str) -> bool:
    return name.startswith(("~", ".")) or Path(name).is_absolute() or Path(name).is_dir()


def _cache_of(snapshot: Path) -> Path:
    """A snapshot holds only links, so deleting it alone would bring the same damaged files back."""
    return snapshot.parent.parent


def being_loaded() -> tuple[str, ...]:
    """The names of the models that any thread is loading now."""
    return tuple(_being_loaded)


def quieten_transformers() -> None:
    """Keep progress bars and load reports from being drawn over the chat."""
    from tqdm import tqdm
    from transformers.utils import logging

    # tqdm's own lock starts a process, which fails inside a terminal app.
    tqdm.set_lock(threading.RLock())
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
