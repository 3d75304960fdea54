"""A script or a program that was written from a release's manual still runs."""

import json
import pkgutil
from pathlib import Path

import pytest

from tests.releases.interface import (
    bases_of,
    choices_of,
    command_named,
    interface,
    members_of,
    parameters_of,
    routes,
    signature_of,
    tools,
)
from tests.releases.schemas import no_longer_given, no_longer_taken

RELEASED = {
    path.parent.name: json.loads(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("*/interface.json"))
}


@pytest.fixture(params=RELEASED)
def released(request):
    return RELEASED[request.param]


def test_every_command_takes_the_flags_and_arguments_that_it_took(released):
    for command, then in released["commands"].items():
        now = parameters_of(command_named(command))
        for name, old in then.items():
            assert (new := now.get(name)), f"{command} {name}"
            assert new["values"] == old["values"], f"{command} {name}"
            assert new["repeats"] >= old["repeats"], f"{command} {name}"
            assert not new["choices"] or set() < set(old["choices"]) <= set(new["choices"]), f"{command} {name}"
        needed = [name for name, new in now.items() if new["required"]]
        assert all(name in then and then[name]["required"] for name in needed), command


def test_every_function_can_be_called_as_it_could(released):
    for name, then in released["signatures"].items():
        now = signature_of(name)
        assert now["awaited"] == then["awaited"], name
        assert now["positional"][: len(then["positional"])] == then["positional"], name
        assert set(then["keywords"]) <= {*now["positional"], *now["keywords"]}, name
        assert set(now["required"]) <= set(then["required"]), name
        assert now["iterated"] >= then["iterated"], name
        assert then["defaults"].items() <= now["defaults"].items(), name


def test_classes_keep_their_members_and_events_their_types(released):
    for name, members in released["members"].items():
        assert set(members) <= members_of(name), name
    assert {name: pkgutil.resolve_name(name).type for name in released["event types"]} == released["event types"]


def test_classes_keep_their_bases_and_aliases_their_choices(released):
    for name, bases in released["bases"].items():
        assert set(bases) <= set(bases_of(name)), name
    for name, choices in released["aliases"].items():
        assert set(choices) <= set(choices_of(name)), name


def test_every_route_takes_and_gives_the_fields_that_it_did(released):
    now = routes()
    for name, then in released["routes"].items():
        assert set(then["statuses"]) <= set(now[name]["statuses"]), name
        assert not no_longer_taken(then["takes"], now[name]["takes"]), name
        assert not no_longer_given(then["gives"], now[name]["gives"]), name


def test_every_tool_takes_and_gives_what_it_did(released):
    now = tools()
    for name, then in released["tools"].items():
        assert not no_longer_taken(then["takes"], now[name]["takes"]), name
        assert not no_longer_given(then["gives"], now[name]["gives"]), name


def test_the_next_release_can_record_all_that_the_last_one_did():
    now = interface()
    for part, then in list(RELEASED.values())[-1].items():
        assert then.keys() <= now[part].keys(), part
