"""The default embedding model, with small changes to its weights that make it label a text and each of its words.

The changes are low-rank (LoRA), so they take a hundredth of the room of the model that is already on the machine.
"""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.models import hub
from assistant.models.embeddings import DEFAULT_MODEL, ONNX_FILES, Vectors, onnx_session
from assistant.paths import expanded

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MOST_TOKENS = 256
CASES = "embeddings.token_type_embeddings.weight"
"""The model knows no capitals, so its two token types are made to stand for the case of a word."""


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    cases: list[int]
    starts: list[int]
    """The place of each word's first token. A word that has none gets that of the text's opening mark."""

    @classmethod
    def of(cls, words: Sequence[str], tokenizer: "Tokenizer") -> "Tokens":
        encoding = tokenizer.encode(list(words), is_pretokenized=True)
        owners = encoding.word_ids
        cases = [int(owner is not None and words[owner][0].isupper()) for owner in owners]
        return cls(encoding.ids, cases, [owners.index(word) if word in owners else 0 for word in range(len(words))])


def base_model(embedding_model: str) -> str:
    """The default model, or the copy of it that the settings name."""
    folder = expanded(embedding_model)
    with suppress(OSError, ValueError, LookupError):
        is_a_copy = (
            Path(json.loads((folder / "config.json").read_bytes())["_name_or_path"]).name == Path(DEFAULT_MODEL).name
        )
        if is_a_copy and hub.local_folder(embedding_model, ONNX_FILES):
            return embedding_model
    return DEFAULT_MODEL


class Tagger:
    """Loads its model at first use, and never from the network."""

    def __init__(self, changes: Path, model_name: str) -> None:
        self._changes, self._source = changes, (model_name, ONNX_FILES)
        self._model: _Changed | None = None
        self._lock = threading.Lock()

    @property
    def available(self) -> bool:
        return hub.local_folder(*self._source) is not None

    def odds(self, words: Sequence[str]) -> tuple[Vectors, Vectors]:
        """How likely each label of the text is, and in a row for each word, each label of that word."""
        with self._lock:
            if self._model is None:
                with hub.loading(*self._source) as folder:
                    self._model = _Changed(folder, self._changes)
            return self._model.odds(words)


class _Changed:
    def __init__(self, folder: Path, changes: Path) -> None:
        import numpy as np

        with np.load(changes) as stored:
            weights = {name: stored[name].astype(np.float32) for name in stored}
        self._session = onnx_session(_with_changes(folder / "onnx/model.onnx", weights))
        self._tokenizer = tokenizer_in(folder)
        self._heads = [(weights[f"{head}.weight"].T, weights[f"{head}.bias"]) for head in ("text", "word")]

    def odds(self, words: Sequence[str]) -> tuple[Vectors, Vectors]:
        import numpy as np

        tokens = Tokens.of(words, self._tokenizer)
        ids, cases = np.array([tokens.ids], np.int64), np.array([tokens.cases], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": cases}
        states = self._session.run(None, given)[0][0]
        of_text, of_words = (
            np.exp(each @ weight + bias)
            for each, (weight, bias) in zip((states.mean(axis=0), states[tokens.starts]), self._heads, strict=True)
        )
        return of_text / of_text.sum(), of_words / of_words.sum(axis=1, keepdims=True)


def tokenizer_in(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(MOST_TOKENS)
    tokenizer.no_padding()
    return tokenizer


def _with_changes(file: Path, weights: dict[str, Any]) -> bytes:
    import onnx
    from onnx.numpy_helper import from_array, to_array

    model = onnx.load(file)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    tensors[CASES].CopyFrom(from_array(weights[CASES], CASES))
    for node in model.graph.node:
        layer = node.name.removesuffix("/MatMul").strip("/").replace("/", ".")
        if f"{layer}.down" in weights:
            tensor = tensors[node.input[1]]
            change = weights[f"{layer}.down"] @ weights[f"{layer}.up"]
            tensor.CopyFrom(from_array(to_array(tensor) + change, tensor.name))
    return bytes(model.SerializeToString())
