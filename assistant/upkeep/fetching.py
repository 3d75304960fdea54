"""Getting the parts that are missing. Whoever calls these has called `require_online`, and asked the user."""

import sys
from collections.abc import AsyncIterator

from assistant.errors import ModelError
from assistant.models.embeddings import Embedder
from assistant.models.ollama_server import OllamaServer
from assistant.models.reranker import Reranker
from assistant.models.tagger import base_model
from assistant.settings import GO_ONLINE, Settings


def require_online(settings: Settings, wanted: str) -> None:
    if settings.offline:
        raise ModelError(f"Offline, {wanted} cannot be fetched.", f"To allow that, {GO_ONLINE}.")


def browser_download(engine: str) -> list[str]:
    """The command that downloads Playwright's build of a browser."""
    return [sys.executable, "-m", "playwright", "install", engine]


def missing_memory_models(settings: Settings) -> list[Embedder | Reranker]:
    """With the one that errands are read by, if memory is searched by another. Errands can do without it."""
    for_errands = [] if settings.offline else [base_model(settings.embedding_model)]
    names = dict.fromkeys([settings.embedding_model, *for_errands])
    models: list[Embedder | Reranker] = [*map(Embedder, names), Reranker(settings.reranker_model)]
    return [model for model in models if not model.available]


async def pull(server: OllamaServer, name: str) -> AsyncIterator[tuple[int, int]]:
    """Pull a model, yielding the bytes that have come and the bytes that are so far known of."""
    layers = {}
    with server.explaining():
        async for progress in await server.pull(name, stream=True):
            layers[progress.digest] = (progress.completed or 0, progress.total or 0)
            yield sum(done for done, _ in layers.values()), sum(total for _, total in layers.values())
