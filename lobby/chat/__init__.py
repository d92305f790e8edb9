"""Chat in rooms and games."""
