"""Logging in, and again when a login expires."""
