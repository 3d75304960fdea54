"""An installation has what the source imports, and not merely by another package's grace."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def names(requirements):
    return {re.sub(r"[_.]", "-", re.match(r"[\w.-]+", line)[0]).lower() for line in requirements}


def imports():
    """Each file, with each third-party module that it imports."""
    for path in (ROOT / "assistant").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                packages = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"assistant"}
                yield from ((path.relative_to(ROOT).as_posix(), package) for package in packages)


def test_everything_imported_is_a_declared_dependency():
    declared = names(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["voice"])
    providers = packages_distributions()
    undeclared = {module: file for file, module in imports() if not names(providers.get(module, [module])) & declared}
    assert not undeclared


def test_every_dependency_is_pinned():
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    pins = re.findall(r"(?m)^\S+==", (ROOT / "requirements.txt").read_text(encoding="utf-8"))
    assert names(PROJECT["dependencies"] + extras) <= names(pins), "Run scripts/pin."


def test_the_pins_for_older_macs_have_every_dependency_too():
    files = sorted((ROOT / "scripts" / "pins").glob("*.txt"))
    pinned = [names(re.findall(r"(?m)^\S+==", file.read_text(encoding="utf-8"))) for file in files]
    needed = names(line for line in PROJECT["dependencies"] if "'linux'" not in line)
    assert [needed - pins for pins in pinned] == [set(), set()], "Run scripts/pin."
