"""Checks, finds and shows players' handles and full names."""
