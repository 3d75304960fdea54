"""Turning text into vectors, on this machine."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from assistant.models import hub
from assistant.paths import expanded

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
_Encode: TypeAlias = Callable[[list[str]], Vectors]

# The weights of sentence-transformers/all-MiniLM-L6-v2, in a form that needs no torch and loads ten times as fast.
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
ONNX_FILES = ("config.json", "tokenizer.json", "onnx/model.onnx")
_MOST_TOKENS = 256
_BATCH = 32


class Embedder:
    """Loads its model at first use, and never from the network."""

    def __init__(self, model_name: str = DEFAULT_MODEL) -> None:
        self.model_name = model_name
        on_onnx = model_name == DEFAULT_MODEL or _holds_only_onnx(expanded(model_name))
        self._source = (model_name, ONNX_FILES if on_onnx else hub.TORCH_FILES)
        self._load = _load_onnx if on_onnx else _load_sentence_transformer
        self._encode: _Encode | None = None
        self._lock = threading.Lock()

    @property
    def available(self) -> bool:
        return hub.local_folder(*self._source) is not None

    def check(self) -> None:
        """Say what is missing, without loading anything."""
        hub.require(*self._source)

    def fetch(self) -> None:
        hub.download(*self._source)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text."""
        import numpy as np

        if not texts:
            return np.empty((0, 0), dtype=np.float32)
        with self._lock:
            if self._encode is None:
                with hub.loading(*self._source) as folder:
                    self._encode = self._load(folder)
            batches = [self._encode(list(texts[start : start + _BATCH])) for start in range(0, len(texts), _BATCH)]
        vectors = np.concatenate(batches)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


def _holds_only_onnx(folder: Path) -> bool:
    """As a copy of the default model does. Where there are other weights, their own way of pooling counts."""
    return (folder / "onnx/model.onnx").is_file() and not (folder / "model.safetensors").is_file()


def onnx_session(model: Path | bytes) -> Any:
    # It reports to Microsoft from the moment that it is imported, before its own switch below can be reached.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"

    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(3)  # Errors only: its warnings would be drawn over the chat.
    options = onnxruntime.SessionOptions()
    # Threads that spin while they wait take the cores from a busy browser, and from each other.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _load_onnx(folder: Path) -> _Encode:
    import numpy as np
    from tokenizers import Tokenizer

    session = onnx_session(folder / "onnx/model.onnx")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(_MOST_TOKENS)
    tokenizer.enable_padding()

    def encode(texts: list[str]) -> Vectors:
        encodings = tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encodings], dtype=np.int64)
        mask = np.array([encoding.attention_mask for encoding in encodings], dtype=np.int64)
        tokens = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})[0]
        # Once normalised, the sum over the tokens is the same as their mean.
        return np.asarray((tokens * mask[:, :, None]).sum(axis=1), dtype=np.float32)

    return encode


def _load_sentence_transformer(folder: Path) -> _Encode:
    import numpy as np
    from sentence_transformers import SentenceTransformer

    hub.quieten_transformers()
    model = SentenceTransformer(str(folder), local_files_only=True)
    return lambda texts: np.asarray(model.encode(texts, show_progress_bar=False), dtype=np.float32)
