"""Days, addresses, places and names, read from text."""
