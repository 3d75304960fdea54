"""Fillable PDFs: their boxes as the same fields that a page has, and a filled copy."""

import logging

# Both libraries warn on stderr, over the chat, and quote the user's values when they do.
for _library in ("pypdf", "pdfminer"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)
