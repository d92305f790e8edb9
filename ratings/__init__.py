"""What a result is worth: Elo, the ledger and its corrections."""
