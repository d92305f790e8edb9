"""Reads and checks the results of games on real boards. `ratings.recorded` rates them."""
