"""Chat in rooms and games, and its guards: blocks, reports and mutes."""
