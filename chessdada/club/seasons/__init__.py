"""A group over time: what its members did in a period, and the end of its year."""
