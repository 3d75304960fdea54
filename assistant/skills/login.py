"""Logging in with what the keyring holds."""
