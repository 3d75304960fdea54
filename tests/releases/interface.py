"""The commands, the Python interface, the HTTP routes and the MCP tools, as data that a release can keep."""

import ast
import inspect
import pkgutil
import re
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import typer

import assistant
from assistant import events
from assistant.cli.app import app
from assistant.server.http.app import build_app
from assistant.server.mcp.tools import offers
from tests.releases.schemas import fields_of

REFERENCE = Path(assistant.__file__).parent.parent / "docs" / "reference.md"
MODULES = {"Assistant.memory": "assistant.memory"}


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


def documented():
    """Each definition in the Python reference, under its importable name."""
    for heading, code in re.findall(r"(?s)## `(\S+)`\s+```python(.*?)```", REFERENCE.read_text(encoding="utf-8")):
        for node in ast.parse(code).body:
            yield f"{MODULES.get(heading, heading)}:{_name_in(node)}", node


def _name_in(node):
    match node:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return getattr(node, "name", None)


def signature_of(name):
    function = pkgutil.resolve_name(name)
    parameters = inspect.signature(function).parameters.values()
    return {
        "awaited": inspect.iscoroutinefunction(function),
        "iterated": inspect.isasyncgenfunction(function),
        "positional": [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD],
        "keywords": [each.name for each in parameters if each.kind is each.KEYWORD_ONLY],
        "required": [each.name for each in parameters if each.default is each.empty],
        "defaults": {each.name: repr(each.default) for each in parameters if each.default is not each.empty},
    }


def members_of(name):
    kind = pkgutil.resolve_name(name)
    return {*dir(kind), *getattr(kind, "__dataclass_fields__", ()), *getattr(kind, "__annotations__", ())}


def bases_of(name):
    return [base.__name__ for base in pkgutil.resolve_name(name).__mro__]


def choices_of(name):
    return [each for each in get_args(pkgutil.resolve_name(name)) if isinstance(each, str)]


def routes():
    document = build_app(SimpleNamespace(me=SimpleNamespace(memory=None)), token="").openapi()
    return {
        f"{method.upper()} {path}": _route(operation, document)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }


def _route(operation, document):
    def body_of(message, path):
        schemas = [content["schema"] for content in message.get("content", {}).values()]
        return fields_of(schemas[0], document, path) if schemas else {}

    takes = {"": {"types": [], "required": True}} | body_of(operation.get("requestBody", {}), ".body")
    for each in operation.get("parameters", ()):
        takes |= fields_of(each["schema"], document, f".{each['name']}", each["required"])
    [success] = [status for status in operation["responses"] if status.startswith("2")]
    gives = body_of(operation["responses"][success], success) | body_of(operation["responses"]["422"], "422")
    return {"statuses": sorted(operation["responses"]), "takes": takes, "gives": gives}


def tools():
    listed = [offer.as_tool() for offer in offers().values()]
    return {
        tool.name: {
            "takes": fields_of(tool.input_schema, tool.input_schema),
            "gives": fields_of(tool.output_schema, tool.output_schema),
        }
        for tool in listed
    }


def interface():
    nodes = dict(documented())
    classes = {name: node for name, node in nodes.items() if isinstance(node, ast.ClassDef)}
    members = {name: list(filter(None, map(_name_in, node.body))) for name, node in classes.items()}
    functions = [name for name, node in nodes.items() if isinstance(node, ast.FunctionDef)]
    methods = [
        f"{name}.{member}"
        for name in members
        for member in members[name]
        if inspect.isroutine(getattr(pkgutil.resolve_name(name), member, None))
    ]
    made_by_users = [
        *(name for name in classes if name.startswith("assistant.events:")),
        "assistant.skills:Outcome",
        "assistant.skills:StepError",
    ]
    return {
        "commands": {name: parameters_of(command_named(name)) for name in command_names()},
        "signatures": {name: signature_of(name) for name in [*functions, *methods, *made_by_users]},
        "members": members,
        "bases": {name: [base.id for base in node.bases] for name, node in classes.items() if node.bases},
        "aliases": {name: choices_of(name) for name, node in nodes.items() if isinstance(node, ast.Assign)},
        "event types": {
            f"assistant.events:{kind.__name__}": kind.type
            for kind in vars(events).values()
            if inspect.isclass(kind) and hasattr(kind, "type")
        },
        "routes": routes(),
        "tools": tools(),
    }
