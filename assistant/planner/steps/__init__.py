"""Finding the control that a step names, and running one skill."""
