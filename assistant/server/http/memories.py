"""The routes of the memory, which do not wait for tasks. Their docstrings are the text of the OpenAPI page."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query

from assistant.server.http.queue import TaskQueue
from assistant.server.http.refusals import RefusedError
from assistant.server.http.shapes import Memory, Problem, Wording

# Naming the model here also gives the manual the schema that every other refusal refers to.
_NO_MEMORY = {"model": Problem, "description": "No memory has that id."}
_FOUND_BY_DEFAULT = 5


def memory_routes(queue: TaskQueue) -> APIRouter:
    routes, memory = APIRouter(tags=["Memory"]), queue.me.memory

    async def require(id: str) -> None:
        if not any(known.id == id for known in await memory.all()):
            raise RefusedError(HTTPStatus.NOT_FOUND, "No memory has that id.", "See the ids with GET /memories.")

    @routes.get("/memories")
    async def list_memories() -> list[Memory]:
        """Every memory, oldest first."""
        return [Memory.model_validate(one) for one in await memory.all()]

    @routes.get("/memories/search")
    async def search_memories(
        query: Annotated[str, Query(max_length=2000, pattern=r"\S")],
        limit: Annotated[int, Query(ge=1, le=1000)] = _FOUND_BY_DEFAULT,
    ) -> list[Memory]:
        """The memories closest to the query in words and meaning, best first."""
        return [Memory.model_validate(one) for one in await memory.search(query, limit)]

    @routes.post("/memories", status_code=HTTPStatus.CREATED)
    async def add_memory(wording: Wording) -> Memory:
        """Remember something. If it joins several facts, each is kept and the first is returned."""
        return Memory.model_validate(await memory.remember(wording.text))

    @routes.put("/memories/{id}", responses={404: _NO_MEMORY})
    async def edit_memory(id: str, wording: Wording) -> Memory:
        """Reword a memory. The earlier wording stays in its history."""
        await require(id)
        return Memory.model_validate(await memory.edit(id, wording.text))

    @routes.delete("/memories/{id}", status_code=HTTPStatus.NO_CONTENT, responses={404: _NO_MEMORY})
    async def forget_memory(id: str) -> None:
        """Erase a memory and its earlier wordings for good."""
        await require(id)
        await memory.forget(id)
        queue.forget_contexts()

    return routes
