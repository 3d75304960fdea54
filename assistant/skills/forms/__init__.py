"""Filling and sending forms, on the web and in PDF files."""
