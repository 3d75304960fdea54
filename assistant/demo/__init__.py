"""Practice sites on this machine, where the assistant can be tried with no internet and no consequences."""

from assistant.demo.sites import PracticeSites, Received, practice_sites

__all__ = ["PracticeSites", "Received", "practice_sites"]
