"""The chat in the browser: a button and an outline in the page, and a window of its own for all that is said."""
