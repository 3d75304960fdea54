"""Jobs and education: reading them from a CV, and keeping them as plain sentences."""
