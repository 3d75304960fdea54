from assistant.memory.days import *  # noqa: F403
