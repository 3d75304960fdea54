"""What is known about the user, shaped for a field."""
