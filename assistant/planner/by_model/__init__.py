"""The rung on which a model decides."""
