"""What the user has shown by hand, made into steps."""
