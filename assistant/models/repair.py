"""Reading a reply that may stray from its shape, and telling the model what was wrong with one that does."""

import json
import re
from collections import defaultdict
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from assistant.models.schemas import schema_of
from assistant.text import clipped

_Shape = TypeVar("_Shape", bound=BaseModel)
_THOUGHTS = re.compile(r"\A\s*(?:<think>.*?(?:</think>|\Z)\s*)?", re.DOTALL)
_MOST_FAULTS = 3


class InvalidReplyError(Exception):
    """Its text is addressed to the model."""


def without_thoughts(text: str) -> str:
    """What follows a reasoning model's `<think>` block. Works on the beginning of a reply too."""
    return "" if "<think>".startswith(text.lstrip()) else _THOUGHTS.sub("", text)


def read_as(shape: type[_Shape], text: str) -> _Shape:
    found = _object_in(text)
    try:
        return shape.model_validate_json(json.dumps(found))
    except ValidationError as error:
        raise InvalidReplyError(_complaint(error, found, schema_of(shape))) from None


def _object_in(text: str) -> dict[str, Any]:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        # Some templates open the block of thoughts themselves, so that only its end is in the reply.
        found = _repaired(without_thoughts(text).rpartition("</think>")[2])
    if not isinstance(found, dict):
        raise InvalidReplyError("It must be exactly one JSON object.")
    return found


def _repaired(text: str) -> Any:
    import json_repair

    # The library would close whatever is open, and so turn half a plan into a whole one.
    if text.count("{") > text.count("}"):
        raise InvalidReplyError("Its JSON is unfinished.")
    try:
        return json_repair.loads(text[text.find("{") : text.rfind("}") + 1])
    except (ValueError, RecursionError):
        return None


def _complaint(error: ValidationError, found: dict[str, Any], schema: dict[str, Any]) -> str:
    """Of a union's faults, only those of the shape that the reply was aiming at."""
    shapes = schema.get("anyOf", [schema])
    if not any(found.keys() & shape.get("properties", {}).keys() for shape in shapes):
        choices = (" and ".join(map(json.dumps, shape.get("required", ()))) for shape in shapes)
        return f"It needs the keys {', or '.join(choices)}."
    by_shape: defaultdict[object, list[ErrorDetails]] = defaultdict(list)
    for fault in error.errors():
        name, place = (fault["loc"][0], fault["loc"][1:]) if "anyOf" in schema else (None, fault["loc"])
        by_shape[name].append({**fault, "loc": place})
    nearest = min(by_shape.values(), key=lambda faults: (sum(map(_is_foreign_key, faults)), len(faults)))
    return " ".join(clipped(f"{'.'.join(map(str, f['loc']))}: {f['msg']}.", 200) for f in nearest[:_MOST_FAULTS])


def _is_foreign_key(fault: ErrorDetails) -> bool:
    return fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1
