"""Whole errands: signing up, applying for a job, finding a trip, moving house."""
