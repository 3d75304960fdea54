"""Recognising what the fields of a form ask for, and planning what to put in them."""
