"""Saved reading: pages and files whose text can be searched and quoted later. None of it is a fact about the user."""
