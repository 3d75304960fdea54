"""The text of a document, for the library, a CV or a letter."""
