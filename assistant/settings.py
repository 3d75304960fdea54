"""Settings: a flag wins over `ASSISTANT_*`, which wins over the profile's `config.toml`."""

import difflib
import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from assistant.errors import InputError
from assistant.paths import Profile
from assistant.user_files import read_text, with_small_keys

CONFIG_FORMAT = 1
_LEAST_PROMPT_ROOM = 1000
OLLAMA = "ollama"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
GO_ONLINE = "leave out --offline and the setting offline"
Role = Literal["planner", "navigator", "vision"]
ROLES: tuple[Role, ...] = get_args(Role)


def _checked_endpoint(endpoint: str) -> str:
    if endpoint != OLLAMA:
        url = urlsplit(endpoint)
        is_plain = endpoint.isascii() and endpoint.isprintable() and not {*"@?# "} & {*endpoint}
        if not (is_plain and url.scheme in ("http", "https") and url.hostname and url.port != 0):
            raise ValueError('write "ollama", or an address like http://127.0.0.1:1234/v1 with no key or query in it')
    return endpoint.rstrip("/")


_Endpoint = Annotated[str, AfterValidator(_checked_endpoint)]
_InAnyCase = BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)
_Temperature = Annotated[float, Field(ge=0, le=2)]
_Context = Annotated[int, Field(ge=2048)]
_ReplyLength = Annotated[int, Field(ge=1)]


class RoleSettings(BaseModel):
    """What one role does differently from the main model."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    model: Annotated[str, Field(min_length=1)] | None = None
    endpoint: _Endpoint | None = None
    api_version: str | None = None
    temperature: _Temperature | None = None
    context_tokens: _Context | None = None
    reply_tokens: _ReplyLength | None = None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ASSISTANT_", env_nested_delimiter="__", env_ignore_empty=True, frozen=True
    )

    model: str = Field("auto", min_length=1)
    ollama_host: str = Field(default_factory=lambda: os.environ.get("OLLAMA_HOST") or "127.0.0.1:11434")
    endpoint: _Endpoint = OLLAMA
    api_version: str | None = None
    allow_remote_models: bool = False
    offline: bool = False
    temperature: _Temperature = 0
    context_tokens: _Context = 4096
    reply_tokens: _ReplyLength = 768
    planner: RoleSettings = RoleSettings()
    navigator: RoleSettings = RoleSettings()
    vision: RoleSettings = RoleSettings()

    max_steps: int = Field(80, ge=1)
    max_model_calls: int = Field(40, ge=1)
    max_minutes: float = Field(15, gt=0)
    edit_plans: bool = False
    page_scripts: bool = False
    learning: bool = True
    notifications: bool = True
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    reranker_model: str = Field(RERANKER, min_length=1)
    voice_model: str = Field("openai/whisper-base", min_length=1)

    headless: bool | None = None
    engine: Annotated[Literal["chromium", "firefox", "webkit"], _InAnyCase] = "chromium"
    browser_panel: bool = True
    browser_executable: Path | None = None
    browser_folder: Path | None = None
    attach: str | None = None
    search_engine: str = Field("https://duckduckgo.com/?q={query}", pattern=r"^https?://.*\{query\}")
    view_budget: int = Field(6000, ge=1000)

    def of(self, role: Role) -> "Settings":
        """These settings with the role's own in place of the main model's. A main model of "none" holds for all."""
        own = getattr(self, role).model_dump(exclude_none=True)
        if own.get("endpoint", self.endpoint) != self.endpoint:
            own = {"model": "auto", "api_version": None} | own  # Neither means anything to another server.
        return self if self.model.lower() == "none" else self.model_copy(update=own)

    @property
    def prompt_room(self) -> int:
        """The tokens that every role's context has left beside its reply."""
        return min(role.context_tokens - role.reply_tokens for role in map(self.of, ROLES))

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @classmethod
    def load(cls, profile: Profile, **flags: Any) -> "Settings":
        """The profile's settings. A flag that is None was not given."""
        try:
            stored = cls(**_read_config(profile.config))
        except ValidationError as error:
            raise _explain(error, profile.config) from None
        except SettingsError as error:
            raise InputError(
                f"An ASSISTANT_* variable cannot be read: {error}.",
                "Write a role's setting like ASSISTANT_VISION__MODEL.",
            ) from None
        if stored.prompt_room < _LEAST_PROMPT_ROOM:
            raise InputError(
                "The setting reply_tokens leaves no room for a prompt.", "Lower it, or raise context_tokens."
            )
        given = {name: value for name, value in flags.items() if value is not None}
        return stored.model_copy(update=given | ({"allow_remote_models": False} if stored.offline else {}))


def _read_config(path: Path) -> dict[str, Any]:
    try:
        config: dict[str, Any] = with_small_keys(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.", 'Write each setting as name = "value".') from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.", 'Write each setting as name = "value".') from None
    if (version := config.pop("format", CONFIG_FORMAT)) not in (CONFIG_FORMAT, str(CONFIG_FORMAT)):
        raise InputError(
            f"{path} has format {version}, and this version reads format {CONFIG_FORMAT}.", "Upgrade the assistant."
        )
    if any("api_key" in table for table in (config, *config.values()) if isinstance(table, dict)):
        raise InputError(
            f"{path} holds an API key, and keys are never read from a file.",
            "Remove it, and use ASSISTANT_API_KEY or `assistant secret add HOST --kind other`.",
        )
    for name in config.keys() - Settings.model_fields.keys():
        close = difflib.get_close_matches(name, Settings.model_fields, n=1)
        remedy = f"Did you mean {close[0]!r}?" if close else f"The settings are: {', '.join(Settings.model_fields)}."
        raise InputError(f"{path} has an unknown setting, {name!r}.", remedy)
    return config


def _explain(error: ValidationError, config: Path) -> InputError:
    fault = error.errors()[0]
    name = ".".join(map(str, fault["loc"]))
    variable = f"ASSISTANT_{name.upper().replace('.', '__')}"
    remedy = f"Correct it in {f'the variable {variable}' if os.environ.get(variable) else config}."
    if fault["type"] == "extra_forbidden":
        return InputError(f"There is no setting {name}. A role has: {', '.join(RoleSettings.model_fields)}.", remedy)
    # An address may have a key in it.
    value = "that" if name.endswith("endpoint") else repr(fault["input"])
    if name == "search_engine":
        wanted = "It must be a web address with {query} where the words go"
    elif fault["type"].startswith("bool_"):
        wanted = "It must be true or false"
    else:
        wanted = re.sub(r"^(?:Input|String) should", "It must", fault["msg"]).partition(", unable to")[0]
    return InputError(f"The setting {name} cannot be {value}. {wanted}.", remedy)
