"""The default embedding model, with small changes to its weights that make it label a text and each of its words.

The changes are low-rank (LoRA), so they take a small part of the room of the model that is already on the machine.
Two trainings on the same data slip on different sentences, so the file has several, and their odds are averaged.
"""

import json
import threading
from collections import defaultdict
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
FOLLOWS = "follows"
"""For each label of a word, how much it favours each label of the next."""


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
        self._model: _Ensemble | None = None
        self._lock = threading.Lock()

    @property
    def available(self) -> bool:
        return hub.local_folder(*self._source) is not None

    def odds(self, words: Sequence[str]) -> tuple[Vectors, Vectors]:
        """How likely each label of the text is, and in a row for each word, each label of that word."""
        with self._lock:
            if self._model is None:
                with hub.loading(*self._source) as folder:
                    self._model = _Ensemble(folder, self._changes)
            return self._model.odds(words)


class _Ensemble:
    def __init__(self, folder: Path, changes: Path) -> None:
        import numpy as np

        trainings = defaultdict[str, dict[str, Vectors]](dict)
        with np.load(changes) as stored:
            for key in stored:
                training, _, name = key.rpartition("/")
                trainings[training][name] = stored[key].astype(np.float32)
        self._follows = trainings.pop("")[FOLLOWS]
        self._members = [_Changed(folder, weights) for weights in trainings.values()]
        self._tokenizer = tokenizer_in(folder)

    def odds(self, words: Sequence[str]) -> tuple[Vectors, Vectors]:
        import numpy as np

        tokens = Tokens.of(words, self._tokenizer)
        scores = zip(*(member.scores(tokens) for member in self._members), strict=True)
        of_text, of_words = (_as_odds(np.exp(np.mean(each, axis=0))) for each in scores)
        return of_text, _beside_their_neighbours(of_words, self._follows)


class _Changed:
    def __init__(self, folder: Path, weights: dict[str, Vectors]) -> None:
        self._session = onnx_session(_with_changes(folder / "onnx/model.onnx", weights))
        self._heads = {name: (weights[f"{name}.weight"].T, weights[f"{name}.bias"]) for name in ("text", "word")}

    def scores(self, tokens: Tokens) -> tuple[Vectors, Vectors]:
        import numpy as np

        ids, cases = np.array([tokens.ids], np.int64), np.array([tokens.cases], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": cases}
        states = self._session.run(None, given)[0][0]
        return self._head("text", states.mean(axis=0)), self._head("word", states[tokens.starts])

    def _head(self, name: str, states: Vectors) -> Vectors:
        weight, bias = self._heads[name]
        return states @ weight + bias


def _beside_their_neighbours(odds: Vectors, follows: Vectors) -> Vectors:
    """The forward-backward algorithm, so that a phrase does not change its label halfway."""
    forward, backward = odds.copy(), odds * 0 + 1
    for place in range(1, len(odds)):
        forward[place] = _as_odds(forward[place - 1] @ follows * odds[place])
        backward[-place - 1] = _as_odds(follows @ (odds[-place] * backward[-place]))
    return _as_odds(forward * backward)


def _as_odds(weights: Vectors) -> Vectors:
    odds: Vectors = weights / weights.sum(axis=-1, keepdims=True)
    return odds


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
