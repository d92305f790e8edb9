"""Guests and accounts: who a caller is, and how they stand."""
