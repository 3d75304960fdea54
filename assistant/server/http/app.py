"""The routes behind their entrance, with a manual that needs no network."""

from http import HTTPStatus
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from assistant.errors import AssistantError
from assistant.server.http.entrance import LARGEST_BODY, Entrance
from assistant.server.http.memories import memory_routes
from assistant.server.http.queue import TaskQueue
from assistant.server.http.refusals import documented, explain
from assistant.server.http.tasks import task_routes

_ON_ANY_ROUTE = {
    HTTPStatus.UNAUTHORIZED: "The token is missing or wrong.",
    HTTPStatus.FORBIDDEN: "The `Host` or `Origin` header is foreign.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: f"The body is over {LARGEST_BODY // 1024} KiB.",
    HTTPStatus.UNPROCESSABLE_ENTITY: "The request cannot be used. Nothing was changed.",
    HTTPStatus.SERVICE_UNAVAILABLE: "The profile or a model cannot be used, or the assistant is shutting down.",
}


def build_app(queue: TaskQueue, token: str) -> FastAPI:
    app = FastAPIOffline(
        title="Private web assistant",
        summary="Does errands in your own browser, and sends nothing until you say yes.",
        version=version("private-web-assistant"),
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        responses=documented(_ON_ANY_ROUTE),
        exception_handlers=dict.fromkeys((AssistantError, RequestValidationError, HTTPException, Exception), explain),
    )
    # This only tells the manual about the token. The entrance checks it, so no route can leave that out.
    bearer = Depends(HTTPBearer(auto_error=False, description="ASSISTANT_TOKEN, or the token printed at start."))
    for routes in (task_routes(queue), memory_routes(queue)):
        app.include_router(routes, dependencies=[bearer])
    app.add_middleware(Entrance, token=token)
    return app
