"""May this be done? Everything that asks the user or refuses."""
