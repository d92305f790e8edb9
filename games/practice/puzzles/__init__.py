"""Where puzzles come from, and which one a player gets next."""
