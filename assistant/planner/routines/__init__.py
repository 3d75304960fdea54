"""Routines: tasks that succeeded, kept as files and done again without a model."""
