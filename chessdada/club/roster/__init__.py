"""Makes a club's accounts from a list of its players."""
