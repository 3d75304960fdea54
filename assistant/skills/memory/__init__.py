"""Remembering, recalling, editing and forgetting."""
