"""Hearing what the user does in the browser by their own hand."""
