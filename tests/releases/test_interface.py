"""A script or a program that was written for any release still runs."""

import json
import pkgutil
from pathlib import Path

import pytest

from tests.releases.interface import command_named, members_of, parameters_of, signature_of


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*/interface.json")), ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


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


def test_classes_keep_their_members_and_events_their_types(released):
    for name, members in released["members"].items():
        assert set(members) <= members_of(name), name
    assert {name: pkgutil.resolve_name(name).type for name in released["event types"]} == released["event types"]
