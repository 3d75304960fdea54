"""The Chroma index: vectors and ids, no text. It is disposable, and catches up with the ledger when searched.

Chroma keeps what was deleted in its files, and caches clients by folder. So each build has a folder of its own, and
a vector is erased by setting the others aside in a plain file, from which the next search makes a new build.

A stamp names the current build, the model that made it and the state of the ledger that it matches. The stamp is
removed before any write and put back after, so an index without one was interrupted and is built afresh.
"""

import json
import shutil
import threading
import uuid
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from assistant.errors import AssistantError, StoreError
from assistant.memory.ledger import Ledger
from assistant.models.embeddings import Embedder, Vectors

Progress = Callable[[int, int], None]
"""Told how many memories have been indexed, and how many there are to do."""

_FORMAT = 2
_BATCH = 256
# With Chroma's own narrower search, a lone memory among many alike can be missed.
_GRAPH: Any = {"space": "cosine", "ef_search": 500}


@dataclass(frozen=True)
class Nearby:
    """A query's vector and those of some memories, by id, with the sum and the number of all in the index."""

    query: Vectors
    vectors: dict[str, Vectors]
    total: list[float]
    count: int


@dataclass(frozen=True)
class _Stamp:
    model: str
    build: str
    mark: str = ""
    count: int = 0
    checksum: int = 0
    total: list[float] = field(default_factory=list)
    format: int = _FORMAT

    def plus(self, vector: Any) -> "_Stamp":
        return replace(self, total=(vector + (self.total or 0)).tolist())


