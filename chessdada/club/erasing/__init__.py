"""Erases an account, and the traces that its name has left."""
