"""Turns results into ratings: the Elo formula, the ledger and its corrections."""
