"""Which value goes in which field."""
