"""Watching a page: what is noted of it, and what counts as news. `jobs/watches.py` does the looking again."""
