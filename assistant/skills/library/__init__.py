"""Saved pages and files."""