class Index:
    def __init__(self, folder: Path, ledger: Ledger) -> None:
        self._folder = folder
        self._stamp_file = folder / "stamp.json"
        self._aside_file = folder / "set-aside.npz"
        self._ledger = ledger
        self._thread_lock = threading.Lock()
        self._process_lock = FileLock(f"{folder}.lock")
        self._client: Any = None
        self._collection: Any = None
        self._opened_at: _Stamp | None = None

    def around(self, query: str, limit: int, also: Collection[str], embedder: Embedder, progress: Progress) -> Nearby:
        """The memories closest in meaning, and `also` those wordings wherever they lie."""
        vector = embedder.embed([query])
        with self._thread_lock, self._process_lock:
            try:
                return self._query(self._catch_up(embedder, progress), vector, limit, also)
            except AssistantError:
                raise
            except Exception:  # noqa: BLE001 - Chroma reports damaged files through many unrelated classes.
                self._discard()
            try:
                return self._query(self._catch_up(embedder, progress), vector, limit, also)
            except Exception as error:
                raise StoreError(
                    f"The search index in {self._folder} cannot be built: {error}.",
                    "Check its permissions and the free disk space. No memory is lost.",
                ) from error

    def scrub(self) -> None:
        """Leave no vector on disk but those of the present memories. This needs no model."""
        with self._thread_lock, self._process_lock:
            with suppress(Exception):  # An index that cannot be copied is erased, and the next search rebuilds it.
                self._set_aside()
                return
            self._discard()

    def close(self) -> None:
        with self._thread_lock:
            if self._client is not None:
                with self._process_lock:
                    self._disconnect()

    def _query(self, stamp: _Stamp, query: Vectors, limit: int, also: Collection[str]) -> Nearby:
        found = self._collection.query(query_embeddings=query, n_results=limit, include=["embeddings"])
        vectors = dict(zip(found["ids"][0], found["embeddings"][0], strict=True))
        if further := [name for name in also if name not in vectors]:
            vectors |= self._vectors(further)
        self._blank_unwritten_graph(stamp)
        return Nearby(query[0], {_id_in(name): row for name, row in vectors.items()}, stamp.total, stamp.count)

    def _blank_unwritten_graph(self, stamp: _Stamp) -> None:
        """Until it first writes its graph, Chroma fills the file from freed memory, which may hold erased vectors."""
        for file in (self._folder / stamp.build).glob("*/data_level0.bin"):
            if not file.with_name("index_metadata.pickle").exists() and (held := file.read_bytes()).strip(b"\0"):
                with file.open("r+b") as graph:
                    graph.write(bytes(len(held)))

    def _vectors(self, names: list[str] | None) -> dict[str, Vectors]:
        stored = self._collection.get(ids=names, include=["embeddings"])
        return dict(zip(stored["ids"], stored["embeddings"], strict=True))

    def _add(self, stamp: _Stamp, names: list[str], vectors: Sequence[Vectors]) -> _Stamp:
        self._collection.add(ids=names, embeddings=vectors)
        return stamp.plus(sum(vectors))

    def _catch_up(self, embedder: Embedder, progress: Progress) -> _Stamp:
        stamp = self._read_stamp()
        if stamp and stamp.model == embedder.model_name:
            self._open(stamp)
        else:
            model, vectors = self._read_aside() if self._aside_file.exists() else ("", {})
            stamp = self._begin(embedder.model_name, vectors if model == embedder.model_name else {}, progress)
        mark = self._ledger.mark()
        if (stamp.mark, stamp.count) == (mark, self._collection.count()):
            return stamp
        wordings = self._ledger.wordings()
        indexed = set(self._collection.get(include=[])["ids"])
        self._stamp_file.unlink(missing_ok=True)
        if {*map(_id_in, indexed)} - {*map(_id_in, wordings)}:
            # A `forget` was cut short before it reached the index.
            stamp = self._begin(stamp.model, self._vectors(None), progress)
        else:
            for _, batch in _batches(list(indexed - wordings.keys())):
                stamp = stamp.plus(-sum(self._vectors(batch).values()))
                self._collection.delete(ids=batch)
        # Texts of like length waste the least padding.
        missing = sorted(wordings.keys() - indexed, key=lambda name: len(wordings[name]))
        for done, batch in _batches(missing):
            progress(done, len(missing))
            stamp = self._add(stamp, batch, list(vectors_of([wordings[name] for name in batch], embedder)))
        if missing:
            progress(len(missing), len(missing))
        return self._seal(stamp, mark)

    def _set_aside(self) -> None:
        import numpy as np

        if stamp := self._read_stamp():
            self._open(stamp)
        model, vectors = (stamp.model, self._vectors(None)) if stamp else self._read_aside()
        names = self._still_held(vectors)
        self._empty_folder()
        np.savez(self._aside_file, model=model, names=names, vectors=np.array([vectors[one] for one in names], "f4"))

    def _read_aside(self) -> tuple[str, dict[str, Vectors]]:
        import numpy as np

        with np.load(self._aside_file) as aside:
            return str(aside["model"]), dict(zip(aside["names"].tolist(), aside["vectors"], strict=True))

    def _begin(self, model: str, vectors: Mapping[str, Vectors], progress: Progress) -> _Stamp:
        """Start a new build, with those of these vectors whose wordings the ledger still holds."""
        names = self._still_held(vectors)
        self._empty_folder()
        self._open(stamp := _Stamp(model, build=uuid.uuid4().hex))
        for done, batch in _batches(names):
            stamp = self._add(stamp, batch, [vectors[name] for name in batch])
            if len(names) > _BATCH:
                progress(done + len(batch), len(names))
        return stamp

    def _still_held(self, vectors: Mapping[str, Vectors]) -> list[str]:
        return [name for name in self._ledger.wordings() if name in vectors]

    def _empty_folder(self) -> None:
        self._discard()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _seal(self, stamp: _Stamp, mark: str) -> _Stamp:
        self._opened_at = replace(stamp, mark=mark, count=self._collection.count(), checksum=self._checksum(stamp))
        self._stamp_file.write_text(json.dumps(asdict(self._opened_at)), encoding="utf-8")
        return self._opened_at

    def _checksum(self, stamp: _Stamp) -> int:
        """Chroma trusts the graph that it has flushed: damage there gives wrong answers, or crashes the process."""
        checksum = 0
        for flushed in (self._folder / stamp.build).glob("*/index_metadata.pickle"):
            for file in sorted([flushed, *flushed.parent.glob("*.bin")]):
                checksum = zlib.crc32(file.read_bytes(), checksum)
        return checksum

    def _read_stamp(self) -> _Stamp | None:
        try:
            stamp = _Stamp(**json.loads(self._stamp_file.read_bytes()))
            return stamp if stamp.format == _FORMAT and (self._folder / stamp.build).is_dir() else None
        except (OSError, ValueError, TypeError):
            return None

    def _open(self, stamp: _Stamp) -> None:
        import chromadb
        from chromadb.config import Settings

        if stamp == self._opened_at:
            return
        self._disconnect()  # An open client does not see what another process has written since.
        if self._checksum(stamp) != stamp.checksum:
            raise ValueError("its files have changed")
        self._client = chromadb.PersistentClient(self._folder / stamp.build, Settings(anonymized_telemetry=False))
        self._collection = self._client.get_or_create_collection(
            "memories", embedding_function=None, configuration={"hnsw": _GRAPH}
        )
        self._opened_at = stamp

    def _disconnect(self) -> None:
        client, self._client, self._collection, self._opened_at = self._client, None, None, None
        if client is not None:
            client.close()

    def _discard(self) -> None:
        self._disconnect()
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(self._folder)
        except OSError as error:
            raise StoreError(
                f"The old search index cannot be erased: {error.strerror}.",
                f"Close any other assistant on this profile, and delete {self._folder}. No memory is lost by that.",
            ) from error


def vectors_of(texts: Sequence[str], embedder: Embedder) -> Vectors:
    """Each lies halfway between a memory's words and those words framed as an answer, which is nearer to questions."""
    import numpy as np

    framed = [
        f"What is my {text.partition(': ')[0]}? {text}" if ": " in text else f"About me: {text}" for text in texts
    ]
    both = embedder.embed(texts) + embedder.embed(framed)
    return np.asarray(both / np.linalg.norm(both, axis=1, keepdims=True), dtype=np.float32)


def _id_in(wording: str) -> str:
    return wording.partition("/")[0]


def _batches(names: list[str]) -> Iterator[tuple[int, list[str]]]:
    return ((start, names[start : start + _BATCH]) for start in range(0, len(names), _BATCH))
