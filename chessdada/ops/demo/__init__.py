"""Builds a made-up club by playing months of games through the real rules and ledger."""
