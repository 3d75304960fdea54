"""Settings: a flag wins over `ASSISTANT_*`, which wins over the profile's `config.toml`."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from assistant.errors import InputError
from assistant.paths import Profile

CONFIG_FORMAT = 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ASSISTANT_", env_ignore_empty=True, frozen=True)

    model: str = Field("auto", min_length=1)
    ollama_host: str = Field(default_factory=lambda: os.environ.get("OLLAMA_HOST") or "127.0.0.1:11434")
    context_tokens: int = Field(4096, ge=2048)
    max_steps: int = Field(40, ge=1)
    max_model_calls: int = Field(20, ge=1)
    max_minutes: float = Field(15, gt=0)
    edit_plans: bool = False
    page_scripts: bool = False
    learning: bool = True
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"

    headless: bool | None = None
    engine: Literal["chromium", "firefox", "webkit"] = "chromium"
    browser_executable: Path | None = None
    browser_folder: Path | None = None
    attach: str | None = None
    search_engine: str = Field("https://duckduckgo.com/?q={query}", pattern=r"^https?://.*\{query\}")
    view_budget: int = Field(6000, ge=1000)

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
        return stored.model_copy(update={name: value for name, value in flags.items() if value is not None})


def _read_config(path: Path) -> dict[str, Any]:
    try:
        config = {key.lower(): value for key, value in tomllib.loads(path.read_text(encoding="utf-8-sig")).items()}
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text.", "Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.", 'Write each setting as name = "value".') from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.", "Check its permissions.") from None
    if (version := config.pop("format", CONFIG_FORMAT)) != CONFIG_FORMAT:
        raise InputError(
            f"{path} has format {version}, and this version reads format {CONFIG_FORMAT}.", "Upgrade the assistant."
        )
    for name in config.keys() - Settings.model_fields.keys():
        close = difflib.get_close_matches(name, Settings.model_fields, n=1)
        remedy = f"Did you mean {close[0]!r}?" if close else f"The settings are: {', '.join(Settings.model_fields)}."
        raise InputError(f"{path} has an unknown setting, {name!r}.", remedy)
    return config


def _explain(error: ValidationError, config: Path) -> InputError:
    fault = error.errors()[0]
    name = str(fault["loc"][0])
    variable = f"ASSISTANT_{name.upper()}"
    where = f"the variable {variable}" if os.environ.get(variable) else str(config)
    return InputError(f"The setting {name} cannot be {fault['input']!r}. {fault['msg']}.", f"Correct it in {where}.")
