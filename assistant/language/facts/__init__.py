"""What the user says about themselves and others."""
