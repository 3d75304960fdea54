"""Every failure as JSON with a cause and a next step. None quotes the request, which may hold a secret."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from assistant.errors import AssistantError, InputError

_SEE_DOCS = "See /docs for what each route takes."
_NOT_JSON = ("The body is not a JSON object.", "Send one in UTF-8, with the header Content-Type: application/json.")
_WORDED = {
    "missing": "is missing",
    "string_pattern_mismatch": "is blank",
    "bool_type": "must be true or false, without quotes",
}


class RefusedError(AssistantError):
    """A request that is not carried out. Nothing was changed."""

    def __init__(self, status: HTTPStatus, problem: str, remedy: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(problem, remedy)
        self.response = JSONResponse({"problem": problem, "remedy": remedy}, status, headers)


def documented(meanings: Mapping[HTTPStatus, str]) -> dict[int | str, dict[str, Any]]:
    """Refusals as the OpenAPI page lists them. They are JSON even on a route that streams."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status.value: {"description": meaning, "content": content} for status, meaning in meanings.items()}


async def explain(request: Request, error: Exception) -> JSONResponse:
    response = _as_refusal(error).response
    if "Allow" in response.headers and (route := request.scope.get("route")):
        # Starlette names only the method of the first route with that path.
        methods = request.app.openapi()["paths"].get(route.path, ["get"])
        response.headers["Allow"] = ", ".join(methods).upper()
    return response


def _as_refusal(error: Exception) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case InputError():
            return RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, error.problem, error.remedy)
        case AssistantError():
            return RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, error.problem, error.remedy)
        case RequestValidationError():
            return RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, *_fault(error.errors()[0]))
        case HTTPException(status_code=HTTPStatus.BAD_REQUEST):
            return RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, *_NOT_JSON)
        case HTTPException():
            status = HTTPStatus(error.status_code)
            return RefusedError(status, "No route has that method and path.", _SEE_DOCS, error.headers)
        case _:
            return RefusedError(
                HTTPStatus.INTERNAL_SERVER_ERROR,
                f"The assistant has a fault: {type(error).__name__}.",
                "Please report it, with what `assistant serve` printed.",
            )


def _fault(fault: Mapping[str, Any]) -> tuple[str, str]:
    """Only a field of ours is named: an unknown one, or a key inside one, is the client's text."""
    _, *path = fault["loc"]
    if fault["type"] == "json_invalid" or (not path and fault["type"] != "string_unicode"):
        return _NOT_JSON
    if fault["type"] in ("extra_forbidden", "invalid_key") or not path:
        return "The body has a field that this route does not take.", _SEE_DOCS
    if path[-1] == "[key]":
        return f"“{path[0]}” has a key that cannot be used.", _SEE_DOCS
    wrong = _WORDED.get(fault["type"]) or f"cannot be used. {fault['msg']}"
    return f"“{path[0]}” {wrong}.", f"Correct it. {_SEE_DOCS}"
