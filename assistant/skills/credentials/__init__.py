"""Stored logins, cards and codes."""
