"""The commands and the Python interface as data. A release keeps its own: `python interface.py > N/interface.json`."""

import dataclasses
import inspect
import json
import pkgutil

import typer

from assistant import events
from assistant.cli.app import app

FUNCTIONS = [
    *(f"assistant:Assistant.{name}" for name in ("open", "run", "stream", "stop", "read_page")),
    *(
        f"assistant.memory:Memories.{name}"
        for name in ("remember", "search", "import_file", "all", "edit", "forget", "undo", "history", "export_file")
    ),
    "assistant.errors:AssistantError",
    *(f"assistant.skills:{name}" for name in ("skill", "Outcome", "StepError", "Task.tab")),
]
MEMBERS = {
    "assistant:Assistant": ["page"],
    "assistant.memory.record:Memory": ["id", "text"],
    "assistant.skills:Risk": ["READS", "MOVES", "ACTS", "KEEPS"],
    "assistant.skills:Task": ["request"],
}


def command_named(name):
    command = typer.main.get_command(app)
    for word in name.split()[1:]:
        command = command.get_command(typer.Context(command), word)
        assert command, f"There is no command `{name}`."
    return command


def command_names(name="assistant"):
    yield name
    if isinstance(command := command_named(name), typer.core.TyperGroup):
        for word in command.list_commands(typer.Context(command)):
            yield from command_names(f"{name} {word}")


def parameters_of(command):
    """What a command takes, by each spelling of a flag and by the position of an argument."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    return {
        spelling: {
            "values": 0 if getattr(each, "is_flag", False) else each.nargs,
            "repeats": each.multiple,
            "required": each.required,
            "choices": list(getattr(each.type, "choices", ())),
        }
        for each in command.params
        for spelling in ([str(arguments.index(each))] if each in arguments else [*each.opts, *each.secondary_opts])
    }


def signature_of(name):
    function = pkgutil.resolve_name(name)
    parameters = inspect.signature(function).parameters.values()
    return {
        "awaited": inspect.iscoroutinefunction(function),
        "positional": [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD],
        "keywords": [each.name for each in parameters if each.kind is each.KEYWORD_ONLY],
        "required": [each.name for each in parameters if each.default is each.empty],
    }


def members_of(name):
    kind = pkgutil.resolve_name(name)
    return {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}


def interface():
    data = {f"assistant.events:{name}": kind for name, kind in vars(events).items() if dataclasses.is_dataclass(kind)}
    return {
        "commands": {name: parameters_of(command_named(name)) for name in command_names()},
        "signatures": {name: signature_of(name) for name in [*FUNCTIONS, *data]},
        "members": MEMBERS,
        "event types": {name: kind.type for name, kind in data.items() if hasattr(kind, "type")},
    }


if __name__ == "__main__":
    print(json.dumps(interface(), indent=1))
