"""What a field or a page asks for."""
