"""Lists players in order: the leaderboard, the rating list and the climbers."""
