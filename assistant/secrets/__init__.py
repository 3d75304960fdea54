"""Logins, cards and other secrets: in the system's keyring, or else in memory for this run. Never in a file."""

from assistant.secrets.store import Secrets
from assistant.secrets.values import Label, Secret, SecretKind, expiry_of, one_time_code, seconds_left

__all__ = ["Label", "Secret", "SecretKind", "Secrets", "expiry_of", "one_time_code", "seconds_left"]
