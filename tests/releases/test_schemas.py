"""The comparison that holds routes and tools to their releases does notice a break."""

from typing import Annotated, Literal

import pytest
from pydantic import Field, create_model

from tests.releases.schemas import fields_of, no_longer_given, no_longer_taken

THEN = {
    "text": (Annotated[str, Field(max_length=10)], ...),
    "how": (Literal["left", "right"], "left"),
    "parts": (list[create_model("Part", name=(str, ...))] | None, None),
}


def fields(**changes):
    schema = create_model("Body", **{name: kind for name, kind in (THEN | changes).items() if kind}).model_json_schema()
    return fields_of(schema, schema)


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ({"more": (int, 0), "text": (str | None, None), "how": (str, "left")}, []),
        ({"text": None}, [".text"]),
        ({"text": (int, ...)}, [".text"]),
        ({"text": (Annotated[str, Field(max_length=9)], ...)}, [".text"]),
        ({"how": (Literal["left", "middle"], "left")}, [".how"]),
        ({"how": (Literal["left", "right"], "right")}, [".how"]),
        ({"more": (int, ...)}, [".more"]),
        ({"parts": (list[create_model("Part", title=(str, ""))] | None, None)}, [".parts[].name"]),
    ],
)
def test_a_request_of_old_that_would_now_be_refused_is_noticed(change, broken):
    assert no_longer_taken(fields(), fields(**change)) == broken


@pytest.mark.parametrize(
    ("change", "broken"),
    [({"more": (int, ...)}, []), ({"how": None}, [".how"]), ({"text": (str | None, ...)}, [".text"])],
)
def test_a_reply_that_a_client_of_old_could_not_read_is_noticed(change, broken):
    assert no_longer_given(fields(), fields(**change)) == broken
