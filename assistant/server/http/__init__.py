"""The HTTP door: tasks as streams of events, and the memory."""
