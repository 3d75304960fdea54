"""The Chroma index: vectors and ids, no text. It is disposable, and catches up with the ledger when searched.

A stamp beside the vectors says which model made them and which state of the ledger they match. It is removed
before any write and put back after, so an index without one was interrupted and is built afresh.
"""

import json
import shutil
import threading
import uuid
from pathlib import Path
from typing import Any

from filelock import FileLock

from assistant.errors import AssistantError, StoreError
from assistant.memory.ledger import Ledger
from assistant.models.embeddings import Embedder, Vectors

_FORMAT = 1
_BATCH = 512


class Index:
    def __init__(self, folder: Path, ledger: Ledger, embedder: Embedder) -> None:
        self._folder = folder
        self._stamp_file = folder / "stamp.json"
        self._ledger = ledger
        self._embedder = embedder
        self._thread_lock = threading.Lock()
        self._process_lock = FileLock(f"{folder}.lock")
        self._client: Any = None
        self._collection: Any = None
        self._opened_at: dict[str, object] = {}

    def nearest(self, query: str, limit: int) -> dict[str, float]:
        """The ids of the memories closest in meaning, best first, each with its cosine similarity."""
        vector = self._embedder.embed([query])
        with self._thread_lock, self._process_lock:
            try:
                return self._query(vector, limit)
            except AssistantError:
                raise
            except Exception:  # noqa: BLE001 - Chroma reports damaged files through many unrelated classes.
                self._discard()
            try:
                return self._query(vector, limit)
            except Exception as error:
                raise StoreError(
                    f"The search index in {self._folder} cannot be built: {error}.",
                    "Check its permissions and the free disk space. No memory is lost.",
                ) from error

    def close(self) -> None:
        with self._thread_lock:
            if self._client is not None:
                with self._process_lock:
                    self._disconnect()

    def _query(self, vector: Vectors, limit: int) -> dict[str, float]:
        stamp = self._read_stamp()
        if (stamp.get("format"), stamp.get("model")) != (_FORMAT, self._embedder.model_name):
            self._discard()
            stamp = {}
        # An open client does not see what another process has written since.
        if self._client is None or stamp != self._opened_at:
            self._connect()
            self._opened_at = stamp
        if stamp.get("mark") != (mark := self._ledger.mark()) or stamp.get("count") != self._collection.count():
            self._catch_up(mark)
        found = self._collection.query(query_embeddings=vector, n_results=limit, include=["distances"])
        pairs = zip(found["ids"][0], found["distances"][0], strict=True)
        return {wording.partition("/")[0]: 1 - distance for wording, distance in pairs}

    def _catch_up(self, mark: str) -> None:
        wordings = self._ledger.wordings()
        indexed = set(self._collection.get(include=[])["ids"])
        self._stamp_file.unlink(missing_ok=True)
        for batch in _batches(list(indexed - wordings.keys())):
            self._collection.delete(ids=batch)
        # Texts of like length waste the least padding.
        for batch in _batches(sorted(wordings.keys() - indexed, key=lambda name: len(wordings[name]))):
            self._collection.add(ids=batch, embeddings=self._embedder.embed([wordings[name] for name in batch]))
        self._opened_at = {
            "format": _FORMAT,
            "model": self._embedder.model_name,
            "mark": mark,
            "count": len(wordings),
            "write": uuid.uuid4().hex,
        }
        self._stamp_file.write_text(json.dumps(self._opened_at), encoding="utf-8")

    def _read_stamp(self) -> dict[str, object]:
        try:
            return dict(json.loads(self._stamp_file.read_bytes()))
        except (OSError, ValueError):
            return {}

    def _connect(self) -> None:
        import chromadb
        from chromadb.api.shared_system_client import SharedSystemClient
        from chromadb.config import Settings

        self._disconnect()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._client = chromadb.PersistentClient(self._folder, Settings(anonymized_telemetry=False))
        except Exception:
            # Chroma caches the half-started client by its folder, and would hand it out again after a rebuild.
            SharedSystemClient._identifier_to_system.pop(str(self._folder), None)
            raise
        self._collection = self._client.get_or_create_collection(
            "memories", embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
        )

    def _disconnect(self) -> None:
        client, self._client, self._collection = self._client, None, None
        if client is not None:
            client.close()

    def _discard(self) -> None:
        self._disconnect()
        shutil.rmtree(self._folder, ignore_errors=True)


def _batches(names: list[str]) -> list[list[str]]:
    return [names[start : start + _BATCH] for start in range(0, len(names), _BATCH)]
