"""Which of Ollama's models to use."""

import psutil

from assistant.errors import ModelError
from assistant.models.ollama_server import ModelFacts, OllamaServer
from assistant.models.remote import CLOUD, remote_place, require_consent

LARGE, SMALL = "qwen3.5:9b", "qwen3.5:4b"
# A machine sold as having 16 GB reports somewhat less.
MEMORY_FOR_LARGE = 15e9
# The browser and the system need the rest.
MODEL_SHARE_OF_MEMORY = 0.6
FEWEST_PARAMETERS = 1e9


class MissingModelError(ModelError):
    """Ollama runs, and pulling `wanted` would give it the model that it lacks."""

    def __init__(self, problem: str, wanted: str) -> None:
        super().__init__(problem, f"Get one with `ollama pull {wanted}`.")
        self.wanted = wanted


def recommended() -> str:
    return LARGE if _memory() >= MEMORY_FOR_LARGE else SMALL


async def choose(server: OllamaServer, wanted: str) -> tuple[str, ModelFacts]:
    """The model called `wanted`, or for "auto" the best one installed."""
    if wanted == "auto":
        return await _best(server)
    return wanted, await _usable(server, wanted, allow_cloud=server.allows_remote)


async def _usable(server: OllamaServer, name: str, *, allow_cloud: bool) -> ModelFacts:
    # The name is checked first because Ollama forwards even a question about a cloud model.
    if remote_place(server.url.host, name) == CLOUD or ((facts := await server.facts(name)) and facts.remote_host):
        require_consent(CLOUD, given=allow_cloud)
        facts = await server.facts(name)
    if facts is None:
        raise MissingModelError(f"Ollama does not have the model {name}.", name)
    if facts.capabilities and "completion" not in facts.capabilities:
        raise ModelError(f"{name} is not a chat model.", f"Choose another with --model, such as {recommended()}.")
    return facts


async def _best(server: OllamaServer) -> tuple[str, ModelFacts]:
    with server.explaining():
        installed = (await server.list()).models
    memory = _memory() if server.is_local else None
    ranked = []
    for model in installed:
        name, size = model.model or "", model.size or 0
        try:
            facts = await _usable(server, name, allow_cloud=False)
        except ModelError:
            continue
        if facts.parameter_count < FEWEST_PARAMETERS:
            continue
        fits = memory is None or size <= memory * MODEL_SHARE_OF_MEMORY
        has_tools = "tools" in (facts.capabilities or ())
        merit = (fits, not facts.may_ignore_schemas, name == recommended(), has_tools, size if fits else -size)
        ranked.append((merit, name, facts))
    if not ranked:
        raise MissingModelError("Ollama has no local chat model that is large enough to plan with.", recommended())
    _, name, facts = max(ranked, key=lambda entry: entry[:2])
    return name, facts


def _memory() -> int:
    """This machine's memory in bytes."""
    return psutil.virtual_memory().total
