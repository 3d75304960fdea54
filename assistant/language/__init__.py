"""Text in, plain data out. Nothing here needs a task, a page or a database."""
