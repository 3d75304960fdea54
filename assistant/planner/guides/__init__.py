"""Site guides (`agents.json`) and action files."""
