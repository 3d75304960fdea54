"""A real Ollama server that holds a very small model. It proves the protocol, not judgement."""

import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from assistant.models import compatible
from assistant.models.ollama import connect
from assistant.models.ollama_server import OllamaServer
from assistant.settings import OLLAMA

TOOLS = Path(__file__).parents[2] / ".tools"
MODELS = TOOLS / "ollama-models"
WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ("config.json", "generation_config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
MODELFILE = '''FROM {folder}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''


@dataclass(frozen=True)
class RunningOllama:
    host: str
    environment: dict[str, str]
    """The variables under which `ollama serve` is found, and finds the model."""
    model: str = "smollm2-test"


def unused_address():
    """A loopback address at which nothing listens."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


@asynccontextmanager
async def connected(settings):
    model = await (connect(settings) if settings.endpoint == OLLAMA else compatible.connect(settings, key=None))
    try:
        yield model
    finally:
        await model.close()


@pytest.fixture(scope="session")
async def ollama(tmp_path_factory):
    path = os.pathsep.join([str(TOOLS / "ollama" / "bin"), os.environ["PATH"]])
    if not (program := shutil.which("ollama", path=path)):
        _do_without("Ollama is not installed. ./run-tests installs it where micromamba, mamba or conda is.")
    MODELS.mkdir(parents=True, exist_ok=True)
    running = RunningOllama(
        host=unused_address(),
        environment={
            "PATH": path,
            "HOME": str(tmp_path_factory.mktemp("ollama")),
            "OLLAMA_MODELS": str(MODELS),
            # A server that starts would otherwise delete the layers that another worker is importing.
            "OLLAMA_NOPRUNE": "1",
        },
    )
    async with OllamaServer(running.host) as server:
        with pytest.MonkeyPatch.context() as patch:
            for name, value in running.environment.items():
                patch.setenv(name, value)
            await server.ensure_running()
        with FileLock(TOOLS / "ollama-models.lock"):
            if not await server.facts(running.model):
                _import_model(program, running, tmp_path_factory.mktemp("weights"))
        yield running


def _import_model(program, running, folder):
    from huggingface_hub import hf_hub_download

    try:
        for name in FILES:
            hf_hub_download(WEIGHTS, name, local_dir=folder)
    except OSError as error:
        _do_without(f"{WEIGHTS} cannot be downloaded: {error}")
    (folder / "Modelfile").write_text(MODELFILE.format(folder=folder))
    environment = {**os.environ, **running.environment, "OLLAMA_HOST": running.host}
    subprocess.run([program, "create", running.model], cwd=folder, env=environment, check=True)
    shutil.rmtree(folder)


def _do_without(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
