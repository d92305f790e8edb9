"""The plain pages on which organisers work."""
