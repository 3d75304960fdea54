"""Memories into and out of files: prose, JSON, CSV, vCard, and the export format."""
