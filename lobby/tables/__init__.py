"""Opens tables, seats players, and tells them where they sit."""
