"""Makes and changes accounts, with their names and preferences."""
