"""Begins and ends sign-ins, and tells who is behind a request."""
