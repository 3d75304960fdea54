"""Running standing jobs while nobody is there: schedules, and whatever other kind is plugged into the runner."""
