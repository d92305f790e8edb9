"""Reads and writes CSV and other files as people and spreadsheets save them."""
